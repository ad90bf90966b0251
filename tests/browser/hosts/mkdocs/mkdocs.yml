site_name: The Widget manual
theme:
  name: material
  font: false
  palette:
    - scheme: default
      toggle: { icon: material/brightness-7, name: Switch to dark mode }
    - scheme: slate
      toggle: { icon: material/brightness-4, name: Switch to light mode }
markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
extra_javascript:
  - !ENV PLAYGROUND_SCRIPT
