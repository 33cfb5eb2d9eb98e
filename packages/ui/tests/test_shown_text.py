"""`shown_text` keeps up with the words that the toolkit declares."""

import re
from pathlib import Path

import tussock.ui
from tussock.i18n import read_catalog
from tussock.ui.backend import shown_text


def test_each_word_of_the_toolkit_belongs_to_some_exported_name():
    template = read_catalog(Path(tussock.ui.__file__).with_name("locales") / "messages.pot")
    words = {m.id for m in template if re.search(r"\w", re.sub("{.*?}", "", m.id))}
    assert {text.message for name in tussock.ui.__all__ for text in shown_text(name, None)} == words
