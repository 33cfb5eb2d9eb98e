import pytest

from tussock.i18n import Catalogs


@pytest.fixture
def catalogs_of(tmp_path):
    """Writes each locale's entries under a header, which takes up lines 1 to 5."""

    def write(bodies, plural_forms="", **options):
        for locale, body in bodies.items():
            path = tmp_path / locale / "LC_MESSAGES" / "messages.po"
            path.parent.mkdir(parents=True, exist_ok=True)
            header = (
                'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=UTF-8\\n"\n'
                f'"Plural-Forms: {plural_forms}\\n"\n\n'
            )
            path.write_text(header + body, encoding="utf-8")
        return Catalogs.load(tmp_path, **options)

    return write
