"""Brings the README, the reports and the executed lessons into the site, so the same links work there."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from t2tlib.lab.batch import run_notebook

ROOT = Path(__file__).parents[1]


def on_files(files: Files, config: MkDocsConfig) -> Files:
    reports = (file for file in ROOT.glob("reports/**/*.*") if file.parent.name != "results")
    places = {file.relative_to(ROOT).as_posix(): file for file in reports}
    for place, file in (places | {"index.md": ROOT / "README.md", "LICENSE.txt": ROOT / "LICENSE"}).items():
        files.append(File.generated(config, place, abs_src_path=str(file)))
    with TemporaryDirectory() as out:
        for lesson in sorted(ROOT.glob("notebooks/lessons/*.ipynb")):
            page = run_notebook(str(lesson), {}, out)
            files.append(File.generated(config, f"lessons/{page.name}", content=page.read_bytes()))
    return files


def on_page_markdown(markdown: str, **_: object) -> str:
    links = {"](../reports/": "](reports/", "](docs/": "](", "](LICENSE)": "](LICENSE.txt)"}
    for in_the_repository, on_the_site in links.items():
        markdown = markdown.replace(in_the_repository, on_the_site)
    return re.sub(r"\]\(\.\./notebooks/(lessons/[\w-]+)\.ipynb\)", r"](\1.html)", markdown)
