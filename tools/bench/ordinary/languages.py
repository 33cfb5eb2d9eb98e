"""Looking up translations, beside the standard library's gettext. Nothing is drawn."""

import gettext
from collections.abc import Callable
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo

from ordinary.comparison import Comparison, Frame
from ordinary.inputs import new_folder
from tussock.i18n import Catalogs, Translator, ngettext

SEED, SEEDS = "{n} seed", "{n} seeds"
LAZY_SEEDS = ngettext(SEED, SEEDS)


def _catalog_file(messages: list[str]) -> Path:
    catalog, path = Catalog("de", fuzzy=False), new_folder() / "messages.mo"
    catalog.add((SEED, SEEDS), ("{n} Korn", "{n} Samen"))
    for message in messages:
        catalog.add(message, message.replace("Item", "Ding"))
    with path.open("wb") as file:
        write_mo(file, catalog)
    return path


def lookups(
    name: str,
    ours: Callable[[Translator, list[str]], object],
    theirs: Callable[[gettext.GNUTranslations, list[str]], object],
) -> Comparison:
    """Each side is given a German translator, and as many messages as the size."""

    def tussock(count: int) -> Frame:
        messages = [f"Item {i}" for i in range(count)]
        translator = Catalogs({"de": _catalog_file(messages)}).translator("de")
        return lambda: ours(translator, messages)

    def peer(count: int) -> Frame:
        messages = [f"Item {i}" for i in range(count)]
        with _catalog_file(messages).open("rb") as file:
            translator = gettext.GNUTranslations(file)
        return lambda: theirs(translator, messages)

    return Comparison(name, (50, 2000), tussock, {"gettext": peer})


def gettext_plurals(translator: gettext.GNUTranslations, messages: list[str]) -> list[str]:
    """It does not format the numbers for the language, as Tussock does."""
    return [translator.ngettext(SEED, SEEDS, n).format(n=n) for n in range(len(messages))]


MORE = [
    lookups(
        "translate",
        lambda tr, messages: [tr.gettext(each) for each in messages],
        lambda tr, messages: [tr.gettext(each) for each in messages],
    ),
    lookups(
        "plurals",
        lambda tr, messages: [tr.ngettext(SEED, SEEDS, n) for n in range(len(messages))],
        gettext_plurals,
    ),
    lookups(
        "lazy_plurals",
        lambda tr, messages: [tr.translate(LAZY_SEEDS.format(n=n)) for n in range(len(messages))],
        gettext_plurals,
    ),
]
