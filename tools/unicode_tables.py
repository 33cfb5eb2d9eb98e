"""Makes the text package's tables from the Unicode Character Database.

`python tools/unicode_tables.py [FOLDER]` writes them. FOLDER holds the unpacked UCD.zip; the
default is where Debian's unicode-data package puts it.
"""

import sys
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

TARGET = Path(__file__).parents[1] / "packages/text/src/tussock/text/ucd"
CODE_POINTS = 0x110000
CONJUNCT_SCRIPTS = {"Bengali", "Devanagari", "Gujarati", "Malayalam", "Oriya", "Telugu"}
# Of the scripts that share a character, the one to assume when the text around it does not say.
LIKELIEST = ("Hani", "Arab", "Deva", "Latn", "Cyrl", "Beng", "Taml", "Knda", "Mymr", "Geor")


def rows(path: Path) -> Iterator[list[str]]:
    """A file's fields, line by line. Its `@missing` defaults come before what overrides them."""
    for line in path.read_text(encoding="utf-8").splitlines():
        if data := line.removeprefix("# @missing:").partition("#")[0].strip():
            yield [field.strip() for field in data.split(";")]


def column(path: Path, only: str | None = None) -> list[str]:
    """A property's value for each code point. `only` picks one of a file's binary properties."""
    values = [""] * CODE_POINTS
    for span, value, *_ in rows(path):
        if only in (None, value):
            first, _dots, last = span.partition("..")
            start, stop = int(first, 16), int(last or first, 16) + 1
            values[start:stop] = [value] * (stop - start)
    return values


def short_names(ucd: Path, name: str) -> dict[str, str]:
    return {row[2]: row[1] for row in rows(ucd / "PropertyValueAliases.txt") if row[0] == name}


def bidi(ucd: Path) -> list[str]:
    short = short_names(ucd, "bc")
    return [short.get(name, name) for name in column(ucd / "extracted/DerivedBidiClass.txt")]


def scripts(ucd: Path) -> list[str]:
    """Script_Extensions, with Hiragana and Katakana counted as Han."""
    short = short_names(ucd, "sc")
    values = [short[name] for name in column(ucd / "Scripts.txt")]
    for point, shared in enumerate(column(ucd / "ScriptExtensions.txt")):
        own = values[point]
        if own in ("Hira", "Kana"):
            values[point] = "Hani"
        elif shared != "<script>" and own != "Zinh":
            tags = {"Hani" if tag in ("Hira", "Kana") else tag for tag in shared.split()}
            order = dict.fromkeys([own, *LIKELIEST, *sorted(tags)])
            values[point] = ",".join(tag for tag in order if tag in tags)
    values[0x202F] = "Zyyy"  # The narrow no-break space groups digits in many scripts.
    return values


def graphemes(ucd: Path) -> list[str]:
    """Grapheme_Cluster_Break, with the classes that rules GB9c and GB11 add."""
    values = column(ucd / "auxiliary/GraphemeBreakProperty.txt")
    pictographic = column(ucd / "emoji/emoji-data.txt", "Extended_Pictographic")
    syllabic = column(ucd / "IndicSyllabicCategory.txt")
    for point, script in enumerate(column(ucd / "Scripts.txt")):
        if pictographic[point]:
            values[point] = "Pictographic"
        elif script in CONJUNCT_SCRIPTS and syllabic[point] in ("Consonant", "Virama"):
            values[point] = syllabic[point]
    values[0x200C] = "ZWNJ"
    return values


def lines(ucd: Path) -> list[str]:
    """Line_Break after rule LB1, with what rules LB30 and LB30b ask of other properties."""
    resolved = {"AI": "AL", "SG": "AL", "XX": "AL", "SA": "AL", "CJ": "NS"}
    values = column(ucd / "LineBreak.txt")
    category = column(ucd / "extracted/DerivedGeneralCategory.txt")
    width = column(ucd / "EastAsianWidth.txt")
    pictographic = column(ucd / "emoji/emoji-data.txt", "Extended_Pictographic")
    for point, value in enumerate(values):
        if value == "SA" and category[point] in ("Mn", "Mc"):
            values[point] = "CM"
        elif value == "OP" and width[point] in ("F", "W", "H"):
            values[point] = "OW"
        elif pictographic[point] and category[point] == "Cn":
            values[point] = "EB"
        else:
            values[point] = resolved.get(value, value)
    return values


def ranges(values: list[str]) -> Iterator[str]:
    start = 0
    for value, run in groupby(values):
        yield f"{start:X} {value}"
        start += len(list(run))


def files(ucd: Path) -> dict[str, str]:
    """Each table's text, by file name."""
    first_line = (ucd / "Scripts.txt").read_text(encoding="utf-8").partition("\n")[0]
    version = first_line.removeprefix("# Scripts-").removesuffix(".txt")
    header = f"# Unicode {version}, modified by tools/unicode_tables.py. See LICENSE-Unicode.txt."
    tables = {make.__name__: list(ranges(make(ucd))) for make in (bidi, scripts, graphemes, lines)}
    brackets = rows(ucd / "BidiBrackets.txt")
    tables["brackets"] = [f"{row[0]} {row[1]}" for row in brackets if row[2] == "o"]
    return {f"{name}.txt": "\n".join([header, *table, ""]) for name, table in tables.items()}


if __name__ == "__main__":
    folder = Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/unicode")
    for name, text in files(folder).items():
        (TARGET / name).write_text(text, encoding="utf-8", newline="\n")
        print(name)
