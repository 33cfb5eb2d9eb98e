"""Compares a translation's placeholders with those of the wording that it translates."""

from collections.abc import Set
from typing import TypeAlias

from .._errors import PlaceholderError
from .._placeholders import parse_template, placeholder_problem
from ._filled import ANY_NAME

Wording: TypeAlias = tuple[str, str | None]
"""A message and its plural in the source language: the code's, or its catalog's for an id."""


def mismatch(forms: tuple[str, ...], wording: Wording, filled: Set[str]) -> str | None:
    """Returns what is wrong with a translation's placeholders, of which the code fills `filled`."""
    singular, plural = wording
    formats = _formats(singular) | _formats(plural or "")
    for form in filter(None, forms):
        used = _formats(form)
        # Beside a wording that has placeholders, a name that nothing is seen to fill is a slip.
        given = {*used, *filled} if ANY_NAME in filled and not formats else filled
        if problem := placeholder_problem(singular, form, plural, filled=given):
            return problem
        if lost := [name for name, spec in used.items() if formats.get(name) and not spec]:
            return f"write {{{lost[0]}:{formats[lost[0]]}}}, with a format."
    return None


def _formats(text: str) -> dict[str, str]:
    """Each placeholder's format. A translation may choose another, but losing one is a slip."""
    try:
        fields = [each for each in parse_template(text).pieces if not isinstance(each, str)]
    except PlaceholderError:
        return {}
    bare = {field.name: "" for field in fields}
    return bare | {field.name: field.spec.text for field in fields if field.spec}
