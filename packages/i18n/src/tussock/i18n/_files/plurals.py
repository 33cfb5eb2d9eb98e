"""The Plural-Forms header."""

import gettext
import re
from collections.abc import Callable

from .._locales import cldr_locale

# Arabic has six. Babel makes room for as many as the header asks.
_MOST_FORMS = 16
_HEADER = re.compile(r"nplurals\s*=\s*([0-9]{1,9})\s*;\s*plural\s*=([^;]+)[;\s]*")
_TRIED = (*range(1001), 10**6, 10**9)


def plural_rule(expression: str) -> Callable[[int], int]:
    """The standard library's compiler takes only `n`, numbers and C's operators."""
    return gettext.c2py(expression)


def parse_plural_forms(header: str) -> tuple[int, str]:
    """The number of forms and the expression. Raises ValueError."""
    match = _HEADER.fullmatch(header)
    if not (match and 1 <= int(match[1]) <= _MOST_FORMS):
        raise ValueError(f"it has 1 to {_MOST_FORMS} forms, as in nplurals=2; plural=(n != 1);")
    count, expression = int(match[1]), match[2].strip()
    try:
        chosen = set(map(plural_rule(expression), _TRIED))
    except (ArithmeticError, SyntaxError, TypeError) as error:
        raise ValueError(f"its formula fails: {error}") from None
    if not chosen <= set(range(count)):
        raise ValueError(f"its formula chooses a form outside 0 to {count - 1}")
    return count, expression


def usual_plural_forms(locale: str | None, written: int) -> tuple[int, str]:
    """For a file with no such header, whose entries have `written` forms, or 0 if it has none."""
    from babel.messages.plurals import get_plural

    known = cldr_locale(locale) if locale else None
    usual = get_plural(known or "en")
    count, expression = usual.num_plurals, usual.plural_expr
    rule = plural_rule(expression)
    # French, Spanish and Portuguese have a third form for millions, which few files write.
    if written == 2 < count and len(set(map(rule, range(1000)))) == 2:
        return 2, "(n > 1)" if rule(0) == rule(1) else "(n != 1)"
    return count, expression
