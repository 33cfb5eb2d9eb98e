"""Checks that a translation keeps the tags of its message, such as `<b>...</b>` and `<coin/>`.

Only the game knows which names it gives to `spans`. A name counts as a tag here if the message
closes it, so that words in angle brackets, such as `<empty>`, can still be translated.
"""

import re
from collections import Counter
from typing import NamedTuple

TAG = re.compile(r"<(/?)([^\W\d][\w.-]*)( ?/|)>")


class Tags(NamedTuple):
    """The tags of one text, each as it is written."""

    whole: set[str]
    """The `<b>` of each pair, and each `<coin/>`."""
    unclosed: set[str]
    unopened: set[str]


def tags_of(text: str) -> Tags:
    """Returns the tags of a message or a translation."""
    whole, unopened, depths = set(), set(), Counter[str]()
    for closes, name, empty in TAG.findall(text) if "<" in text else ():
        if not (closes or empty):
            depths[name] += 1
        elif not closes:
            whole.add(f"<{name}/>")
        elif depths[name] and not empty:
            depths[name] -= 1
            whole.add(f"<{name}>")
        else:
            unopened.add(f"</{name}{empty}>")
    return Tags(whole, {f"<{name}>" for name in +depths}, unopened)


def lost_tags(message: str, translation: str, plural: str | None = None) -> set[str]:
    """Returns the tags that a translation needs and lacks."""
    return (tags_of(message).whole & tags_of(plural or message).whole) - tags_of(translation).whole


def tag_problem(message: str, translation: str, plural: str | None = None) -> str | None:
    """Returns what is wrong with a translation's tags, or None. They may be in any order."""
    own, used = tags_of(f"{message} {plural or ''}"), tags_of(translation)
    if not own.whole:
        return None
    unclosed = used.unclosed & own.whole if own.unclosed else used.unclosed
    problems = [
        f"{verb} {', '.join(sorted(wrong))}"
        for verb, wrong in (
            ("lacks", lost_tags(message, translation, plural) - unclosed),
            ("has the unknown", used.whole - own.whole),
            ("never closes", unclosed - own.unclosed),
            ("has nothing to close with", used.unopened - own.unopened),
        )
        if wrong
    ]
    return f"{translation!r} {' and '.join(problems)}." if problems else None
