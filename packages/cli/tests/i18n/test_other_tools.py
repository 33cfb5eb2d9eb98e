"""What `status --strict` passes, `msgfmt --check-format` and `pybabel compile` accept."""

import json
import random
import re
import subprocess
from pathlib import Path

import pytest

GERMAN = Path("locales/de/LC_MESSAGES/messages.po")
PIECES = [
    *("a", " ", "damage", "é", "\n", "{{", "}}", "{", "}", "50% d", "5% S", "% ", "%%", "%"),
    *("{n}", "{n}", "{t}", "{t:.1f}", "{t:.2f}", "{t:>8}", "{t:,.1f}", "{t:.0%}", "{t:or}", "{é}"),
    *("{0}", "{}", "{t!r}", "{t.x}", "{t:}", "%d", "%s", "%.1f", "%x", "%*d", "%(a)s", "%(a)d"),
    *("%(b)s", "%c", "%F", "%.0s"),
]
FLAGS = ["python-brace-format", "python-format"]


def generated(seed, count, nplurals):
    """Yields calls and their entries, whose translations are near misses of their messages."""
    chance = random.Random(seed)

    def varied(pieces):
        kept = [chance.choice(PIECES) if chance.random() < 0.2 else each for each in pieces]
        return "".join(each for each in kept if chance.random() < 0.95) or "x"

    for number in range(count):
        pieces = chance.choices(PIECES, k=chance.randint(1, 3))
        text, plural = "".join(pieces), varied(pieces)
        flags = chance.sample([*FLAGS, *FLAGS, *(f"no-{each}" for each in FLAGS)], 2)
        fields = {"msgctxt": str(number), "msgid": text}
        if chance.random() < 0.3:
            call = f"npgettext('{number}', {text!r}, {plural!r})"
            fields["msgid_plural"] = plural
            fields |= {f"msgstr[{index}]": varied(pieces) for index in range(nplurals)}
        else:
            call, fields["msgstr"] = f"pgettext('{number}', {text!r})", varied(pieces)
        lines = (f"{name} {json.dumps(each, ensure_ascii=False)}" for name, each in fields.items())
        yield call, "\n".join([f"#, {', '.join(flags)}", *lines, "", ""])


def entries_named(output, pattern=""):
    """The numbers of the generated entries whose lines a tool's output names."""
    lines = GERMAN.read_text("utf-8").split("\n")
    places = map(int, re.findall(rf"messages\.po:(\d+): {pattern}", output))
    return {sum(line.startswith("msgctxt") for line in lines[:place]) - 1 for place in places}


@pytest.mark.parametrize("rule", ["nplurals=2; plural=(n != 1);", "nplurals=1; plural=0;"])
@pytest.mark.parametrize("seed", range(2))
def test_status_agrees_with_both_tools_on_generated_entries(
    source, catalog, i18n, msgfmt, pybabel, seed, rule
):
    calls, entries = zip(*generated(seed, 1500, int(rule[9])), strict=True)
    source("\n".join(calls))
    catalog("".join(entries), rule=rule)
    command = ["msgfmt", "--check-format", "-o", "out.mo", GERMAN]
    by_gnu = entries_named(subprocess.run(command, capture_output=True, errors="replace").stderr)
    by_babel = entries_named(pybabel("compile", "-d", "locales", status=1))
    ours = i18n("status", "--strict", status=1)
    assert min(len(by_gnu - by_babel), len(by_babel - by_gnu)) > 50
    assert [entries[each] for each in (by_gnu | by_babel) - entries_named(ours, "(?!note)")] == []
    assert [entries[each] for each in entries_named(ours, "format") - by_gnu - by_babel] == []


@pytest.mark.parametrize(
    ("text", "wrong", "advice", "right"),
    [
        ("{t:.1f} s", "{t:.2f} Sek.", "({t:.1f})", "{t:.1f} Sek."),
        ("50% damage", "50% Schaden", "{share:.0%}", None),
        ("Done\\n", "Fertig", "must all end with", "Fertig\\n"),
    ],
)
def test_a_rejected_translation_fails_with_advice(source, i18n, text, wrong, advice, right):
    source(f'_("{text}")')
    i18n("init", "de")
    empty = GERMAN.read_text("utf-8").removesuffix('""\n')
    GERMAN.write_text(f'{empty}"{wrong}"\n', "utf-8")
    assert advice in i18n("status", "--strict", status=1)
    if right:
        GERMAN.write_text(f'{empty}"{right}"\n', "utf-8")
        i18n("status", "--strict")


@pytest.mark.parametrize(
    ("text", "flag", "translation"),
    [
        ("{share:.0%} damage", "", "{share:.0%} Schaden"),
        ("50%\u00a0damage", "", "50% Schaden"),
        ("{t:.1f} s", "#, no-python-brace-format\n", "{t:.2f} Sek."),
        ("On {day:long}", "", "Am {day:short}"),
    ],
)
def test_the_advice_satisfies_all_three(
    source, catalog, i18n, msgfmt, pybabel, text, flag, translation
):
    source(f'_("{text}")')
    catalog(f'{flag}msgid "{text}"\nmsgstr "{translation}"\n')
    pybabel("update", "-i", "locales/messages.pot", "-d", "locales")
    i18n("update")
    i18n("status", "--strict")
    pybabel("compile", "-d", "locales")
    assert translation.encode() in msgfmt(GERMAN)


@pytest.mark.parametrize(
    ("old", "new", "update_fixes"),
    [
        ("nplurals=2; plural=(n != 1)", "nplurals=INTEGER; plural=EXPRESSION", True),
        ('"Plural', '"PO-Revision-Date: 2024-05-01\\n"\n"Plural', False),
        ('"Plural', '"Language: Deutsch (DE)\\n"\n"Plural', False),
        ('"Los"\n', '"Los"\n\n#~ msgid "Go"\n#~ msgstr "Auf"\n', True),
        ('"Go"\n', '"Go"\n# A verb\n', True),
        ('msgid "Go"', '#| msgid Walk\nmsgid "Go"', False),
        ('"Los"', '"Los"\xa0', False),
        ('"Los"\n', '"Los"\n\nmsgid "50% damage"\nmsgstr "Hälfte"\n', True),
    ],
)
def test_a_fault_outside_the_games_messages_fails_too(
    source, catalog, i18n, old, new, update_fixes
):
    source('_("Go")')
    catalog('msgid "Go"\nmsgstr "Los"\n')
    GERMAN.write_text(GERMAN.read_text("utf-8").replace(old, new), "utf-8")
    assert ": format: " in i18n("status", "--strict", status=1)
    i18n("update")
    i18n("status", "--strict", status=not update_fixes)


def test_the_way_that_a_file_is_saved_or_named_gives_only_a_note(source, catalog, i18n):
    source('_("Go")')
    marked = catalog('msgid "Go"\nmsgstr "Vai"\n', "pt-BR")
    marked.write_text(marked.read_text("utf-8"), "utf-8-sig")
    old = catalog('msgid "Go"\nmsgstr "Los"\n', charset="ISO-8859-1")
    old.write_bytes(b"# J\xfcrgen\n" + old.read_bytes())
    notes = "".join(re.findall(": note: .*", i18n("status", "--strict")))
    assert all(each in notes for each in ("Rename it pt_BR", "byte order mark", "as UTF-8"))
