"""Each demo's messages.pot has the messages that its source has now."""

import subprocess
import sys
from pathlib import Path

import pytest

from tussock.i18n import read_catalog

TEMPLATES = sorted((Path(__file__).parents[2] / "apps").glob("*/src/*/locales/messages.pot"))


def messages(path):
    return {(each.context, each.id) for each in read_catalog(path)}


@pytest.mark.parametrize("template", TEMPLATES, ids=lambda path: path.parents[1].name)
def test_extracting_again_finds_the_same_messages(template, tmp_path):
    command = [sys.executable, "-c", "from tussock.cli import main; main()", "i18n", "extract"]
    subprocess.run([*command, "-C", template.parents[1], "--locales", tmp_path], check=True)
    assert messages(tmp_path / "messages.pot") == messages(template)
