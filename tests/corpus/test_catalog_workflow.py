"""`update`, `compile` and `status` on real games' catalogs, judged by GNU's tools."""

import gettext
import io
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from tussock.i18n.workflow import (
    Extraction,
    Project,
    check_catalogs,
    compile_catalogs,
    update_catalogs,
)

CORPUS = Path(os.environ.get("TUSSOCK_CORPUS", "")) / "po"
NAMES = ["gnome-chess.ja.po", "kpat.ar.po", "pysolfc.ru.po", "supertuxkart.pl.po"]

pytestmark = [
    pytest.mark.skipif(not os.environ.get("TUSSOCK_CORPUS"), reason="TUSSOCK_CORPUS is not set"),
    pytest.mark.skipif(not shutil.which("msgfmt"), reason="needs system package: gettext"),
    pytest.mark.parametrize("name", NAMES),
]


def gnu(*command):
    return subprocess.run(command, check=True, capture_output=True).stdout


def blocks(path):
    """The header and each entry, as GNU's parser reads them and prints them unwrapped."""
    text = gnu("msgcat", "--no-wrap", path).decode()
    # It takes the CR of a CRLF for a part of a comment.
    return re.sub(r"(?m)^# $", "#", text.replace("\r\n", "\n")).strip().split("\n\n")


def translators_work(path):
    """Each translated or commented entry, obsolete or not, less what comes from the source."""
    work = []
    for block in blocks(path):
        lines = [re.sub(r"^#~ ", "", line) for line in block.split("\n")]
        text = "\n".join(line for line in lines if not re.match(r"#([.:|]|~\|)", line))
        if re.search(r'^#( |$)|^msgstr\S* ("[^"]|""\n")', text, re.M):
            work.append(text)
    return sorted(work)


@pytest.fixture
def project(name, tmp_path):
    """Its template holds the messages that the catalog has now."""
    project = Project(tmp_path, tmp_path / "locales")
    path = project.catalog(name.split(".")[1])
    path.parent.mkdir(parents=True)
    shutil.copyfile(CORPUS / name, path)
    project.template.write_bytes(gnu("msgattrib", "--no-obsolete", path))
    return project


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "GB18030"])
def test_nothing_is_lost_as_messages_leave_and_return(project, name, encoding):
    (path,) = project.catalogs().values()
    header, *entries = blocks(project.template)
    work = translators_work(path)
    assert len(work) > 150
    if encoding != "utf-8":
        text = path.read_text("utf-8").replace("\n", "\r\n")
        if encoding == "GB18030":
            text = text.replace("charset=UTF-8", "charset=GB18030")
        path.write_bytes(text.encode(encoding))
    for kept in (entries, entries[::2], [], entries[1::3][::-1], entries):
        # With no translations in it, the template cannot put back what an update has dropped.
        bare = [re.sub(r'(?m)^(msgstr\S*) .*(\n".*)*', r'\1 ""', each) for each in kept]
        bare = [re.sub(r"(?m)^#(?![.:]).*\n", "", each) for each in bare]
        project.template.write_text("\n\n".join([header, *bare]) + "\n", "utf-8")
        update_catalogs(project)
        assert update_catalogs(project) == {path: False}
        copy = path.with_name("copy.po")
        copy.write_bytes(gnu("msgconv", "--to-code=UTF-8", path))
        assert set(work) <= set(translators_work(copy))
    assert translators_work(copy) == work


def test_an_update_with_nothing_new_changes_nothing_that_gnu_sees(project, name):
    update_catalogs(project)
    (path,) = project.catalogs().values()
    has_text = re.compile(r'^(?!#~).*msgid|msgstr\S* ("[^"]|""\n)', re.M)
    assert blocks(path) == [each for each in blocks(CORPUS / name) if has_text.search(each)]


def test_the_standard_gettext_reads_our_mo_as_it_reads_msgfmts(project, name):
    (compiled,) = compile_catalogs(project)
    ours, theirs = (
        gettext.GNUTranslations(io.BytesIO(data))
        for data in (compiled.read_bytes(), gnu("msgfmt", "-o", "-", CORPUS / name))
    )
    assert len(ours._catalog) > 150
    assert ours._catalog == theirs._catalog
    assert list(map(ours.plural, range(200))) == list(map(theirs.plural, range(200)))


@pytest.mark.parametrize("slip", [("", ""), (r"%\(?\w", "x"), (r'(\\n)?"$', r'\\n"'), ("%", "% ")])
def test_status_rejects_the_entries_that_msgfmt_or_pybabel_does(project, slip):
    (path,) = project.catalogs().values()
    header, *entries = blocks(path)
    # The flags of other programming languages are never in a Python game's catalog.
    entries = [re.sub(r"\b(c|kde|kde-kuit|qt)-format", "python-format", each) for each in entries]
    parts = (each.partition("\nmsgstr") for each in entries)
    entries = [head + start + re.sub(*slip, rest, count=1) for head, start, rest in parts]
    text = "\n\n".join([header, *entries]) + "\n"
    path.write_text(text, "utf-8")

    def numbers(lines):
        return {text.split("\n")[:line].count("") for line in lines}

    result = subprocess.run(["msgfmt", "--check-format", "-o", "-", path], capture_output=True)
    rejected = numbers(map(int, re.findall(rb"\.po:(\d+): ", result.stderr)))
    rejected |= numbers(each.lineno for each, _ in read_po(io.StringIO(text)).check())
    status = check_catalogs(project, Extraction(), lambda *_: set())
    assert numbers(each.line for each in status.all_findings if each.kind == "format") == rejected
    assert len(rejected) > 100 or r"\\n" not in slip[1]
