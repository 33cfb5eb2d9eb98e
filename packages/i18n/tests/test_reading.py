import codecs
import io
import pickle

import pytest
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import write_po
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tussock.i18n import CatalogError, Catalogs, read_catalog

QUICK = settings(
    derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
HEADER = 'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset={}\\n"\n\n'
SEEDS = 'msgid "{n} seed"\nmsgid_plural "{n} seeds"\nmsgstr[0] "{n} A"\nmsgstr[1] "{n} B"\n'
FULL = r"""# The header's comment.
msgid ""
msgstr ""
"Language: de\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"

# A translator's note.
#. A programmer's note.
#: game.py:3 maps/a.tmx
#, fuzzy
#| msgid "Begin "
#| "now"
msgid "Start"
msgstr "Los"

msgctxt "door"
msgid "Open"
msgstr "Offen"

msgid "{n} seed"
msgid_plural "{n} seeds"
msgstr[0] "{n} Körnchen"
msgstr[1] "{n} Körner"

#~| msgid "Older"
#~ msgid "Old"
#~ msgstr "Alt"
"""


@pytest.fixture
def file(tmp_path):
    def write(data, name="messages.po"):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return tmp_path / name

    return write


def compiled(catalog):
    out = io.BytesIO()
    write_mo(out, catalog)
    return out.getvalue()


def test_everything_that_a_translator_wrote_is_kept(file):
    catalog = read_catalog(file(FULL))
    start = catalog["Start"]
    assert (start.string, start.fuzzy, start.lineno) == ("Los", True, 14)
    assert start.user_comments == ["A translator's note."]
    assert start.auto_comments == ["A programmer's note."]
    assert start.locations == [("game.py", 3), ("maps/a.tmx", None)]
    assert start.previous_id == ["Begin now"]
    assert catalog.get("Open", "door").string == "Offen"
    assert catalog.obsolete["Old"].string == "Alt"
    assert (catalog.header_comment, str(catalog.locale)) == ("# The header's comment.", "de")


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("declared", "codec", "word"),
    [
        ("UTF-8", "utf-8-sig", "Größe"),
        ("ISO-8859-1", "utf-8-sig", "Größe"),
        ("UTF-8", "utf-16", "Größe"),
        ("CHARSET", "utf-8", "a\u2028b\x85c"),
        ("ISO-8859-1", "latin-1", "Größe"),
        ("KOI8-R", "koi8-r", "Размер"),
        ("Shift_JIS", "shift_jis", "表"),  # Its second byte is a backslash.
    ],
)
@pytest.mark.parametrize("comment", [False, True])
def test_a_catalog_reads_the_same_however_it_was_saved(
    file, newline, declared, codec, word, comment
):
    text = f"# {word}\n" * comment + HEADER.format(declared) + f'msgid "Size"\nmsgstr "{word}"\n'
    catalog = read_catalog(file(text.replace("\n", newline).encode(codec)))
    assert [(each.id, each.string) for each in catalog][1:] == [("Size", word)]


def test_the_charset_is_found_where_the_header_is_wrapped_and_not_in_a_comment(file):
    text = (
        '# Content-Type: text/plain; charset=ascii\nmsgid ""\nmsgstr "Content-Type: text/plain; "\n'
        '"char"\n"set=ISO-8859-1\\n"\n\nmsgid "a"\nmsgstr "é"\n'
    )
    assert read_catalog(file(text.encode("latin-1")))["a"].string == "é"


def test_strings_are_read_as_c_reads_them(file):
    catalog = read_catalog(file('msgid"a" "b"\nmsgstr\t"\\303\\251\\x41\\t\\"\\\\n" # note\n'))
    assert catalog["ab"].string == 'éA\t"\\n'


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ('msgid "a"\nmsgstr "b\n', 6, "closing quote"),
        ('msgid "a"\nmsgstr "b\\"\n', 6, "closing quote"),
        ('msgid "a"\nmsgstr "say "b" now"\n', 6, "outside the quotes"),
        ('msgid "a"\nmsgstr "C:\\games"\n', 6, "not an escape"),
        ('msgid "a"\nmsgtsr "b"\n', 6, "msgtsr"),
        ('msgid "a"\n\nmsgid "b"\nmsgstr ""\n', 7, "Expected msgstr"),
        ('msgid "a"\n', 5, "ends where msgstr"),
        ('msgid "a"\nmsgstr[0] "b"\n', 6, "Expected msgstr or msgid_plural"),
        ('msgid "a"\nmsgid_plural "b"\nmsgstr[1] "c"\n', 7, "Expected msgstr[0]"),
        ('msgid "a"\nmsgstr "b"\n\nmsgid "a"\nmsgstr "c"\n', 8, "already on line 5"),
        ('msgid "a"\n#~ msgstr "b"\n', 6, "#~"),
        ('<<<<<<< HEAD\nmsgid "a"\nmsgstr "b"\n', 5, "<<<<<<<"),
        ('msgid "a"\nmsgstr "\udcff"\n', 6, "not UTF-8 text"),
    ],
)
def test_a_broken_catalog_is_named_with_its_line(file, body, line, words):
    path = file((HEADER.format("UTF-8") + body).encode(errors="surrogateescape"))
    with pytest.raises(CatalogError) as caught:
        read_catalog(path)
    assert str(caught.value).startswith(f"{path}, line {line}: ")
    assert words in str(caught.value)
    assert pickle.loads(pickle.dumps(caught.value)).line == line


