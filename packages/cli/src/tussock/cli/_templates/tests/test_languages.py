from pathlib import Path

import pytest
from tussock.cli import main

from my_game import app


def test_every_language_has_every_message():
    with pytest.raises(SystemExit) as ended:
        main(["i18n", "status", "--strict", "-C", str(Path(app.__file__).parent)])
    assert ended.value.code == 0, "The captured output lists what is missing."


@pytest.mark.parametrize("locale", app.create().translator.catalogs.locales)
def test_the_first_screen_fits_in_every_language(harness, locale):
    h = harness(app.create(), locale=locale)
    assert h.texts()
    assert h.overflows() == []
