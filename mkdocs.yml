# `mkdocs serve` shows the manual as a site, and `mkdocs build --strict` writes it to site/. Both need the extra `docs`.
site_name: areagame
theme:
  name: material
  font: false  # fonts would come from the network
  features: [content.code.copy, search.highlight, toc.follow]
hooks: [docs/site_hooks.py]
watch: [README.md, examples]
exclude_docs: |
  *.py
  __pycache__/
plugins:
  - search:
      separator: '[\s\-.,:=()\[\]"`/]+'
markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: {permalink: true}
validation:
  anchors: warn
  unrecognized_links: warn
