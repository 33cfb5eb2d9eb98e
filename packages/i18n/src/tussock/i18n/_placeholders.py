"""The placeholders of a message: `{name}` or `{name:spec}`, and nothing that runs code."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ._errors import PlaceholderError

COUNT = "n"
"""The name of a plural's count."""

_PIECE = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]|[^{}]+")
_KEY = re.compile(r"(?=.*(?:\w[_.:/-]\w|[a-z][A-Z]))[A-Za-z][\w.:/-]*(?<=\w)", re.ASCII)
# Two digits at most, so that no translation can ask for a string of a billion spaces.
_SPEC = re.compile(
    r"(?P<style>short|medium|long|full|compact|or)|"
    r"(?:(?P<fill>.)?(?P<align>[<>^]))?(?P<sign>[-+ ])?(?P<zero>0)?(?P<width>[1-9][0-9]?)?"
    r"(?P<group>,)?(?:\.(?P<precision>[0-9]{1,2}))?(?P<kind>[df%s])?"
)


class Spec(NamedTuple):
    """A placeholder's format, which follows its colon. A part that is absent is empty."""

    text: str
    style: str
    fill: str
    align: str
    sign: str
    zero: str
    width: str
    group: str
    precision: str
    kind: str


class Field(NamedTuple):
    """One placeholder of a message."""

    name: str
    spec: Spec | None


class Template(NamedTuple):
    """A message split into literal text and placeholders."""

    pieces: tuple[str | Field, ...]
    names: frozenset[str]


def parse_spec(text: str) -> Spec | None:
    """Parses a format, and returns None for an empty one. Raises PlaceholderError."""
    if not text:
        return None
    if match := _SPEC.fullmatch(text):
        return Spec(text, **match.groupdict(""))
    raise PlaceholderError(
        f"{text!r} is not a format. Some that are: d, 02d, .1f, .0%, >8, compact, short, long, or."
    )


@lru_cache(maxsize=4096)
def parse_template(text: str) -> Template:
    """Splits a message at its placeholders. Raises PlaceholderError."""
    pieces: list[str | Field] = []
    for match in _PIECE.finditer(text):
        piece, inside = match.group(0, 1)
        if piece in ("{", "}"):
            raise PlaceholderError(f"{text!r} has a lone {piece}. For a brace, write {piece * 2}.")
        if inside is None:
            pieces.append(piece[0] if piece in ("{{", "}}") else piece)
            continue
        name, _, spec = inside.partition(":")
        if not name.isidentifier():
            raise PlaceholderError(
                f"{piece} in {text!r} is not a placeholder. One is a plain name, as in {{score}}."
            )
        pieces.append(Field(name, parse_spec(spec)))
    names = frozenset(piece.name for piece in pieces if isinstance(piece, Field))
    return Template(tuple(pieces), names)


def placeholders(text: str) -> frozenset[str]:
    """Returns the names of a message's placeholders.

    Raises PlaceholderError if one is malformed.
    """
    return parse_template(text).names


def placeholders_or_none(text: str) -> frozenset[str] | None:
    """Returns the names of a message's placeholders, or None if its braces are not placeholders."""
    try:
        return placeholders(text)
    except PlaceholderError:
        return None


def is_key(message: str) -> bool:
    """Whether a message is an id such as `hit_message`, `menu.play` or `hitText`, and not words."""
    return bool(_KEY.fullmatch(message))


def may_be_key(message: str) -> bool:
    """Whether a message is an id, or a single word such as `greeting` that could be one."""
    return is_key(message) or (message.isidentifier() and not message.istitle())


def placeholder_problem(
    message: str, translation: str, plural: str | None = None, *, filled: Iterable[str] = ()
) -> str | None:
    """Returns what is wrong with a translation's placeholders, or None if it can be used.

    `translation` may be one form of a plural. It must have the message's placeholders, and no
    others but those that the caller has `filled`. A form may have `{n}` or not, and likewise a name
    that only one of `message` and `plural` has.
    """
    sources = (message,) if plural is None else (message, plural)
    try:
        names = [placeholders(source) for source in sources]
    except PlaceholderError:
        return None  # The message's braces are literal, and so are the translation's.
    optional, given = frozenset(() if plural is None else (COUNT,)), frozenset(filled)
    try:
        used = placeholders(translation)
    except PlaceholderError as error:
        has_braces = any("{" in each or "}" in each for each in sources)
        return str(error) if has_braces or given - optional else None
    problems = [
        f"{verb} {', '.join(f'{{{name}}}' for name in sorted(wrong))}"
        for verb, wrong in (
            ("has the unknown", used - optional.union(given, *names)),
            ("lacks", (names[0] & names[-1]) - optional - used),
        )
        if wrong
    ]
    return f"{translation!r} {' and '.join(problems)}." if problems else None


def no_value(text: str, name: str) -> PlaceholderError:
    """Returns the error for a placeholder that was given no value."""
    return PlaceholderError(f"{text!r} has no value for {{{name}}}. Give it one as {name}=...")
