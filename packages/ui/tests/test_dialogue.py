import gc
import weakref
from itertools import pairwise

import pytest

from tussock.i18n import _
from tussock.scenegraph import PlayerLayer
from tussock.ui import DialogueBox, DialogueChoice, DialogueLine
from tussock.values import Color, Device

LONG = " ".join(f"word{n}" for n in range(60))
RED = Color(255, 0, 0)


@pytest.fixture
def talk(play):
    def start(*lines, rig=None, **options):
        box = DialogueBox(**options)
        started = play(box, **(rig or {}))
        box.say(*lines)
        return started, box

    return start


def quads(rig):
    draws = [draw for each in rig.frame().passes for draw in each.draws]
    return [quad for draw in draws for quad in draw.batch.array[draw.start : draw.stop]]


def read_on(rig, box):
    pages = []
    while box.is_open:
        rig.keys("Enter")
        pages.append(box.revealed)
        rig.keys("Enter")
    return pages


def test_text_appears_by_whole_graphemes_at_its_speed(talk):
    rig, box = talk("e\u0301\U0001f1e9\U0001f1ea!", speed=30)
    typed = []
    box.typed.connect(typed.append)
    rig.step(4)
    assert (typed, box.is_typing) == (["e\u0301", "\U0001f1e9\U0001f1ea"], True)
    rig.step(20)
    assert (len(typed), box.is_typing) == (3, False)


@pytest.mark.parametrize(
    ("locale", "text"), [("en", "The <k>office</k> is far"), ("ar", "تقع <k>الخلية</k> هناك")]
)
def test_a_glyph_that_has_appeared_never_moves_or_changes(talk, locale, text):
    rig, box = talk(text, rig={"locale": locale}, speed=60, spans={"k": RED})
    frames = []
    while box.is_typing:
        rig.step()
        frames.append({(complex(q["origin"]), q["source"].tobytes()) for q in quads(rig)})
    assert all(before <= after for before, after in pairwise(frames))
    assert len({len(each) for each in frames}) > 10
    assert RED in [Color(*quad["color"].tolist()) for quad in quads(rig)]


@pytest.mark.parametrize("way", ["Enter", "Pad.A", "click"])
def test_confirm_completes_and_then_goes_on(talk, way):
    rig, box = talk("A first line of some length", DialogueLine("Second and last", speaker="Bea"))
    ends = []
    box.finished.connect(lambda: ends.append(box.is_open))
    seen = []
    for _n in range(4):
        rig.click((10, 10)) if way == "click" else rig.keys(way)
        seen.append(box.revealed)
    assert seen[::2] == ["A first line of some length", "Second and last"]
    assert (ends, rig.texts()) == ([False], [])


@pytest.mark.parametrize("size", [(640, 480), (320, 240), (90, 60)])
def test_pages_hold_every_word_once(talk, size):
    rig, box = talk(LONG, rig={"width": size[0], "height": size[1]})
    count = box.pages
    pages = read_on(rig, box)
    assert len(pages) == count > 1
    assert "".join(pages).replace(" ", "") == LONG.replace(" ", "")


def test_a_new_region_keeps_the_readers_place(play):
    rig = play(seats=3)
    box = rig.root.add_node(PlayerLayer(rig.players[0])).add_node(DialogueBox(speed=None))
    box.say(LONG)
    rig.step()
    rig.keys("Enter")
    word, pages = box.revealed.split()[0], box.pages
    for slot in (0, 1):
        rig.players.seat(Device.pad(slot))
    rig.step(2)
    rig.keys("Pad.A")
    assert box.pages > pages
    assert word in box.revealed.split()


def test_a_new_language_starts_the_line_again(talk):
    rig, box = talk(_(LONG), speed=None)
    rig.step()
    rig.keys("Enter")
    english = box.revealed
    rig.translator.locale = "pseudo"
    rig.step()
    assert box.page == 0
    assert box.revealed.split()[0] not in english + LONG


def test_a_choice_acts_and_its_lines_come_before_the_rest(talk):
    done = []
    choices = [
        DialogueChoice("Buy", enabled=lambda: False),
        DialogueChoice("Chat", then="Nice day."),
        DialogueChoice(
            "Sell", lambda: done.append("sold"), then=["Thanks.", DialogueLine("Really.")]
        ),
    ]
    rig, box = talk(DialogueLine("What will it be, then?", choices=choices), "Goodbye now.")
    box.chosen.connect(done.append)
    assert "Chat" not in rig.texts()
    rig.keys("Enter")
    assert (box.focus.caption, done) == ("Chat", [])
    rig.keys("Down Enter")
    assert done == ["sold", choices[2]]
    assert read_on(rig, box) == ["Thanks.", "Really.", "Goodbye now."]


def test_an_action_may_start_another_conversation_or_end_this_one(talk):
    choices = [
        DialogueChoice("Again", lambda: box.say(ask)),
        DialogueChoice("Stop", lambda: box.close()),
    ]
    ask = DialogueLine("Well?", choices=choices)
    rig, box = talk(ask, "Never said", speed=None)
    box.finished.connect(pytest.fail)
    rig.step()
    rig.keys("Enter")
    rig.step()
    assert rig.texts() == ["Again", "Stop", "Well?"]
    rig.click(box.controls[1])
    assert (box.is_open, box.line) == (False, None)


def test_nothing_to_say_or_to_choose_does_not_trap_the_player(talk):
    rig, box = talk("", DialogueLine("\n\n", choices=[DialogueChoice("No", enabled=False)]))
    rig.step()
    rig.keys("Enter Enter")
    assert not box.is_open
    ends = []
    box.finished.connect(lambda: ends.append(1))
    box.say()
    assert (ends, box.is_open) == ([1], False)


def test_a_freed_box_leaves_no_cycle(talk):
    rig, box = talk(DialogueLine("Hi", choices=[DialogueChoice("Yes")]), speed=None)
    rig.step(2)
    rig.frame()
    gone = weakref.ref(box)
    gc.disable()
    try:
        box.queue_free()
        del box
        rig.step(2)
        rig.frame()
        assert gone() is None
    finally:
        gc.enable()


def test_bad_data_is_refused_where_it_is_written():
    with pytest.raises(TypeError, match="each a DialogueChoice"):
        DialogueLine("Hi", choices=["Yes"])
    with pytest.raises(TypeError, match="then="):
        DialogueChoice("Yes", DialogueLine("Good"))


def test_a_script_gets_the_choice_and_a_skip_stops_only_for_that(talk):
    (rig, box), yes = talk("Hello"), DialogueChoice("Yes", then="Good.")

    async def chat():
        await box.say(LONG, LONG)
        return await box.say(DialogueLine("Well?", choices=[yes])), await box.say(LONG)

    script = box.run_script(chat())
    script.skip()
    assert box.revealed == "Well?"
    rig.keys("Enter")
    assert (script.result, box.is_open) == ((yes, None), False)


def test_a_conversation_ends_with_its_script_unless_another_has_replaced_it(talk):
    rig, box = talk("Hello")

    async def chat(text):
        await box.say(text)

    first, second = box.run_script(chat("One")), box.run_script(chat("Two"))
    rig.keys("X")
    assert (first.done, box.line.text) == (True, "Two")
    second.cancel()
    assert not box.is_open
