"""A project in the working folder, and its catalogs."""

import logging
import shutil
import subprocess
import textwrap
from pathlib import Path

import pytest
from babel.messages.frontend import CommandLineInterface

HEADER = """msgid ""
msgstr ""
"Content-Type: text/plain; charset={charset}\\n"
"Plural-Forms: {rule}\\n"

"""


@pytest.fixture
def i18n(tussock):
    """Runs `tussock i18n ...`, checks its exit status, and returns what it printed."""

    def i18n(*arguments, status=0):
        result = tussock("i18n", *arguments)
        assert isinstance(result.exception, SystemExit | None), result.exception
        assert result.exit_code == status, result.output
        return result.output

    return i18n


@pytest.fixture
def write(tussock):
    def write(name, text, encoding="utf-8"):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(textwrap.dedent(text).encode(encoding))
        return path

    return write


@pytest.fixture
def catalog(write):
    """Writes a catalog. Its entries start on line 6."""

    def catalog(entries, locale="de", rule="nplurals=2; plural=(n != 1);", charset="UTF-8"):
        text = HEADER.format(charset=charset, rule=rule) + textwrap.dedent(entries).lstrip("\n")
        return write(f"locales/{locale}/LC_MESSAGES/messages.po", text, charset)

    return catalog


@pytest.fixture
def source(write, i18n):
    """Makes this the game's code, and extracts it."""

    def source(code):
        write("game.py", code)
        return i18n("extract")

    return source


@pytest.fixture
def msgfmt():
    """What GNU's compiler makes of a catalog, with all its checks."""
    if not shutil.which("msgfmt"):
        pytest.skip("needs system package: gettext")
    return lambda path: subprocess.check_output(["msgfmt", "--check", "-o", "-", path])


@pytest.fixture
def pybabel(caplog):
    """Runs `pybabel ...`, checks its exit status, and returns the errors that it logged."""

    def pybabel(*arguments, status=0):
        caplog.clear()
        assert (CommandLineInterface().run(["pybabel", "-q", *arguments]) or 0) == status
        return caplog.text

    yield pybabel
    logging.getLogger("babel").handlers.clear()
