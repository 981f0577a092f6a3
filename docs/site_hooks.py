"""Brings the README, the reports and the executed lessons into the site, so the same links work there."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from nbformat.v4 import new_markdown_cell

from t2tlib.errors import InputError
from t2tlib.lab.batch import run_notebook
from t2tlib.lab.export import export_html

ROOT = Path(__file__).parents[1]


def on_files(files: Files, config: MkDocsConfig) -> Files:
    reports = (file for file in ROOT.glob("reports/**/*.*") if file.parent.name != "results")
    places = {file.relative_to(ROOT).as_posix(): file for file in reports}
    places |= {
        "index.md": ROOT / "README.md",
        "LICENSE.txt": ROOT / "LICENSE",
        "CHANGELOG.md": ROOT / "CHANGELOG.md",
    }
    for place, file in places.items():
        files.append(File.generated(config, place, abs_src_path=str(file)))
    with TemporaryDirectory() as out:
        for lesson in sorted(ROOT.glob("notebooks/lessons/*.ipynb")):
            files.append(File.generated(config, f"lessons/{lesson.stem}.html", content=_page(lesson, out)))
    return files


def _page(lesson: Path, out: str) -> str:
    """The lesson, executed, with links to the pages beside it."""
    try:
        notebook = nbformat.read(run_notebook(str(lesson), {}, out, as_page=False), 4)
    except InputError as error:
        if "Hugging Face" not in str(error):
            raise
        notebook = nbformat.read(lesson, 4)
        notebook.cells.insert(
            1, new_markdown_cell("*This page has no outputs: its model could not be downloaded.*")
        )
    title = notebook.cells[0].source.partition("\n")[0].removeprefix("# ")
    notebook.cells.insert(0, new_markdown_cell("[t2tlib: the course](../notebooks.html#the-course)"))
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = re.sub(r"\]\(([\w-]+)\.ipynb\)", r"](\1.html)", cell.source)
            cell.source = re.sub(r"\]\(\.\./[\w-]+\.ipynb\)", "](../notebooks.html)", cell.source)
    return export_html(notebook, title)


def on_page_markdown(markdown: str, **_: object) -> str:
    links = {"](../reports/": "](reports/", "](docs/": "](", "](LICENSE)": "](LICENSE.txt)"}
    for in_the_repository, on_the_site in links.items():
        markdown = markdown.replace(in_the_repository, on_the_site)
    return re.sub(r"\]\(\.\./notebooks/(lessons/[\w-]+)\.ipynb\)", r"](\1.html)", markdown)
