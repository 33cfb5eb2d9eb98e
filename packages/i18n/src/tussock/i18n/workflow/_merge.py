"""Fits a catalog's entries to a template's, and drops nothing that a translator wrote."""

from difflib import get_close_matches

from babel.messages.pofile import escape

from .._files.entries import Entry
from ._po_file import Key, comments_of, field_lines, flags_of, key_of


def merge(old: list[Entry], template: list[Entry], plurals: int) -> list[Entry]:
    """The template's messages in order, then the obsolete ones. A second run changes nothing."""
    known = _without_repeats(old)
    wanted = {key_of(entry): entry for entry in template if not entry.obsolete}
    gone = [entry for key, entry in known.items() if key not in wanted]
    # Only a message that went just now can be one that was reworded.
    reworded = {
        each.fields["msgid"]: each for each in gone if any(each.forms) and not each.obsolete
    }
    merged = []
    for key, message in wanted.items():
        if key in known:
            merged.append(_fit(known[key], message, plurals))
        elif like := get_close_matches(key[1], reworded, n=1, cutoff=0.7):
            merged.append(_fit(reworded[like[0]], message, plurals))
        else:
            merged.append(_fit(Entry(_source(message)), message, plurals))
    return merged + [_retire(entry) for entry in gone if entry.obsolete or _has_work(entry)]


def _fit(old: Entry, message: Entry, plurals: int) -> Entry:
    source, forms = _source(message), old.forms
    notes, flags, previous = comments_of(old, ""), flags_of(old), comments_of(old, "|")
    if any(forms) and _source(old) != source:
        flags = ["fuzzy", *flags]
        previous = (
            previous if "fuzzy" in flags[1:] and previous else field_lines(_source(old), "#| ")
        )
    flags += [flag for flag in flags_of(message) if flag != "fuzzy" and f"no-{flag}" not in flags]
    if "msgid_plural" not in source:
        translation = {"msgstr": forms[0] if forms else ""}
        if any(forms[1:]):
            notes = [*notes, _note("Its plural forms were", forms)]
    else:
        if not any(forms) or "msgid_plural" not in old.fields:
            forms = [*forms, *[""] * plurals][:plurals]
        translation = {f"msgstr[{index}]": form for index, form in enumerate(forms)}
    places = [*comments_of(message, "."), *comments_of(message, ":")]
    return Entry(source | translation, [*notes, *places, *_flag_lines(flags), *previous])


def _without_repeats(entries: list[Entry]) -> dict[Key, Entry]:
    """A merge of two branches can leave a message in twice. The other's text becomes a comment."""
    groups: dict[Key, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(key_of(entry), []).append(entry)
    return {key: group[0] if len(group) == 1 else _join(group) for key, group in groups.items()}


def _join(group: list[Entry]) -> Entry:
    best, *others = sorted(
        group, key=lambda each: (not any(each.forms), each.obsolete, "fuzzy" in flags_of(each))
    )
    notes, flags = comments_of(best, ""), flags_of(best)
    for other in others:
        added = comments_of(other, "")
        flags += [flag for flag in flags_of(other) if flag != "fuzzy"]
        if any(other.forms) and other.forms != best.forms:
            added.append(_note("Also translated as", other.forms))
            if not other.obsolete and "fuzzy" not in flags_of(other):
                flags.insert(0, "fuzzy")
        notes += [line for line in added if line not in notes]
    comments = [*notes, *_flag_lines(flags), *comments_of(best, "|")]
    return Entry(best.fields, comments, obsolete=all(each.obsolete for each in group))


def _retire(entry: Entry) -> Entry:
    if entry.obsolete:
        return entry
    return Entry(entry.fields, [*comments_of(entry, ""), *comments_of(entry, ",")], obsolete=True)


def _has_work(entry: Entry) -> bool:
    own_flags = [flag for flag in flags_of(entry) if not flag.endswith("-format")]
    return bool(any(entry.forms) or comments_of(entry, "") or own_flags)


def _source(entry: Entry) -> dict[str, str]:
    return {name: text for name, text in entry.fields.items() if not name.startswith("msgstr")}


def _flag_lines(flags: list[str]) -> list[str]:
    return [", ".join(["#", *dict.fromkeys(flags)])] if flags else []


def _note(label: str, forms: list[str]) -> str:
    return f"# {label}: {', '.join(map(escape, forms))}"
