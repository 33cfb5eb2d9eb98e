"""The on-screen keyboard's layouts, as data."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class KeyPage:
    """One page of an on-screen keyboard's keys."""

    label: str
    """The caption of the key that leads to this page."""
    rows: tuple[str, ...]
    """The rows of keys, with spaces between the keys. A key may type several characters."""
    shifted: tuple[str, ...] = ()
    """The rows while Shift is on. With none, Shift gives capitals."""

    def __post_init__(self) -> None:
        for rows in filter(None, (self.rows or ("",), self.shifted)):
            if isinstance(rows, str) or not all(row.split() for row in rows):
                raise ValueError(f"The page {self.label!r} needs rows such as ('a b c', 'd e f').")

    def keys(self, shift: bool = False) -> list[list[str]]:
        """Returns the text of each key, row by row, with or without Shift."""
        if shift and not self.shifted:
            return [[_capital(key) for key in row] for row in self.keys()]
        return [row.split() for row in (self.shifted if shift else self.rows)]


@dataclass(frozen=True, slots=True)
class KeyboardLayout:
    """The pages of an on-screen keyboard for one script."""

    pages: tuple[KeyPage, ...]
    """The pages, in the order that the page key goes through them."""
    languages: tuple[str, ...] = ()
    """The locales, such as `ru`, in which this layout is shown first."""

    def __post_init__(self) -> None:
        if not self.pages:
            raise ValueError("A keyboard layout needs at least one KeyPage.")


def layout_for(layouts: Sequence[KeyboardLayout], locale: str | None) -> int:
    """Returns the index of the layout that best matches a locale, or 0 if none does."""
    parts = (locale or "").lower().split("-")
    for length in range(len(parts), 0, -1):
        for number, layout in enumerate(layouts):
            if "-".join(parts[:length]) in map(str.lower, layout.languages):
                return number
    return 0


def _capital(key: str) -> str:
    return {"ß": "ẞ", "ı": "İ"}.get(key) or key.upper()


_SYMBOLS = KeyPage(
    "?#+",
    (
        "1 2 3 4 5 6 7 8 9 0",
        "! ? @ # $ % & * ( )",
        "+ - = / \\ _ : ; ' \"",
        ". , < > [ ] { } ~ ^",
    ),
    (
        "1 2 3 4 5 6 7 8 9 0",
        "¡ ¿ € £ ¥ ¢ § ° « »",
        "× ÷ ± | ` · … – “ ”",
        "★ ♥ ♦ ♣ ♠ ♪ ☀ ☾ ← →",
    ),
)
_LATIN = KeyPage(
    "abc",
    ("1 2 3 4 5 6 7 8 9 0", "q w e r t y u i o p", "a s d f g h j k l '", "z x c v b n m , . -"),
)
_ACCENTS = KeyPage(
    "àéñ",
    (
        "à á â ã ä å ā ă ą æ ç ć č",
        "ď đ ð è é ê ë ē ė ę ě ğ ì",
        "í î ï ī į ı ľ ł ñ ń ň ò ó",
        "ô õ ö ő ø œ ř ß ś š ş ș ť",
        "ț þ ù ú û ü ū ů ű ý ź ż ž",
    ),
)
_CYRILLIC = KeyPage(
    "абв",
    (
        "ё і ї є ґ ў ђ ј љ њ ћ џ",
        "й ц у к е н г ш щ з х ъ",
        "ф ы в а п р о л д ж э '",
        "я ч с м и т ь б ю , . -",
    ),
)
_ARABIC_ROWS = ("ض ص ث ق ف غ ع ه خ ح ج د", "ش س ي ب ل ا ت ن م ك ط ذ", "ئ ء ؤ ر لا ى ة و ز ظ ، .")
_ARABIC = KeyPage(
    "أبج",
    ("١ ٢ ٣ ٤ ٥ ٦ ٧ ٨ ٩ ٠ أ إ", *_ARABIC_ROWS),
    (
        "۱ ۲ ۳ ۴ ۵ ۶ ۷ ۸ ۹ ۰ آ ٱ",
        "\u064e \u064b \u064f \u064c \u0650 \u064d \u0652 \u0651 ـ ؛ ؟ !",
        "پ چ ژ گ ک ی ڤ ۀ لأ لإ لآ -",
        "ٹ ڈ ڑ ں ھ ہ ے ۓ « » ٪ ۔",
    ),
)
_HIRAGANA_ROWS = (
    "あ か さ た な は ま や ら わ ぁ ゃ",
    "い き し ち に ひ み ゆ り を ぃ ゅ",
    "う く す つ ぬ ふ む よ る ん ぅ ょ",
    "え け せ て ね へ め 、 れ ー ぇ っ",
    "お こ そ と の ほ も 。 ろ \u3099 ぉ \u309a",
)
_KANA = KeyPage(
    "かな",
    _HIRAGANA_ROWS,
    tuple(
        "".join(chr(ord(c) + ord("ア") - ord("あ")) if "ぁ" <= c <= "ゖ" else c for c in row)
        for row in _HIRAGANA_ROWS
    ),
)

KEYBOARD_LAYOUTS = (
    KeyboardLayout((_LATIN, _ACCENTS, _SYMBOLS), ("sr-Latn",)),
    KeyboardLayout((_CYRILLIC, _SYMBOLS), ("ru", "uk", "be", "bg", "sr")),
    KeyboardLayout((_ARABIC, _SYMBOLS), ("ar", "fa", "ur")),
    KeyboardLayout((_KANA, _SYMBOLS), ("ja",)),
)
"""The stock layouts of the on-screen keyboard: Latin, Cyrillic, Arabic and kana."""