@pytest.mark.parametrize("charset", ["klingon", "zlib", "undefined"])
def test_a_charset_that_is_none_is_refused(file, charset):
    with pytest.raises(CatalogError, match=f"line 3: The charset {charset} is unknown"):
        read_catalog(file(HEADER.format(charset)))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CatalogError, match=r"gone\.po: It cannot be read"):
        read_catalog(tmp_path / "gone.po")


@pytest.mark.parametrize(
    "field",
    [
        "PO-Revision-Date: 2024-05-01",
        "POT-Creation-Date: last week",
        "Language: ",
        "Language: Russian (RU)",
        "Language: tlh",
        "Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;",
    ],
)
def test_a_careless_header_leaves_the_locales_own_plural_rule(file, field):
    assert read_catalog(file(f'msgid ""\nmsgstr "{field}\\n"\n'), "ar").num_plurals == 6


def test_two_forms_are_enough_where_only_millions_take_a_third(catalogs_of):
    tr = catalogs_of({"pt_BR": SEEDS}).translator("pt-BR", on_missing="raise")
    said = [tr.ngettext("{n} seed", "{n} seeds", n) for n in (0, 1, 2, 10**6)]
    assert said == ["0 A", "1 A", "2 B", "1.000.000 B"]


@pytest.mark.parametrize(
    "header",
    [
        "nplurals=2; plural=open(n);",
        "nplurals=2; plural=n.real;",
        "nplurals=2; plural=9**9**9;",
        "nplurals=2; plural=1/(n-7);",
        "nplurals=2; plural=n;",
        "nplurals=2; plural=0-1;",
        f"nplurals=2; plural={'(' * 400}n{')' * 400};",
        f"nplurals=2; plural={'n*' * 900}0;",
        "nplurals=999999999; plural=0;",
        "nplurals=0; plural=0;",
        "nplurals=2;",
    ],
    ids=lambda header: header[:32],
)
def test_a_plural_rule_that_is_not_plain_arithmetic_in_range_is_refused(catalogs_of, header):
    with pytest.raises(CatalogError, match=r"messages\.po, line 4: Plural-Forms is refused"):
        catalogs_of({"de": SEEDS}, header).translator("de", on_missing="raise")


def test_a_rule_that_fails_only_for_a_rare_count_falls_back(catalogs_of):
    tr = catalogs_of({"de": SEEDS}, "nplurals=2; plural=n>2000 && n<3000 ? 1/0 : 0;").translator(
        "de"
    )
    assert tr.ngettext("{n} seed", "{n} seeds", 2500) == "2,500 seeds"


def test_a_compiled_catalog_says_the_same(file):
    path = file(compiled(read_catalog(file(FULL))), "messages.mo")
    tr = Catalogs({"de": path}).translator("de")
    assert (tr.gettext("Start"), tr.pgettext("door", "Open")) == ("Start", "Offen")
    assert tr.ngettext("{n} seed", "{n} seeds", 2) == "2 Körner"


def test_a_cut_compiled_catalog_is_named(file):
    whole = compiled(read_catalog(file(FULL)))
    for length in range(0, len(whole), 7):
        with pytest.raises(CatalogError, match=r"messages\.mo: It is not a \.mo file"):
            read_catalog(file(whole[:length], "messages.mo"))


@QUICK
@given(st.dictionaries(st.text(min_size=1), st.text(), max_size=4))
def test_whatever_babel_writes_is_read_back(file, messages):
    catalog, out = Catalog("de"), io.BytesIO()
    for message, translation in messages.items():
        catalog.add(message, translation)
    write_po(out, catalog)
    read = read_catalog(file(codecs.BOM_UTF8 + out.getvalue()))
    assert {each.id: each.string for each in read if each.id} == messages


@QUICK
@given(st.data(), st.sampled_from([".po", ".mo"]))
def test_a_damaged_catalog_reads_or_is_a_catalog_error(file, data, suffix):
    whole = FULL.encode() if suffix == ".po" else compiled(read_catalog(file(FULL)))
    at = data.draw(st.integers(0, len(whole)))
    damaged = whole[:at] + data.draw(st.binary(max_size=3)) + whole[at + 2 :]
    path = file(damaged, f"damaged{suffix}")
    try:
        outcome = Catalogs({"de": path}).translator("de").gettext("Absent")
    except CatalogError as error:
        outcome = error.path
    assert outcome in ("Absent", path)
