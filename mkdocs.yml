site_name: t2tlib
use_directory_urls: false # so that the site also opens from a folder
theme:
  name: material
  font: false
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
extra_css: [site.css]
hooks: [docs/site_hooks.py]
exclude_docs: "*.py*"
not_in_nav: reports/
validation: { omitted_files: warn, unrecognized_links: warn, anchors: warn }
markdown_extensions: [pymdownx.highlight, pymdownx.superfences]
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            heading_level: 3
            members_order: source
            separate_signature: true
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
nav:
  - index.md
  - Using it: [data.md, domains.md, notebooks.md, views.md, training.md, decoding.md, metrics.md, settings.md]
  - The models: [models.md, language-models.md, model.md, reproduction.md, speed.md]
  - Football and studies: [football.md, studies.md]
  - Extending it: [architecture.md, extending.md, api.md]
  - CHANGELOG.md
