"""The Plural-Forms header: how many forms a language has, and which one a count takes."""

import gettext
import re
from collections.abc import Callable
from typing import NamedTuple

from .._locales import cldr_locale

# Arabic has six. Babel makes room for as many as the header asks.
MAX_FORMS = 16
_HEADER = re.compile(r"nplurals\s*=\s*([0-9]{1,9})\s*;\s*plural\s*=([^;]+)[;\s]*")
_SAMPLE_COUNTS = (*range(1001), 10**6, 10**9)


class PluralForms(NamedTuple):
    """A plural rule. Its `str` is the value of the header."""

    nplurals: int
    expression: str

    def compile(self) -> Callable[[int], int]:
        """Returns the function from a count to a form's index. It can only do arithmetic on `n`."""
        return gettext.c2py(self.expression)

    def common_forms(self) -> int:
        """Returns how many different forms the counts below 1,000 take."""
        return len(set(map(self.compile(), range(1000))))

    def __str__(self) -> str:
        return f"nplurals={self.nplurals}; plural={self.expression};"


def parse_plural_forms(header: str) -> PluralForms:
    """Parses and checks the value of a Plural-Forms header. Raises ValueError."""
    match = _HEADER.fullmatch(header)
    if not (match and 1 <= int(match[1]) <= MAX_FORMS):
        raise ValueError(f"it has 1 to {MAX_FORMS} forms, as in nplurals=2; plural=(n != 1);")
    forms = PluralForms(int(match[1]), match[2].strip())
    try:
        chosen = set(map(forms.compile(), _SAMPLE_COUNTS))
    except (ArithmeticError, SyntaxError, TypeError) as error:
        raise ValueError(f"its formula fails: {error}") from None
    if not chosen <= set(range(forms.nplurals)):
        raise ValueError(f"its formula chooses a form outside 0 to {forms.nplurals - 1}")
    return forms


def usual_plural_forms(locale: str | None, written: int = 0) -> PluralForms:
    """Returns a language's usual rule, for a file whose plurals have `written` forms each."""
    from babel.messages.plurals import get_plural

    usual = get_plural((cldr_locale(locale) if locale else None) or "en")
    forms = PluralForms(usual.num_plurals, usual.plural_expr)
    # French, Spanish and Portuguese have a third form for millions, which few files write.
    if written == 2 < forms.nplurals and forms.common_forms() == 2:
        rule = forms.compile()
        return PluralForms(2, "(n > 1)" if rule(0) == rule(1) else "(n != 1)")
    return forms
