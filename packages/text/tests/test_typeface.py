import string
import tracemalloc
import weakref
from importlib.resources import files

import pytest

from tussock.text import FontError, Typeface

DEJAVU = files("tussock.text").joinpath("fonts", "DejaVuSans.ttf").read_bytes()


def test_a_font_loads_from_a_path_in_any_script(font, tmp_path):
    path = tmp_path / "шрифт 字.ttf"
    path.write_bytes(DEJAVU)
    assert Typeface.load(str(path)).measure("Hello", 20) == font.measure("Hello", 20)


@pytest.mark.parametrize(
    "data", [b"", b"<html>Not found</html>", DEJAVU[:2000]], ids=["empty", "html", "truncated"]
)
def test_a_junk_file_is_refused_by_name(data, tmp_path):
    path = tmp_path / "junk.ttf"
    path.write_bytes(data)
    with pytest.raises(FontError, match=r"junk\.ttf.* is not a TrueType or OpenType font"):
        Typeface.load(path)


@pytest.mark.parametrize("name", ["absent.ttf", "."])
def test_a_missing_file_or_a_folder_is_refused(name, tmp_path):
    with pytest.raises(FontError, match="cannot be read"):
        Typeface.load(tmp_path / name)


def test_a_path_given_in_place_of_the_bytes_is_answered_with_load():
    with pytest.raises(TypeError, match=r"Typeface\.load"):
        Typeface("font.ttf")


def test_a_counter_writes_no_glyph_once_it_has_warmed_up():
    font = Typeface.default()
    # Each digit, in each of the counter's places.
    (page,) = {page for digit in string.digits for page in font.glyphs(digit * 3, 18).textures}
    revision = page.revision
    assert {font.glyphs(str(n), 18).textures for n in range(1000)} == {(page,)}
    assert page.revision == revision


def test_a_line_is_laid_out_once(font):
    assert font.glyphs("Again", 18) is font.glyphs("Again", 18)


def test_ever_changing_text_stops_taking_more_memory():
    font = Typeface.default()

    def peak_after(numbers):
        for n in numbers:
            font.glyphs(str(n), 40)
        return tracemalloc.get_traced_memory()[1]

    tracemalloc.start()
    early, late = peak_after(range(10_000, 12_500)), peak_after(range(12_500, 17_500))
    tracemalloc.stop()
    assert late < early * 1.2


def test_an_endless_zoom_keeps_few_pages_and_spoils_no_line_still_held(ink):
    font, pages = Typeface.default(), weakref.WeakSet()
    held = font.glyphs("Held", 20)
    before, most, made = ink(held), 0, 0
    for size in range(100, 256, 3):
        fresh = font.glyphs(string.ascii_uppercase, size).textures
        made += sum(page not in pages for page in fresh)
        pages.update(fresh)
        most = max(most, len(pages))
    assert made > 40
    assert most < 20
    assert (ink(held) == before).all()
    assert (ink(font.glyphs("Held", 20)) == before).all()


def test_a_glyph_looks_the_same_however_full_the_atlas_is(ink):
    crowded = Typeface.default()
    lines = {size: crowded.glyphs("Wg@.", size) for size in range(8, 120, 2)}
    assert len({page for line in lines.values() for page in line.textures}) > 1
    for size, line in lines.items():
        assert (ink(line) == ink(Typeface.default().glyphs("Wg@.", size))).all()


def test_glyphs_are_white_with_a_clear_border_so_tints_and_turns_are_clean(font):
    line = font.glyphs("Ag\N{FULL BLOCK}", 23)
    assert len(line) == 3
    for quad in line.array:
        x, y, width, height = quad["source"].astype(int)
        pixels = line.textures[quad["texture"]].pixels[y : y + height, x : x + width]
        assert (pixels[..., :3] == 255).all()
        assert pixels[..., 3].sum() == pixels[1:-1, 1:-1, 3].sum() > 0
