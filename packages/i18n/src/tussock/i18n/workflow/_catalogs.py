"""Makes, updates and compiles a project's catalogs."""

import re
import struct
from contextlib import suppress
from datetime import UTC, datetime
from itertools import accumulate
from pathlib import Path

from tussock.values import TussockError

from .._errors import CatalogError, LocaleError
from .._files.plurals import parse_plural_forms, usual_plural_forms
from .._files.reader import read_catalog
from .._locales import PSEUDO, cldr_locale, normalize_locale
from ._files import write_files
from ._merge import merge
from ._po_file import PoFile, flags_of
from ._project import Project

_MO_MAGIC, _MO_HEADER_BYTES = 0x950412DE, 28


def init_catalog(project: Project, locale: str, plural_forms: str | None = None) -> Path:
    """Starts a language from the template. A catalog that is already there is an error."""
    tag = normalize_locale(locale)
    if tag == PSEUDO:
        raise LocaleError(f"The {PSEUDO} locale is made from the source. It needs no catalog.")
    for path in sorted(project.locales.glob("*/LC_MESSAGES/messages.[pm]o")):
        if folder_locale(path.parents[1].name) == tag:
            raise TussockError(f"{path} already exists. `tussock i18n update` adds to a catalog.")
    if plural_forms is None and cldr_locale(tag) is None:
        raise LocaleError(
            f"Babel knows no language {locale!r}. If it is spelt right, give its rule, as in "
            '--plural-forms "nplurals=2; plural=(n != 1);"'
        )
    try:
        count, rule = (
            usual_plural_forms(tag, 0) if plural_forms is None else parse_plural_forms(plural_forms)
        )
    except ValueError as error:
        raise TussockError(f"The plural forms are refused: {error}.") from None
    # gettext, and so every translator's tool, spells it with an underscore.
    folder, catalog = tag.replace("-", "_"), _template(project)
    catalog.header.comments = [line for line in catalog.header.comments if line != "#, fuzzy"]
    catalog.set("PO-Revision-Date", f"{datetime.now(UTC):%Y-%m-%d %H:%M%z}")
    catalog.set("Language", folder)
    catalog.set("Plural-Forms", f"nplurals={count}; plural={rule};")
    catalog.entries = merge([], catalog.entries, count)
    write_files({project.catalog(folder): catalog.encode()})
    return project.catalog(folder)


def update_catalogs(project: Project) -> dict[Path, bool]:
    """Whether each catalog changed. If any is broken, none is touched."""
    template, contents = _template(project), {}
    for folder, path in _catalogs(project).items():
        catalog = PoFile.read(path)
        count = _settle_plural_forms(catalog, path, folder_locale(folder))
        catalog.entries = merge(catalog.entries, template.entries, count)
        contents[path] = catalog.encode()
    changed = write_files(contents)
    return {path: path in changed for path in contents}


def compile_catalogs(project: Project) -> dict[Path, bool]:
    """Whether each .mo file changed. Fuzzy and empty entries are left out, as by `msgfmt`."""
    contents = {}
    for folder, path in _catalogs(project).items():
        read_catalog(path, folder)  # Refuses what a game would.
        catalog = PoFile.read(path)
        _settle_plural_forms(catalog, path, folder_locale(folder))
        catalog.use_utf8()
        contents[path.with_suffix(".mo")] = _mo_file(catalog)
    changed = write_files(contents)
    return {path: path in changed for path in contents}


def folder_locale(name: str) -> str | None:
    with suppress(LocaleError):
        return normalize_locale(name)
    return None


def _template(project: Project) -> PoFile:
    if not project.template.exists():
        raise TussockError(f"There is no {project.template}. Run `tussock i18n extract` first.")
    return PoFile.read(project.template)


def _catalogs(project: Project) -> dict[str, Path]:
    if catalogs := project.catalogs():
        return catalogs
    raise TussockError(
        f"There is no {project.catalog('LOCALE')}. Start one with `tussock i18n init LOCALE`."
    )


def _settle_plural_forms(catalog: PoFile, path: Path, locale: str | None) -> int:
    """The number of forms. A header with no rule is given the one that the game reads it by."""
    declared = catalog.get("Plural-Forms")
    if declared and "INTEGER" not in declared:
        try:
            return parse_plural_forms(declared)[0]
        except ValueError as error:
            problem = f"The header's Plural-Forms is refused: {error}."
            raise CatalogError(path, problem, line=catalog.header.line) from None
    plurals = [each for each in catalog.entries if "msgid_plural" in each.fields]
    written = max((len(each.forms) for each in plurals if not each.obsolete), default=0)
    count, rule = usual_plural_forms(locale or folder_locale(catalog.get("Language")), written)
    catalog.set("Plural-Forms", f"nplurals={count}; plural={rule};")
    return count


def _mo_file(catalog: PoFile) -> bytes:
    """Babel's writer dates the header, and keeps half-empty plurals that `msgfmt` leaves out."""
    header = re.sub(r"(?m)^POT-Creation-Date:.*\n", "", catalog.header.fields["msgstr"])
    table = {b"": header.encode()}
    for entry in catalog.entries:
        if entry.forms[0] and not entry.obsolete and "fuzzy" not in flags_of(entry):
            fields = entry.fields
            key = "\4".join(fields[name] for name in ("msgctxt", "msgid") if name in fields)
            key += f"\0{fields['msgid_plural']}" if "msgid_plural" in fields else ""
            table[key.encode()] = "\0".join(entry.forms).encode()
    count, keys = len(table), sorted(table)
    strings = [*keys, *(table[key] for key in keys)]
    start = _MO_HEADER_BYTES + 16 * count
    offsets = accumulate((len(each) + 1 for each in strings), initial=start)
    tables = _MO_HEADER_BYTES, _MO_HEADER_BYTES + 8 * count
    head = struct.pack("<7I", _MO_MAGIC, 0, count, *tables, 0, start)
    index = (struct.pack("<2I", len(each), at) for each, at in zip(strings, offsets, strict=False))
    return b"".join([head, *index, *(each + b"\0" for each in strings)])
