import os
import re
import sys
from functools import partial

import numpy as np
import pyte
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tussock.draw import CellFont, Console
from tussock.platform_terminal import TerminalPlatform, TerminalRenderer
from tussock.values import (
    BackendUnavailableError,
    Color,
    Presentation,
    WindowExposed,
    WindowSettings,
)

GREEN, NAVY = Color.parse("#7ad07a"), Color.parse("#102040")
OWN_SEQUENCES = re.compile(r"\x1b\[[\d;]*[HGJm]|\x1b\[\?2026[hl]")


def grid(text="", columns=20, rows=6, fg=GREEN, bg=None):
    console = Console(columns, rows, font=CellFont())
    console.print(0, 0, text, fg, bg)
    return console


def printed(data):
    return OWN_SEQUENCES.sub("", data.decode())


def test_a_console_is_centred_in_its_exact_colours(open_terminal):
    terminal = open_terminal(30, 10)
    terminal.draw(grid("Hello", bg=NAVY))
    assert terminal.lines[2] == "     Hello"
    assert terminal.cell(5, 2)[:3] == ("H", "7ad07a", "102040")
    assert (terminal.cell(10, 2).bg, terminal.cell(4, 2).bg) == ("000000", "default")


def test_marks_are_sent_with_their_letter_and_go_when_it_is_covered(terminal):
    def covered(canvas):
        canvas.console(grid("ax\u0301"))
        canvas.console(grid("x", 1, 1), 8, 0)

    terminal.draw(grid("ax"))
    assert printed(terminal.draw(grid("ax\u0301"))).strip() == "x\u0301"
    assert printed(terminal.draw(covered)) == "x"


def test_only_changed_cells_are_sent_and_nothing_for_a_still_screen(terminal):
    terminal.draw(grid("9 seeds left"))
    assert printed(terminal.draw(grid("8 seeds left"))) == "8"
    assert terminal.renderer.stats.draw_calls == 1
    assert terminal.draw(grid("8 seeds left")) == b""
    assert terminal.renderer.stats.draw_calls == 0


def test_a_change_in_a_line_of_blocks_does_not_resend_the_line(terminal):
    terminal.draw(grid("▒▒▒▒▒▒"))
    assert printed(terminal.draw(grid("▒█▒▒▒▒"))) == "█"


def test_the_last_cell_scrolls_nothing(terminal):
    console = grid("top")
    console.print(17, 5, "end")
    terminal.draw(console)
    assert (terminal.lines[0], terminal.lines[5]) == ("top", " " * 17 + "end")


def test_a_terminal_that_is_too_small_says_so_until_it_grows(terminal):
    terminal.draw(grid("Hello"))
    terminal.resize(19, 6)
    assert terminal.platform.poll() == [WindowExposed()]
    terminal.draw(grid("Hello"))
    said = " ".join(" ".join(terminal.lines).split())
    assert said == "This terminal is too small: 19x6. The game needs 20x6."
    terminal.resize(22, 6)
    assert terminal.platform.poll() == [WindowExposed()]
    terminal.draw(grid("Hello"))
    assert terminal.lines == [" Hello", *[""] * 5]
    assert terminal.platform.size == (160, 96)


def test_a_game_with_no_console_is_told_so(open_terminal):
    terminal = open_terminal(80, 24)
    terminal.draw(lambda canvas: canvas.rect(0, 0, 50, 50, color=GREEN))
    assert "drawing no console" in " ".join(terminal.lines)


def test_consoles_are_laid_over_one_another_in_the_order_of_painting(terminal):
    def paint(canvas):
        canvas.console(grid("X ", 4, 1, bg=NAVY), 16, 0, z=1)
        canvas.console(grid("abcdefgh"), 0, 0)

    terminal.draw(paint)
    assert terminal.lines[0] == "abX efgh"
    assert [terminal.cell(x, 0).bg for x in (3, 4)] == ["102040", "000000"]


def test_a_scaled_console_is_still_one_cell_a_cell_and_is_clipped(terminal):
    def paint(canvas):
        with canvas.scaled(2):
            canvas.console(grid("abcdefghijklmnop"), -16, 0)

    terminal.draw(paint)
    assert terminal.lines[1] == "     cdefghijkl"


def test_a_recorded_console_is_shown(terminal):
    def paint(canvas):
        with canvas.record() as recording:
            canvas.console(grid("kept"))
        canvas.recording(recording)

    terminal.draw(paint)
    assert terminal.lines[0] == "kept"


def test_a_fade_darkens_the_cells_and_a_thin_line_does_not(terminal):
    def paint(canvas, alpha):
        canvas.console(grid("Hi", fg=Color(200, 100, 0), bg=Color(0, 0, 100)))
        canvas.rect(0, 7, 160, 2, color=GREEN)
        canvas.rect(0, 0, 160, 96, color=Color(0, 0, 0, alpha))

    terminal.draw(partial(paint, alpha=51))
    assert terminal.cell(0, 0)[:3] == ("H", "a05000", "000050")
    terminal.draw(partial(paint, alpha=255))
    assert (terminal.lines[0], terminal.cell(0, 0).bg) == ("", "000000")


def test_opacity_fades_a_console(terminal):
    terminal.draw(lambda c: c.console(grid("Hi", fg=Color.WHITE), color=Color(255, 255, 255, 51)))
    assert terminal.cell(0, 0)[:2] == ("H", "333333")


