"""Sphinx's settings. The source folder is the repository's root, so links to READMEs work too."""

project = "Tussock"
extensions = ["myst_parser", "tools.site.pages", "tools.site.reference"]

root_doc = "docs/index"
include_patterns = ["*.md", "docs/**", "packages/*/README.md", "apps/*/README.md"]
exclude_patterns = [".*", "build", "dist"]

myst_heading_anchors = 6
myst_enable_extensions = ["html_image"]
highlight_language = "text"
smartquotes = False

add_module_names = False
autodoc_member_order = "bysource"
autodoc_preserve_defaults = True
maximum_signature_line_length = 88
python_display_short_literal_types = True
python_use_unqualified_type_names = True
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = "Tussock"
html_copy_source = False
html_show_copyright = False
html_use_index = html_domain_indices = False
