"""Rich text in labels, buttons and dialogue."""

import pytest

from tussock.draw import Canvas, Image, QuadKind, Span
from tussock.i18n import _
from tussock.scenegraph import Host, InputMap, PlayerLayer
from tussock.ui import (
    Button,
    DialogueBox,
    DialogueChoice,
    DialogueLine,
    Hud,
    Label,
    Menu,
    Slider,
    Toggle,
    prompt_span,
)
from tussock.values import Color, Device

COIN = Image.solid(8, 8, Color.RED)
SPANS = {
    "fire": prompt_span("fire"),
    "coin": Span(image=COIN, text="coins"),
    "wave": Span(wave=4),
    "wait": Span(pause=0.5),
    "slow": Span(speed=0.25),
    "red": Color.RED,
}
BINDINGS = InputMap.default().merge({"fire": ["Space", "Pad.X"]})


def quads(rig, time=0.0):
    canvas = Canvas(640, 480, font=rig.host.font, language=rig.translator)
    canvas.time = time
    rig.stage.draw(canvas)
    return [
        (
            draw.batch.textures[quad["texture"]],
            draw.transform.apply(quad["origin"].real, quad["origin"].imag),
        )
        for draw in canvas.finish().passes[0].draws
        for quad in draw.batch.array[draw.start : draw.stop]
        if quad["kind"] >= QuadKind.NEAREST
    ]


def coins(rig):
    return sum(texture is COIN.texture for texture, _at in quads(rig))


def talk(play, *lines, **options):
    rig = play(box := DialogueBox(spans=SPANS, **options), input_map=BINDINGS)
    box.say(*lines)
    return rig, box


@pytest.mark.parametrize("kind", [Label, Button, Toggle, Slider])
def test_a_prompt_in_text_follows_rebinding_and_the_device(play, kind):
    widget = kind(_("Press <fire/> for <coin/>"), spans=SPANS, anchor="center")
    rig = play(Menu(widget), input_map=BINDINGS)
    assert (rig.texts(), coins(rig)) == (["Press Space for coins"], 1)
    wide, player = widget.width, rig.players.primary
    player.input_map = player.input_map.rebind("fire", "F")
    rig.step()
    assert (rig.texts(), widget.width < wide) == (["Press F for coins"], True)
    rig.keys("Pad.A")
    assert rig.texts() == ["Press X for coins"]


def test_each_players_prompt_is_their_own(play):
    rig = play(seats=2, input_map=BINDINGS)
    rig.players.seat(Device.KEYBOARD, BINDINGS.rebind("fire", "G"))
    for player in rig.players:
        rig.root.add_node(PlayerLayer(player)).add_node(Hud(Label(_("<fire/>"), spans=SPANS)))
    rig.step()
    assert rig.texts() == ["Space", "G"]


def test_on_a_canvas_a_prompt_needs_its_player(play):
    rig = play(input_map=BINDINGS)
    canvas = Canvas(200, 50, font=rig.host.font)
    with pytest.raises(ValueError, match="needs its player"):
        canvas.text(_("Go <fire/>"), 0, 0, spans=SPANS)
    canvas.text(_("Go <fire/>"), 0, 0, spans={"fire": prompt_span("fire", rig.players.primary)})
    assert [each.text for each in canvas.finish().texts] == ["Go Space"]


def test_a_label_goes_on_waving_and_keeps_the_game_awake(play):
    rig = play(Hud(label := Label(_("<wave>Waves</wave>"))))
    label.spans = SPANS
    frames = [quads(rig, tick / 5) for tick in range(100)]
    assert all(frames[at] != frames[at + 1] for at in range(99))
    asked = []
    label.components[-1].stay_awake = lambda: asked.append(True)
    rig.step()
    label.text = _("Still")
    rig.step()
    assert asked == [True]


def test_dialogue_pauses_and_changes_speed(play):
    rig, box = talk(play, _("ab<wait/>c<slow>de</slow>f"), speed=60)
    ticks = []
    for tick in range(1, 60):
        before = box.revealed
        rig.step()
        ticks += [tick] * (box.revealed != before)
    assert ticks == [1, 2, 33, 37, 41, 42]


def test_confirm_skips_a_pause(play):
    rig, box = talk(play, _("a<wait/><wait/>b"), _("next"), speed=60)
    rig.step(5)
    rig.keys("Enter")
    assert box.revealed == "ab"
    box.advance()
    rig.step()
    assert box.revealed == "n"


def test_a_picture_appears_when_it_is_typed_and_on_its_own_page(play):
    rig, box = talk(play, _("a <coin/>\nb <coin/><coin/>"), speed=60, rows=1)
    typed, seen = [], []
    box.typed.connect(typed.append)
    for _tick in range(3):
        rig.step()
        seen.append(coins(rig))
    assert (typed, seen) == (["a", " ", "coins"], [0, 0, 1])
    rig.keys("Enter Enter")
    assert (box.revealed, coins(rig)) == ("b coinscoins", 2)


def test_rebinding_does_not_restart_a_line(play):
    rig, box = talk(play, _("Press <fire/> now, and then go on"), speed=60)
    rig.step(10)
    rig.players.primary.input_map = BINDINGS.rebind("fire", "X")
    rig.step(2)
    assert box.revealed == "Press X now,"


def test_a_players_text_stays_text_in_every_part_of_a_dialogue(play):
    name = "<coin/><red>\ufffc<wait/>"
    line = DialogueLine(name, speaker=name, choices=[DialogueChoice(_("{a}").format(a=name))])
    rig, _box = talk(play, line, speed=None)
    rig.step(2)
    assert (rig.texts(), coins(rig)) == ([name] * 3, 0)


def test_in_a_terminal_pictures_and_prompts_are_words(play, monkeypatch):
    monkeypatch.setattr(Host, "cells_only", True)
    monkeypatch.setattr(Host, "cell_size", (8, 16))
    rig = play(input_map=BINDINGS)
    rig.root.add_node(Hud(Label(_("<wave><fire/>: 5 <red><coin/></red></wave>"), spans=SPANS)))
    rig.step()
    assert rig.texts() == ["Space: 5 coins"]
    assert rig.frame().consoles[0].fg[0, -1].tolist() == [255, 0, 0, 255]


@pytest.mark.parametrize("size", [0, -3, float("nan"), float("inf")])
def test_rich_text_of_no_usable_size_draws_nothing(play, size):
    rig = play(input_map=BINDINGS)
    canvas = Canvas(200, 50, font=rig.host.font)
    spans = SPANS | {"fire": prompt_span("fire", rig.players.primary)}
    canvas.text(_("<wave><fire/> <coin/></wave>"), 0, 0, size=size, spans=spans)
    assert canvas.finish().passes[0].draws == ()
