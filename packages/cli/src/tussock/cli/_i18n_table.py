"""The table that `tussock i18n status` ends with."""

from collections import Counter

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from tussock.i18n.workflow import Status

from ._terminal import harmless

_COLUMNS = {
    "missing": "Missing",
    "fuzzy": "Fuzzy",
    "placeholder": "Placeholders",
    "plural": "Plurals",
    "glyph": "Glyphs",
}


def print_table(status: Status) -> None:
    """Prints a row for each catalog, with its progress and its number of faults of each kind."""
    if not status.locales:
        return
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    table.add_column("Locale", overflow="fold")
    for title in ("Done", *_COLUMNS.values()):
        table.add_column(title, justify="right", overflow="fold")
    for row in status.locales:
        kinds = (each.kind for each in row.findings if each.fails)
        counts = Counter("placeholder" if kind in ("format", "tag") else kind for kind in kinds)
        done = "broken" if counts["broken"] else f"{row.translated}/{status.messages}"
        # As Text, a folder's name is never read as markup.
        table.add_row(
            Text(harmless(row.locale)),
            Text(done, "red" if counts else "green"),
            *(Text(str(counts[kind]), "red" if counts[kind] else "dim") for kind in _COLUMNS),
        )
    Console().print(table)
