"""Real games' catalogs against GNU msgfmt and the standard library's gettext."""

import gettext
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from tussock.i18n import Catalogs

CORPUS = os.environ.get("TUSSOCK_CORPUS")
pytestmark = [
    pytest.mark.skipif(not CORPUS, reason="TUSSOCK_CORPUS is not set"),
    pytest.mark.skipif(
        bool(CORPUS) and not shutil.which("msgfmt"), reason="needs system package: gettext"
    ),
]

FILES = sorted(Path(CORPUS, "po").glob("*.po")) if CORPUS else []
COUNTS = (*range(1125), 10_000, 10**6, 10**6 + 1, 2**31)
LEGACY_CHARSETS = {"ar": "CP1256", "ja": "SHIFT_JIS", "pl": "ISO-8859-2", "ru": "CP1251"}


def locale_of(path):
    return path.suffixes[0][1:]


def in_legacy_charset(path):
    """A character that the charset lacks becomes a question mark, for msgfmt as for us."""
    charset = LEGACY_CHARSETS.get(locale_of(path), "GB18030")
    text = path.read_text("utf-8").replace("charset=UTF-8", f"charset={charset}")
    return text.encode(charset, "replace")


def answers(translator, messages):
    for message in messages:
        context, singular = message.context, message.id[0] if message.pluralizable else message.id
        yield translator.gettext(singular)
        if context is not None:
            yield translator.pgettext(context, singular)
        for n in COUNTS if message.pluralizable else ():
            if context is None:
                yield translator.ngettext(*message.id, n)
            else:
                yield translator.npgettext(context, *message.id, n)


@pytest.mark.parametrize("variant", ["as it is", "BOM", "CRLF", "legacy charset", "compiled"])
@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_every_entry_gives_what_gnu_gettext_gives(path, variant, tmp_path):
    po, mo = tmp_path / "messages.po", tmp_path / "messages.mo"
    data = in_legacy_charset(path) if variant == "legacy charset" else path.read_bytes()
    po.write_bytes(data)
    subprocess.run(["msgfmt", "-o", mo, po], check=True, capture_output=True)
    with mo.open("rb") as compiled, path.open("rb") as original:
        reference, catalog = gettext.GNUTranslations(compiled), read_po(original)
    if variant == "BOM":
        po.write_bytes(b"\xef\xbb\xbf" + data)
    elif variant == "CRLF":
        po.write_bytes(data.replace(b"\n", b"\r\n"))
    locale = locale_of(path)
    ours = Catalogs({locale: mo if variant == "compiled" else po}).translator(locale)
    messages = [each for each in (*catalog, *catalog.obsolete.values()) if each.id]

    # Early releases of Python 3.11 do not find a plural entry by its singular alone, as GNU does.
    entries = reference._catalog
    first = reference.plural(1)
    entries |= {key[0]: text for key, text in entries.items() if key[1:] == (first,)}

    expected = list(answers(reference, messages))
    found = list(answers(ours, messages))
    assert [pair for pair in zip(found, expected, strict=True) if pair[0] != pair[1]][:5] == []
    assert expected != list(answers(gettext.NullTranslations(), messages))
