"""Unicode's own test files, and FriBidi. TUSSOCK_WHOLE_UNICODE=1 runs every bidi case."""

import ctypes
import ctypes.util
import os
import random
import re
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.text import bidi_levels, grapheme_starts, line_breaks
from tussock.text.backend import line_levels, visual_order

OF_CLASS = {
    "L": "a", "R": "א", "AL": "ب", "EN": "1", "ES": "+", "ET": "$", "AN": "١", "CS": ",",
    "NSM": "\u0300", "BN": "\xad", "B": "\u2029", "S": "\t", "WS": " ", "ON": "!",
    "LRE": "\u202a", "RLE": "\u202b", "PDF": "\u202c", "LRO": "\u202d", "RLO": "\u202e",
    "LRI": "\u2066", "RLI": "\u2067", "FSI": "\u2068", "PDI": "\u2069",
}  # fmt: skip
WITHOUT_LEVEL = {"BN", "LRE", "RLE", "PDF", "LRO", "RLO"}


def lines_of(name):
    path = Path("/usr/share/unicode", name)
    if not path.exists():
        pytest.skip("needs system package: unicode-data")
    return path.read_text(encoding="utf-8").splitlines()


def data_of(name):
    return [data for line in lines_of(name) if (data := line.partition("#")[0].strip())]


def sample(cases):
    if os.environ.get("TUSSOCK_WHOLE_UNICODE"):
        return cases
    return cases[:100] + random.Random(9).sample(cases, 8000) + cases[-100:]


def resolved(text, direction):
    """The paragraph's level, then the levels and the order as the test files write them."""
    base, levels = bidi_levels(text, direction)
    line = line_levels(text, levels, base, 0, len(text))
    shown = [unicodedata.bidirectional(char) not in WITHOUT_LEVEL for char in text]
    return (
        base,
        [str(level) if keep else "x" for level, keep in zip(line, shown, strict=True)],
        [str(index) for index in visual_order(line) if shown[index]],
    )


def test_bidi_passes_unicodes_character_test():
    for case in sample(data_of("BidiCharacterTest.txt")):
        points, direction, base, levels, order = case.split(";")
        text = "".join(chr(int(point, 16)) for point in points.split())
        got = resolved(text, ("ltr", "rtl", None)[int(direction)])
        assert got == (int(base), levels.split(), order.split()), case


def test_bidi_passes_unicodes_class_test():
    cases, expected = [], {}
    for line in data_of("BidiTest.txt"):
        if line.startswith("@"):
            name, _, values = line.partition(":")
            expected = {**expected, name: values.split()}
        else:
            cases.append((line, expected))
    for case, expected in sample(cases):
        classes, directions = case.split(";")
        text = "".join(OF_CLASS[name] for name in classes.split())
        for bit, direction in enumerate((None, "ltr", "rtl")):
            if int(directions) >> bit & 1:
                got = resolved(text, direction)[1:]
                assert got == (expected["@Levels"], expected["@Reorder"]), (case, direction)


@pytest.fixture(scope="module")
def fribidi():
    name = ctypes.util.find_library("fribidi")
    if name is None:
        pytest.skip("needs system package: libfribidi0")
    library = ctypes.CDLL(name)

    def levels_of(text, direction):
        points = (ctypes.c_uint32 * len(text))(*map(ord, text))
        base = ctypes.c_uint32({"ltr": 0x110, "rtl": 0x111, None: 0x40}[direction])
        levels = (ctypes.c_int8 * len(text))()
        assert library.fribidi_log2vis(
            points, len(text), ctypes.byref(base), None, None, None, levels
        )
        return base.value & 1, list(levels)

    return levels_of


def phrases(*extra):
    words = ["go", "שלום", "عملة", "12", "١٢", *" .,-+$%:!\t", *extra]
    return st.lists(st.sampled_from(words), min_size=1, max_size=20).map("".join)


# FriBidi 1.0.8 departs from the standard on a second isolate, and on brackets in text that has
# marks or embeddings. Those mixtures are left to Unicode's files.
PHRASES = st.one_of(
    phrases(*"()[]"),
    phrases(*"\u0301\u200c\u202a\u202b\u202c\u202d\u202e"),
    st.tuples(
        phrases(), st.sampled_from("\u2066\u2067"), phrases(), st.just("\u2069"), phrases()
    ).map("".join),
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(text=PHRASES, direction=st.sampled_from(["ltr", "rtl", None]))
def test_bidi_agrees_with_fribidi(fribidi, text, direction):
    base, levels, _ = resolved(text, direction)
    their_base, theirs = fribidi(text, direction)
    assert base == their_base
    assert levels == [
        "x" if ours == "x" else str(level) for ours, level in zip(levels, theirs, strict=True)
    ]


def boundary_cases(name):
    """Each case's text, and the indices of its boundaries short of the end."""
    for case in data_of(name):
        fields = case.split()
        text = "".join(chr(int(point, 16)) for point in fields[1::2])
        yield text, [index for index, mark in enumerate(fields[:-1:2]) if mark == "÷"]


def test_clusters_pass_unicodes_test():
    cases = list(boundary_cases("auxiliary/GraphemeBreakTest.txt"))
    assert len(cases) > 600
    assert [ascii(text) for text, starts in cases if grapheme_starts(text) != starts] == []


def test_every_emoji_is_one_cluster_and_never_breaks():
    for case in data_of("emoji/emoji-test.txt"):
        emoji = "".join(chr(int(point, 16)) for point in case.partition(";")[0].split())
        assert (grapheme_starts(emoji), line_breaks(emoji)) == ([0], []), case


def test_line_breaks_pass_unicodes_test():
    name = "auxiliary/LineBreakTest.txt"
    version = re.search(r"\d+\.\d+", lines_of(name)[0])[0]
    if version != "15.0":
        pytest.skip(f"the rules are Unicode 15.0's, and the test file is {version}'s")
    cases = list(boundary_cases(name))
    assert len(cases) > 7000
    assert [ascii(text) for text, breaks in cases if line_breaks(text) != breaks] == []
