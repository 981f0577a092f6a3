"""Brings the README and the reports into the manual's site, so that the same links work there."""

from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

ROOT = Path(__file__).parents[1]


def on_files(files: Files, config: MkDocsConfig) -> Files:
    reports = (file for file in ROOT.glob("reports/**/*.*") if file.parent.name != "results")
    places = {file.relative_to(ROOT).as_posix(): file for file in reports}
    for place, file in (places | {"index.md": ROOT / "README.md", "LICENSE.txt": ROOT / "LICENSE"}).items():
        files.append(File.generated(config, place, abs_src_path=str(file)))
    return files


def on_page_markdown(markdown: str, **_: object) -> str:
    links = {"](../reports/": "](reports/", "](docs/": "](", "](LICENSE)": "](LICENSE.txt)"}
    for in_the_repository, on_the_site in links.items():
        markdown = markdown.replace(in_the_repository, on_the_site)
    return markdown
