"""A Sphinx extension that lets the manual's pages stay plain Markdown, as GitHub shows it."""

import posixpath
import re
from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

PAGE_LINK = re.compile(r"\]\(([\w./-]+)\.md\)")


def setup(app: Sphinx) -> None:
    app.connect("source-read", _add_navigation)
    app.connect("doctree-read", _name_folders)
    app.connect("build-finished", _write_front_page)


def _add_navigation(app: Sphinx, page: str, source: list[str]) -> None:
    """Makes each section of the index a section of the sidebar, with the pages that it links to.

    Sphinx warns of any page of the manual that is left out. Pages elsewhere need no entry.
    """
    if not page.startswith("docs/"):
        source[0] = f"---\norphan: true\n---\n{source[0]}"
    elif page == app.config.root_doc:
        for section in source[0].split("\n## ")[1:]:
            links = [posixpath.normpath(f"/docs/{link}") for link in PAGE_LINK.findall(section)]
            options = [f":caption: {section.splitlines()[0]}", ":hidden:"]
            source[0] += "\n".join(["", "```{toctree}", *options, "", *links, "```", ""])


def _name_folders(app: Sphinx, page: nodes.document) -> None:
    """Follows the text of a link to a folder with its path, since the site has no page for it."""
    for link in list(page.findall(addnodes.pending_xref)):
        if link["reftype"] == "myst" and link["refdomain"] is None:
            folder = posixpath.normpath(f"{link['refdoc']}/../{link['reftarget']}")
            if (app.srcdir / folder).is_dir():
                path = nodes.literal(text=folder)
                link.replace_self([*link.children, nodes.Text(" ("), path, nodes.Text(")")])


def _write_front_page(app: Sphinx, error: Exception | None) -> None:
    redirect = f'<meta http-equiv="refresh" content="0; url={app.config.root_doc}.html">'
    Path(app.outdir, "index.html").write_text(f"<!doctype html>\n{redirect}\n", encoding="utf-8")
