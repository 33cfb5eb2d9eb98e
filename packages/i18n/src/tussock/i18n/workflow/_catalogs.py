"""Makes, updates and compiles a project's catalogs."""

from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from tussock.data import TussockError

from .._errors import LocaleError
from .._locales import PSEUDO, cldr_locale, locale_or_none, normalize_locale
from .._po.compiled import encode_mo
from .._po.file import PoFile
from .._po.plurals import parse_plural_forms, usual_plural_forms
from ._files import write_files
from ._merge import merge
from ._project import Project


def init_catalog(project: Project, locale: str, plural_forms: str | None = None) -> Path:
    """Starts a locale's catalog from the template, and returns its path. It replaces none."""
    tag = normalize_locale(locale)
    if tag == PSEUDO:
        raise LocaleError(f"The {PSEUDO} locale is made from the source. It needs no catalog.")
    for path in sorted(project.locales.glob("*/LC_MESSAGES/messages.[pm]o")):
        if locale_or_none(path.parents[1].name) == tag:
            raise TussockError(f"{path} already exists. `tussock i18n update` adds to a catalog.")
    if plural_forms is None and cldr_locale(tag) is None:
        raise LocaleError(
            f"Babel knows no language {locale!r}. If it is spelt right, give its rule, as in "
            '--plural-forms "nplurals=2; plural=(n != 1);"'
        )
    try:
        rule = usual_plural_forms(tag) if plural_forms is None else parse_plural_forms(plural_forms)
    except ValueError as error:
        raise TussockError(f"The plural forms are refused: {error}.") from None
    # gettext, and so every translator's tool, spells it with an underscore.
    folder, catalog = tag.replace("-", "_"), _template(project)
    catalog.header.comments = [line for line in catalog.header.comments if line != "#, fuzzy"]
    catalog.set("PO-Revision-Date", f"{datetime.now(UTC):%Y-%m-%d %H:%M%z}")
    catalog.set("Language", folder)
    catalog.set("Plural-Forms", str(rule))
    catalog.entries = merge([], catalog.entries, rule.nplurals)
    write_files({project.catalog(folder): catalog.encode()})
    return project.catalog(folder)


def update_catalogs(project: Project) -> dict[Path, bool]:
    """Merges the template into each catalog, and returns whether each file changed.

    If any is broken, none is touched.
    """
    template, contents = _template(project), {}
    for catalog, nplurals in _catalogs(project):
        catalog.entries = merge(catalog.entries, template.entries, nplurals)
        contents[catalog.path] = catalog.encode()
    return write_files(contents)


def compile_catalogs(project: Project) -> dict[Path, bool]:
    """Writes a `.mo` file beside each catalog, and returns whether each file changed."""
    contents = {}
    for catalog, _ in _catalogs(project):
        catalog.use_utf8()
        compiled = encode_mo(catalog.header.forms[0], catalog.messages().values())
        contents[catalog.path.with_suffix(".mo")] = compiled
    return write_files(contents)


def _template(project: Project) -> PoFile:
    if not project.template.exists():
        raise TussockError(f"There is no {project.template}. Run `tussock i18n extract` first.")
    return PoFile.read(project.template)


def _catalogs(project: Project) -> Iterator[tuple[PoFile, int]]:
    """Yields each catalog and its number of forms. A header with no rule gets the usual one."""
    if not project.catalogs():
        raise TussockError(
            f"There is no {project.catalog('LOCALE')}. Start one with `tussock i18n init LOCALE`."
        )
    for folder, path in project.catalogs().items():
        catalog = PoFile.read(path)
        rule = catalog.plural_forms(folder)
        if not catalog.has_plural_forms:
            catalog.set("Plural-Forms", str(rule))
        yield catalog, rule.nplurals
