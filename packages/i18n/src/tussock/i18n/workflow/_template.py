"""Writes a game's template, messages.pot."""

import textwrap
from pathlib import Path

from .._errors import CatalogError
from .._placeholders import placeholders_or_none
from .._po.entry import Entry, Key
from .._po.file import PoFile
from ._extraction import Extraction, SourceMessage
from ._files import write_files
from ._libraries import HEADER_FIELD
from ._project import Project


def write_template(project: Project, extraction: Extraction) -> bool:
    """Writes the template, and returns whether it changed. It keeps its header, and has no date."""
    template = PoFile(project.template)
    try:
        old = PoFile.read(project.template)
        template.header, template.newline = old.header, old.newline
    except CatalogError:  # There is none yet, or a merge broke it. It is only ever generated.
        template.header.comments = ["#, fuzzy"]
        name = " ".join(_printable(project.root.resolve().name).split())
        template.set("Project-Id-Version", name)
        template.set("PO-Revision-Date", "YEAR-MO-DA HO:MI+ZONE")
        for field in ("Last-Translator", "Language-Team", "Language"):
            template.set(field, "")
        template.set("MIME-Version", "1.0")
        template.use_utf8()
        template.set("Content-Transfer-Encoding", "8bit")
    template.use_utf8()
    if project.library_list.exists():
        template.set(HEADER_FIELD, None)
    template.entries = [_entry(project, *each) for each in extraction.messages.items()]
    return write_files({project.template: template.encode()})[project.template]


def _entry(project: Project, key: Key, message: SourceMessage) -> Entry:
    context, text = key
    fields = {"msgid": text} if context is None else {"msgctxt": context, "msgid": text}
    if message.plural is None:
        fields["msgstr"] = ""
    else:
        fields |= {"msgid_plural": message.plural, "msgstr[0]": "", "msgstr[1]": ""}
    notes = (line for comment in dict.fromkeys(message.comments) for line in comment)
    comments = [f"#. {_printable(line)}".rstrip() for line in notes]
    places = " ".join(dict.fromkeys(_place(project, *each) for each in message.places))
    for line in textwrap.wrap(places, 76, break_long_words=False, break_on_hyphens=False):
        comments.append(f"#: {line}".replace("\0", " "))
    names = [placeholders_or_none(each) for each in (text, message.plural or "")]
    if any(names) and None not in names:
        comments.append("#, python-brace-format")
    return Entry(fields, comments)


def _place(project: Project, path: Path, line: int) -> str:
    """A name with spaces goes between isolate marks, and has NULs for them until it is wrapped."""
    shown = path.relative_to(project.root) if path.is_relative_to(project.root) else path
    name = _printable(shown.as_posix()).replace(" ", "\0")
    return f"\u2068{name}\u2069:{line}" if "\0" in name else f"{name}:{line}"


def _printable(text: str) -> str:
    """Returns text that can stand on one line of a comment."""
    return "".join("?" if c < " " or "\ud800" <= c <= "\udfff" else c for c in text.expandtabs(1))
