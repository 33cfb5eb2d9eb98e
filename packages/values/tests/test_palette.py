import pytest

from tussock.values import Color, Palette, PaletteError, Pattern, UnknownNameError

ROLES = '[colors]\ntext = "#fff"\ntext_dim = "#888"\nbackground = "#112"\nfocus = "#fc0"\n'


@pytest.fixture
def write(tmp_path):
    def write(text):
        path = tmp_path / "färger.toml"
        path.write_bytes(text.encode())
        return path

    return write


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_a_file_gives_colours_and_patterns_by_name(write, saved):
    text = ROLES + 'soil = "#6B4A2F"\n[patterns]\nsoil = ["#.", ".#"]\n'
    palette = Palette.load(write(saved(text)))
    assert palette["soil"] == Color(0x6B, 0x4A, 0x2F)
    assert list(palette) == [*Palette.ROLES, "soil"]
    assert palette.patterns["soil"] == Pattern.parse("Checker") == Pattern(0x55AA55AA55AA55AA)


def test_a_misspelt_name_offers_the_near_match_and_get_does_not_fail():
    palette = Palette({"soil": "#6b4a2f"})
    with pytest.raises(UnknownNameError, match=r"^Unknown .*Did you mean 'soil'"):
        palette["siol"]
    assert palette.get("siol") is None
    assert "siol" not in palette


def test_every_fault_is_listed_with_its_line(write):
    text = ROLES.replace("focus", "fokus") + 'a = "#12"\nb = 3\nsoil = "red"\n'
    path = write(text + '[patterns]\na = "dots"\nsiol = "dots"\nsoil = "brick"\ntext = ["#.#"]\n')
    faults = Palette.faults(path)
    assert [(fault.line, fault.place) for fault in faults] == [
        (1, "colors"),
        (6, "colors.a"),
        (7, "colors.b"),
        (11, "patterns.siol"),
        (12, "patterns.soil"),
        (13, "patterns.text"),
    ]
    assert "'fokus'" in faults[0].fix
    assert "Did you mean 'soil'" in faults[3].fix
    with pytest.raises(PaletteError, match=r"färger\.toml:1: colors: The required colour 'focus'"):
        Palette.load(path)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (ROLES + "soil = #6b4a2f\n", ":6:"),
        ("version = 2\n" + ROLES, "version 1"),
        ('soil = "red"\n' + ROLES, "belongs under [colors]"),
        (ROLES + "[pattern]\n", "Did you mean 'patterns'"),
        ("patterns = 1\n" + ROLES, "Write [patterns]"),
        (ROLES + "".join(f'c{n} = "red"\n' for n in range(253)), "at most 256"),
        (ROLES + 'a = "red"\nb = "red"\n[patterns]\na = "dots"\nb = "bars"\n', "both #ff0000"),
    ],
)
def test_a_bad_file_says_what_is_wrong(write, text, told):
    (fault,) = Palette.faults(write(text))
    assert told in str(fault)


def test_the_roles_patterns_follow_a_dark_or_a_light_background():
    dark, light = Palette().patterns, Palette({"text": "#222", "background": "#eee"}).patterns
    assert [dark[role].brightness for role in Palette.ROLES] == [1, 0.5, 0, 1]
    assert [light[role].brightness for role in Palette.ROLES] == [0, 0.5, 1, 0]
