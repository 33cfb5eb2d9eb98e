import copy
import io
import pickle
import tracemalloc

import pytest
from babel.messages.extract import extract

from tussock.i18n import Catalogs, PlaceholderError, _, ngettext, npgettext, pgettext

TAKE = _("Take {thing}")
SEEDS = ngettext("{n} seed", "{n} seeds")
GERMAN = """
msgid "Take {thing}"
msgstr "Nimm {thing}"

msgid "{n} seed"
msgid_plural "{n} seeds"
msgstr[0] "ein Korn"
msgstr[1] "{n} Körner"

msgctxt "door"
msgid "Open"
msgstr "Offen"
"""


def test_text_follows_a_switch_and_so_does_text_inside_it(catalogs_of):
    tr, text = catalogs_of({"de": GERMAN}).translator(), TAKE.format(thing=SEEDS.format(n=2000))
    assert text.in_language(tr) == text.in_language(None) == "Take 2,000 seeds"
    tr.locale = "de"
    assert text.in_language(tr) == "Nimm 2.000 Körner"
    assert tr.translate(TAKE.format(thing=[SEEDS.format(n=1), "x"])) == "Nimm ein Korn und x"
    assert (tr.translate(pgettext("door", "Open")), tr.translate("Open")) == ("Offen", "Open")


def test_equal_text_is_equal_however_it_was_made():
    one, other = _("{a}{b}").format(a=1, b=[2]), _("{a}{b}").format(b=(2,), a=0).format(a=1)
    assert len({one, other, copy.deepcopy(one), pickle.loads(pickle.dumps(one))}) == 1
    assert SEEDS.format(n=3) == ngettext("{n} seed", "{n} seeds", 3) != SEEDS.format(n=4)
    assert _("Open") not in (pgettext("door", "Open"), pgettext("", "Open"), "Open")


def test_text_cannot_change_after_it_is_made():
    things = ["a"]
    text = TAKE.format(thing=things)
    things.append("b")
    text.format(thing="c")
    assert text.in_language(None) == "Take a"
    with pytest.raises(AttributeError):
        text.message = "Drop"


def test_values_that_are_equal_but_read_differently_do_not_share_an_answer():
    tr = Catalogs().translator()
    assert [tr.translate(TAKE.format(thing=each)) for each in (1, True)] == ["Take 1", "Take True"]


@pytest.mark.parametrize(
    "join",
    [lambda t: f"{t}!", lambda t: t + "!", lambda t: "!" + t, str, lambda t: t % 1],
)
def test_text_does_not_turn_into_an_untranslated_str(join):
    with pytest.raises(TypeError, match=r"_\('Start'\) has no language yet.*format"):
        join(_("Start"))


def test_text_drawn_without_its_values_says_which_it_lacks():
    with pytest.raises(PlaceholderError, match=r"no value for \{thing\}"):
        TAKE.in_language(None)
    with pytest.raises(PlaceholderError, match=r"format\(n="):
        SEEDS.in_language(None)
    with pytest.raises(TypeError, match="each a str"):
        _(TAKE)


def test_braces_that_are_no_placeholder_are_shown():
    assert [_(each).in_language(None) for each in ("{{x}}", ":-{")] == ["{x}", ":-{"]


def test_parts_tell_wording_from_values_so_that_a_name_cannot_hold_markup():
    text = TAKE.format(thing=_("<b>{who}</b>").format(who="<i>"))
    assert text.parts(None) == (("Take ", True), ("<b>", True), ("<i>", False), ("</b>", True))


def test_repr_is_the_call_that_makes_it():
    assert repr(npgettext("bag", "a", "b", 2)) == "npgettext('bag', 'a', 'b').format(n=2)"


def test_unchanged_text_is_not_made_again():
    tr = Catalogs().translator()
    assert tr.translate(SEEDS.format(n=5000)) is tr.translate(SEEDS.format(n=5000))


def test_a_counter_does_not_grow_the_cache_for_ever():
    tr = Catalogs().translator()
    tracemalloc.start()
    try:
        for n in range(20_000):
            tr.translate(SEEDS.format(n=n))
        kept = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert kept < 3_500_000


def test_babel_extracts_every_declaration_with_no_configuration():
    source = b'_("a").format(x=1); pgettext("c", "d"); ngettext("e", "f"); npgettext("g", "h", "i")'
    found = [
        (context, ids) for *_rest, ids, _notes, context in extract("python", io.BytesIO(source))
    ]
    assert found == [(None, "a"), ("c", "d"), (None, ("e", "f")), ("g", ("h", "i"))]
