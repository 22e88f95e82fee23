# `make docs` builds the site. tools/manual.py adds the README, and makes the menu from its table of pages.
site_name: cooncan
site_dir: build/site
strict: true
use_directory_urls: false  # so that the site can be read from the disk
exclude_docs: "images/*.py"
hooks: [tools/manual.py]

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: readthedocs
  highlightjs: false
  navigation_depth: 3

markdown_extensions:
  - pymdownx.superfences
  - toc: {permalink: true}

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [python]
          options:
            allow_inspection: false  # compiled names are read from their stubs, which have the types
            docstring_style: null
            extensions: ["tools/manual.py:Docstrings"]
            filters: ["!^_"]
            heading_level: 1
            inherited_members: true
            line_length: 80
            members_order: source
            merge_init_into_class: true
            preload_modules: [_cardkit]
            separate_signature: true
            show_bases: false
            show_if_no_docstring: true
            show_labels: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
