"""Merges a template into a catalog's entries, and drops nothing that a translator wrote."""

from difflib import get_close_matches

from babel.messages.pofile import escape

from .._po.entry import Entry, Key
from .._po.syntax import field_lines


def merge(old: list[Entry], template: list[Entry], plurals: int) -> list[Entry]:
    """Returns the template's messages in order, with their translations, then the obsolete ones.

    A second run changes nothing.
    """
    known = _without_repeats(old)
    wanted = {entry.key: entry for entry in template if not entry.obsolete}
    gone = [entry for key, entry in known.items() if key not in wanted]
    # Only a message that went just now can be one that was reworded.
    reworded = {
        each.fields["msgid"]: each for each in gone if any(each.forms) and not each.obsolete
    }
    merged = []
    for key, message in wanted.items():
        if key in known:
            merged.append(_updated(known[key], message, plurals))
        elif similar := get_close_matches(key[1], reworded, n=1, cutoff=0.7):
            merged.append(_updated(reworded[similar[0]], message, plurals))
        else:
            merged.append(_updated(Entry(_source(message)), message, plurals))
    return merged + [
        _made_obsolete(entry) for entry in gone if entry.obsolete or _has_translators_work(entry)
    ]


def _updated(old: Entry, message: Entry, plurals: int) -> Entry:
    source, forms = _source(message), old.forms
    notes, flags, previous = old.comment_lines(""), old.flags, old.comment_lines("|")
    if any(forms) and _source(old) != source:
        flags = ["fuzzy", *flags]
        previous = (
            previous if "fuzzy" in flags[1:] and previous else field_lines(_source(old), "#| ")
        )
    flags += [flag for flag in message.flags if flag != "fuzzy"]
    # A translator's `no-python-brace-format` wins, though pybabel puts the plain flag back.
    flags = [flag for flag in flags if f"no-{flag}" not in flags]
    if "msgid_plural" not in source:
        translation = {"msgstr": forms[0] if forms else ""}
        if any(forms[1:]):
            notes = [*notes, _note("Its plural forms were", forms)]
    else:
        if not any(forms) or "msgid_plural" not in old.fields:
            forms = [*forms, *[""] * plurals][:plurals]
        translation = {f"msgstr[{index}]": form for index, form in enumerate(forms)}
    places = [*message.comment_lines("."), *message.comment_lines(":")]
    return Entry(source | translation, [*notes, *places, *_flag_lines(flags), *previous])


def _without_repeats(entries: list[Entry]) -> dict[Key, Entry]:
    """Joins the entries of a message that is there twice, as after a merge of two branches."""
    groups: dict[Key, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(entry.key, []).append(entry)
    return {key: group[0] if len(group) == 1 else _join(group) for key, group in groups.items()}


def _join(group: list[Entry]) -> Entry:
    best, *others = sorted(
        group, key=lambda each: (not any(each.forms), each.obsolete, "fuzzy" in each.flags)
    )
    notes, flags = best.comment_lines(""), best.flags
    for other in others:
        added = other.comment_lines("")
        flags += [flag for flag in other.flags if flag != "fuzzy"]
        if any(other.forms) and other.forms != best.forms:
            added.append(_note("Also translated as", other.forms))
            if not other.obsolete and "fuzzy" not in other.flags:
                flags.insert(0, "fuzzy")
        notes += [line for line in added if line not in notes]
    comments = [*notes, *_flag_lines(flags), *best.comment_lines("|")]
    return Entry(best.fields, comments, obsolete=all(each.obsolete for each in group))


def _made_obsolete(entry: Entry) -> Entry:
    if entry.obsolete:
        return entry
    return Entry(entry.fields, [*entry.comment_lines(""), *entry.comment_lines(",")], obsolete=True)


def _has_translators_work(entry: Entry) -> bool:
    own_flags = [flag for flag in entry.flags if not flag.endswith("-format")]
    return bool(any(entry.forms) or entry.comment_lines("") or own_flags)


def _source(entry: Entry) -> dict[str, str]:
    return {name: text for name, text in entry.fields.items() if not name.startswith("msgstr")}


def _flag_lines(flags: list[str]) -> list[str]:
    return [", ".join(["#", *dict.fromkeys(flags)])] if flags else []


def _note(label: str, forms: list[str]) -> str:
    return f"# {label}: {', '.join(map(escape, forms))}"
