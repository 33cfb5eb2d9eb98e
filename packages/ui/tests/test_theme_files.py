import json
from contextlib import suppress

import PIL.Image
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tussock.draw import Image, NineSlice, UIAtlas
from tussock.ui import (
    Button,
    Insets,
    Menu,
    Scheme,
    ThemeError,
    atlas_theme,
    default_theme,
    load_theme,
)
from tussock.values import Color

RED = Color(255, 0, 0)


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    folder = tmp_path_factory.mktemp("żółw")
    PIL.Image.new("RGBA", (16, 16), "red").save(folder / "ui.png")
    slices = {"panel": {"rect": [0, 0, 16, 16], "border": 3}}
    images = {"gem": {"rect": [0, 0, 5, 7]}}
    atlas = {"image": "ui.png", "scale": 2, "nine_slices": slices, "images": images}
    (folder / "ui.json").write_text(json.dumps(atlas))

    def load(text, encoding="utf-8", head="version = 1\n"):
        (folder / "theme.toml").write_text(head + text, encoding, newline="\r\n")
        return load_theme(folder / "theme.toml")

    return load


def frame(border=2):
    return NineSlice(Image.solid(64, 64), border)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_file_changes_what_it_names_and_keeps_the_rest(load, encoding):
    text = """
        [scheme]
        accent = "#FF0000"
        [roles.button]
        padding = [3, 4]
        idle = { fill = "#00f", shadow = "none" }
        """
    theme, base = load(text, encoding), default_theme(Scheme(accent=RED))
    button, back = theme["button"], theme["button"].idle.back
    assert (back.fill, back.shadow, button.padding) == (Color(0, 0, 255), None, (3, 4, 3, 4))
    assert back.border == base["button"].idle.back.border
    assert (button.focused, theme["title"]) == (base["button"].focused, base["title"])
    assert theme["title"].idle.color == RED


def test_a_new_role_starts_from_another_and_widgets_wear_it(load, play):
    theme = load('[roles.big]\nlike = "button"\ntext_size = 40\nmin_width = 300')
    button = Button("Go", role="big")
    play(Menu(button, theme=theme)).step()
    assert (button.width, button.look) == (300, theme["button"].focused)
    assert button.height > 40


def test_a_file_takes_its_atlas_by_convention_and_by_name(load):
    theme = load(
        'atlas = "ui.json"\nroles.slider_knob.idle.element = "gem"\n'
        'roles.well.idle.element = "none"'
    )
    assert theme["panel"].idle.back.border == (6, 6, 6, 6)
    assert (theme["slider_knob"].min_width, theme["slider_knob"].min_height) == (10, 14)
    assert theme["well"].idle.back is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[schema]", "schema: .*Did you mean 'scheme'"),
        ('scheme.acent = "red"', "scheme.acent: .*Did you mean 'accent'"),
        ('scheme.text = "#12"', "scheme.text: .*not a colour"),
        ("scheme.text_size = nan", "scheme.text_size: .*from 1 to 512"),
        ("[roles.buton]", "roles.buton: .*Did you mean 'button'.*like ="),
        ("roles.button.focus = {}", "roles.button.focus: .*Did you mean 'focused'"),
        ("roles.button.padding = [1, 2, 3]", "roles.button.padding: Give one number"),
        ('roles.row.idle.colour = "red"', "roles.row.idle.colour: .*Did you mean 'color'"),
        ('roles.row.idle.element = "a"', "roles.row.idle.element: .*needs an atlas"),
        ('atlas = "ui.json"\nroles.row.idle.element = "pane"', "Did you mean 'panel'"),
        ('roles.row.idle = { element = "none", radius = 2 }', "roles.row.idle: .*not both"),
        ('atlas = "lost.json"', "atlas: .*lost.json"),
        ("oops\n", "key = value"),
        pytest.param("a = " + "[" * 30_000, "nested too deeply", id="deep"),
        pytest.param("a." * 30_000 + "a = 1", "more than 256 dots", id="dotted"),
        pytest.param("#" * 70_000, "at most 65,536 bytes", id="large"),
    ],
)
def test_a_fault_names_the_file_the_key_and_the_near_match(load, text, message):
    with pytest.raises(ThemeError, match=rf"theme.toml(:[23])?: .*{message}"):
        load(text)


def test_a_whole_float_is_a_version(load):
    assert load("scheme.radius = 2.0", head="version = 1.0\n").roles


def test_a_path_whose_backslash_made_an_escape_is_explained(load):
    with pytest.raises(ThemeError, match=r"sounds\.move: .*backslash"):
        load(r'sounds.move = "sounds\tick.wav"')


def test_another_version_or_encoding_is_named(load):
    for head, says in (("", "version = 1"), ("version = 2", "reads version 1, not 2")):
        with pytest.raises(ThemeError, match=says):
            load("", head=head)
    with pytest.raises(ThemeError, match="Save the file as UTF-8"):
        load("", "utf-16")


@given(
    st.sampled_from(["scheme", "roles.row", "roles.row.idle", "roles"]),
    st.sampled_from(["text", "radius", "like", "padding", "idle", "fill", "element", "scale"]),
    st.sampled_from(["1", "-1", "inf", "true", '"red"', '"row"', "[]", "[[1]]", "{}", "10:00:00"]),
)
def test_any_value_anywhere_is_refused_or_makes_a_theme_that_draws(load, play, table, key, value):
    with suppress(ThemeError):
        theme = load(f"{table}.{key} = {value}")
        assert play(Menu(Button("Go", role="row"), theme=theme)).texts() == ["Go"]


def test_an_atlas_skins_roles_by_name_and_their_relatives_follow():
    names = ("panel", "button_idle", "button_focus", "button_pressed", "row_focus")
    parts = {name: frame(20 if name == "panel" else 2) for name in names}
    theme, base = atlas_theme(UIAtlas(parts)), default_theme()
    for role in ("button", "icon_button"):
        backs = [theme[role].look(state).back for state in ("idle", "focused", "pressed")]
        assert backs == [parts[name] for name in names[1:4]]
    assert theme["button"].disabled.back is parts["button_idle"]
    assert theme["button"].pressed.color == Scheme().text
    assert (theme["dialog"].idle.back, theme["row"].idle.back) == (parts["panel"], None)
    assert Insets.of(theme["panel"].padding) == (20, 20, 20, 20)
    assert theme["slider_knob"] == base["slider_knob"]


def test_the_focus_still_shows_when_an_atlas_has_only_an_idle_button():
    button = atlas_theme(UIAtlas({"button": frame()}))["button"]
    assert button.focused.back is button.idle.back
    assert button.focused.color == Scheme().accent != button.idle.color