def test_half_a_covered_wide_character_is_blank(terminal):
    def paint(canvas):
        canvas.console(grid("日本語!"))
        canvas.console(grid("ab", 2, 1, bg=NAVY), 8, 0)

    terminal.draw(paint)
    assert terminal.lines[0] == " ab 語!"


@pytest.mark.parametrize("width", [1, 2])
def test_a_terminal_that_disagrees_on_widths_shifts_nothing(terminal, monkeypatch, width):
    monkeypatch.setattr(pyte.screens, "wcwidth", lambda c: 1 if c.isascii() else width)
    for text in ("#########", "a日b─c♥d#", "a本b│c♥d#"):
        terminal.draw(grid(text))
    assert [terminal.cell(x, 0).data for x in (0, 1, 3, 5, 7, 8)] == list("a本bcd#")
    assert terminal.cell(2, 0).data.strip() == ""


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.integers(-1, 19), st.text("ab 日本é─", max_size=6)), max_size=6))
def test_after_any_changes_the_terminal_shows_what_the_console_holds(terminal, prints):
    console = grid()
    for x, text in prints:
        console.print(x, 0, text)
        terminal.draw(console)
        held = [chr(code) if code else "" for code in console.glyphs[0].tolist()]
        assert [terminal.cell(x, 0).data for x in range(20)] == held


def test_controls_in_text_or_the_array_are_never_sent(terminal):
    console = grid("a\x1b[2Jb\x9b\u202e\x07")
    codes = [*range(32), *range(0x7F, 0xA0), 0x61C, 0x200F, 0x2028, 0x202E, 0x2066, 0xD800]
    codes += [0x110000, 0xFFFFFFFF, ord("z")]
    console.glyphs.reshape(-1)[20 : 20 + len(codes)] = codes
    assert printed(terminal.draw(console)).replace(" ", "") == "a[2Jbz"


def test_the_caption_is_the_title_without_its_controls(terminal):
    assert terminal.screen.title == "Test"
    terminal.platform.set_caption("Gärten\n\x07\x1b[2J\x9c\u202e\ud8002")
    assert terminal.output().decode() == "\x1b]2;Gärten [2J2\a"


def test_256_colours_are_the_nearest(open_terminal):
    terminal = open_terminal(TERM="xterm-256color")
    assert b";2;" not in terminal.draw(grid("a", bg=Color(30, 30, 30)))
    assert terminal.cell(0, 0)[:3] == ("a", "87d787", "1c1c1c")


def test_16_colours_keep_a_muted_hue(open_terminal):
    terminal = open_terminal(TERM="xterm-16color")
    data = terminal.draw(grid("a", bg=NAVY))
    assert b"38;" not in data
    assert terminal.cell(0, 0)[:3] == ("a", "brightgreen", "black")


@pytest.mark.parametrize("term", ["xterm-256color", "xterm-16color", "linux"])
def test_text_never_vanishes_into_its_background(open_terminal, term):
    terminal, console, random = open_terminal(TERM=term), grid(), np.random.default_rng(1)
    console.glyphs[:] = ord("x")
    console.bg[:] = random.integers(20, 235, console.bg.shape)
    console.fg[:] = console.bg + random.choice([-15, 15], console.bg.shape)
    console.fg[..., 3] = console.bg[..., 3] = 255
    terminal.draw(console)
    cells = [terminal.cell(x, y) for x in range(20) for y in range(6)]
    assert [cell for cell in cells if cell.data != "x" or cell.fg == cell.bg] == []


def test_no_color_shows_a_selection_and_an_accent_without_colours(open_terminal):
    terminal = open_terminal(TERM="xterm-256color", COLORTERM="truecolor", NO_COLOR="1")
    console = grid("plain", fg=Color.WHITE)
    console.print(0, 1, "accent", GREEN)
    console.print(0, 2, "chosen", Color.BLACK, Color.WHITE)
    terminal.draw(console)
    cells = [terminal.cell(0, y) for y in range(3)]
    assert terminal.lines[:3] == ["plain", "accent", "chosen"]
    assert {color for cell in cells for color in (cell.fg, cell.bg)} == {"default"}
    assert [(cell.bold, cell.reverse) for cell in cells] == [(0, 0), (1, 0), (0, 1)]


def test_prints_wait_until_the_terminal_is_given_back(terminal):
    print("kept", file=sys.__stdout__, flush=True)
    assert terminal.output() == b""
    terminal.platform.close()
    assert terminal.output().partition(b"\x1b[?1049l")[2].endswith(b"kept\r\n")


def test_with_no_terminal_it_says_what_is_needed(monkeypatch):
    with open(os.devnull) as nothing:  # noqa: PTH123
        monkeypatch.setattr(sys, "__stdin__", nothing)
        with pytest.raises(BackendUnavailableError, match="standard input is not one"):
            TerminalPlatform().open(WindowSettings(8, 16), Presentation.CELLS)


def test_neither_half_works_with_another_backend():
    with pytest.raises(BackendUnavailableError, match="only characters"):
        TerminalPlatform().open(WindowSettings(8, 16), Presentation.PIXELS)
    with pytest.raises(BackendUnavailableError, match="only on the terminal platform"):
        TerminalRenderer()
