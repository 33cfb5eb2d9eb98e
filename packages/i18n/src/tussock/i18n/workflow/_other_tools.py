"""Finds what `pybabel compile` or `msgfmt --check-format` would reject in a catalog.

Babel is asked directly. GNU's rules for Python's two kinds of format string are restated here, so
that the result is the same on a machine that has no `msgfmt`.
"""

import io
import re
import string
from collections.abc import Iterator, Set
from contextlib import redirect_stdout

from babel.messages.pofile import read_po

from .._po.entry import Entry, Key
from .._po.file import PoFile
from .._po.syntax import decode, split_line
from ._findings import Finding, named

_BRACES = re.compile(
    r"""\{\{ | \{(
        (?:[A-Za-z_]\w*|\d+) (?:\.[A-Za-z_]\w* | \[(?:[A-Za-z_]\w*|\d+)\])*
        (?::(?: \{\w+\} | (?:[\0-\x7f]?[<>=^])?+ [-+ ]?\#?\d*(?:\.\d*)?[b-gnoxEFGX%]? ))?
    )\} | (\{)""",
    re.ASCII | re.VERBOSE,
)
_PERCENT = re.compile(
    r"%(?:\((?P<name>[^()]*)\))?[-+ #0]*(?P<size>(?:\*|\d*)(?:\.(?:\*|\d*))?)[hlL]?(?P<kind>.?)",
    re.ASCII | re.DOTALL,
)
_PERCENT_TYPES = {
    **dict.fromkeys("diuoxX", "d"),
    **dict.fromkeys("eEfgG", "f"),
    **dict.fromkeys("sr", "s"),
    "c": "c",
    "%": "%",
}
_PERCENT_FIX = (
    "It takes a % for the start of a placeholder. If this is a percentage, make it a value in the "
    "source, as in {share:.0%}, or follow its % with a no-break space."
)


def other_tools_findings(file: PoFile, locale: str, faulty: Set[Key]) -> Iterator[Finding]:
    """Yields a `format` finding for each fault, except in the entries that are already `faulty`.

    The way that the file is saved or named gives only a note, since a game reads it all the same.
    """
    for note in _notes(file):
        yield Finding(file.path, None, "format", note, fails=False)
    for line, fault in _syntax_faults(file):
        yield Finding(file.path, line, "format", f"msgfmt rejects {fault}")
    try:
        with redirect_stdout(io.StringIO()):  # It prints a warning for each line that it skips.
            catalog = read_po(file.text().split("\n"), locale.replace("-", "_"))
    except (ValueError, LookupError, OverflowError) as error:
        fix = "Correct the header." if file.has_plural_forms else "Run `tussock i18n update`."
        detail = f"pybabel cannot read this catalog: {error}. {fix}"
        yield Finding(file.path, file.header.line, "format", detail)
        return
    for key, entry in file.messages().items():
        message = catalog.get(key[1], key[0])
        if key in faulty:
            continue
        if message and (errors := message.check(catalog)):
            problem: str | None = (
                f"pybabel: {errors[0]}. {_PERCENT_FIX if message.python_format else ''}"
            )
        else:
            problem = _msgfmt_problem(entry) if entry.is_usable else None
        if problem:
            detail = f"{named(key)} is rejected by {problem}".rstrip()
            yield Finding(file.path, entry.line, "format", detail)


def _notes(file: PoFile) -> Iterator[str]:
    folder = file.path.parents[1].name
    if "-" in folder:
        yield f"pybabel cannot read this folder's name. Rename it {folder.replace('-', '_')}."
    if file.has_bom:
        yield "msgfmt and pybabel cannot read a byte order mark. Run `tussock i18n update`."
    header = "".join((*file.header.comments, *file.header.forms))
    if file.charset.lower() not in ("utf-8", "utf8") and not header.isascii():
        yield f"pybabel cannot read a header in {file.charset}. Save the file as UTF-8."


def _syntax_faults(file: PoFile) -> Iterator[tuple[int | None, str]]:
    """Yields the line and a description of each slip that our own parser lets pass."""
    seen = set()
    for entry in file.entries:
        if entry.key in seen:
            yield entry.line, "a message that is also there behind #~. Run `tussock i18n update`."
        seen.add(entry.key)
    text, charset = decode(file.path, file.path.read_bytes())
    is_inside = False
    for number, written in enumerate(re.split(r"\r\n?|\n", text), 1):
        line = written.strip()
        if line.startswith("#|"):
            try:
                split_line(line[2:].strip() or '""', charset)
            except ValueError:
                yield number, "a #| line that is not a message. Remove it."
        elif line.startswith("#") and not line.startswith("#~") and is_inside:
            yield number, "a comment in the middle of an entry. Run `tussock i18n update`."
        elif not line.startswith("#") and line != written.strip(string.whitespace):
            yield number, "a space outside the quotes that is not a plain one. Remove it."
        if line.startswith("msg"):
            is_inside = not line.startswith("msgstr")


def _msgfmt_problem(entry: Entry) -> str | None:
    message, forms = entry.key[1], entry.forms
    texts = [message, *([] if entry.plural is None else [entry.plural]), *forms]
    for end, has in (("begin", str.startswith), ("end", str.endswith)):
        if len({has(text, "\n") for text in texts}) > 1:
            return f"msgfmt: its texts must all {end} with \\n, or none."
    if any("\4" in text for text in texts):
        return "msgfmt: it holds U+0004, which separates a context from its message."
    # Of several forms, each may leave a placeholder out, as one for a count of 1 often does.
    source, is_exact = entry.plural or message, len(forms) == 1
    if _has_flag(entry, "python-brace-format") and (wanted := _brace_fields(source)) is not None:
        for fields in map(_brace_fields, forms):
            if fields is None or (is_exact and fields != wanted):
                listed = " ".join(f"{{{each}}}" for each in sorted(wanted)) or "none"
                return (
                    f"msgfmt: it wants the source's placeholders with their formats ({listed}). "
                    "Use those, or change the flag to no-python-brace-format."
                )
    if _has_flag(entry, "python-format") and (expected := _percent_fields(source)) is not None:
        for found in map(_percent_fields, forms):
            may_lack = not is_exact and all(isinstance(each, str) for each in expected)
            if found is None or not (
                found.items() <= expected.items() if may_lack else found == expected
            ):
                return f"msgfmt: its % signs differ from the source's. {_PERCENT_FIX}"
    return None


def _has_flag(entry: Entry, flag: str) -> bool:
    """Of a flag and its negation, the later one counts."""
    said = [each for each in entry.flags if each in (flag, f"possible-{flag}", f"no-{flag}")]
    return bool(said) and said[-1] != f"no-{flag}"


def _brace_fields(text: str) -> set[str] | None:
    """Returns each `name:format` in braces, or None for what GNU takes for no format string."""
    found = _BRACES.findall(text)
    return None if any(stray for _, stray in found) else {field for field, _ in found if field}


def _percent_fields(text: str) -> dict[int | str, str] | None:
    """Returns the type of each `%` field by name or position, or None if it is no format string."""
    fields: dict[int | str, str] = {}
    for match in _PERCENT.finditer(text):
        name, kind = match["name"], _PERCENT_TYPES.get(match["kind"])
        if kind == "s" and match["size"].endswith(".0"):
            kind = ".0s"  # It prints nothing, and GNU gives it a type of its own.
        for _ in range(match["size"].count("*")):
            fields[len(fields)] = "d"
        if kind is None or (name is not None and fields.setdefault(name, kind) != kind):
            return None
        if name is None and kind != "%":
            fields[len(fields)] = kind
    return fields if len(set(map(type, fields))) < 2 else None
