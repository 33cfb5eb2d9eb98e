"""A game's fonts are found from its media folder, and colour translated text safely."""

import shutil
from importlib.resources import files

import pytest

from tussock.draw import Canvas
from tussock.game import Game
from tussock.i18n import Catalogs, _
from tussock.scenegraph import Node2D
from tussock.text import FontError, FontStack, Typeface
from tussock.values import Color

UNIFONT = files("tussock.text") / "fonts" / "unifont.otf"


@pytest.mark.parametrize(
    "font", [lambda: "ui.otf", lambda: FontStack("ui.otf"), lambda: Typeface.load(UNIFONT)]
)
def test_a_games_font_is_a_path_a_stack_or_a_typeface(font, tmp_path):
    shutil.copy(UNIFONT, tmp_path / "ui.otf")
    assert Game(Node2D(), media_root=tmp_path, font=font()).font.pixel_size == 16


@pytest.mark.parametrize("font", [lambda: "ui.ttf", lambda: FontStack(locales={"ja": "ui.ttf"})])
def test_a_file_that_is_no_font_stops_the_game_as_it_is_made(font, tmp_path):
    (tmp_path / "ui.ttf").write_text("version https://git-lfs.github.com/spec/v1")
    with pytest.raises(FontError, match=r"ui\.ttf.* is not a TrueType"):
        Game(Node2D(), media_root=tmp_path, font=font())


def test_a_span_follows_a_translations_word_order_and_a_name_is_not_markup(tmp_path):
    catalog = tmp_path / "de" / "LC_MESSAGES" / "messages.po"
    catalog.parent.mkdir(parents=True)
    catalog.write_text('msgid "<who>{name}</who> won"\nmsgstr "Sieg: <who>{name}</who>"\n')
    canvas = Canvas(400, 50, font=FontStack(), language=Catalogs.load(tmp_path).translator("de"))
    canvas.text(_("<who>{name}</who> won").format(name="</who>x"), 0, 0, spans={"who": Color.RED})
    frame = canvas.finish()
    assert [each.text for each in frame.texts] == ["Sieg: </who>x"]
    colors = frame.passes[0].draws[0].batch.array["color"].tolist()
    assert colors == [list(Color.WHITE)] * 5 + [list(Color.RED)] * 7
