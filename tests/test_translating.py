"""A reader who follows the pages on translating gets what they promise."""

import ast
import re
import shlex
import subprocess
import sys
from pathlib import Path

from babel.messages.frontend import CommandLineInterface
from click.testing import CliRunner

from tussock.cli import main
from tussock.game import Game
from tussock.testing import Harness
from tussock.tiles import MapNode, load_map

DOCS = Path(__file__).parents[1] / "docs"
PAGE = (DOCS / "languages" / "translating.md").read_text(encoding="utf-8")
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.M | re.S)
GERMAN = Path("locales/de/LC_MESSAGES/messages.po")
MAP = """<map orientation="orthogonal" width="9" height="9" tilewidth="32" tileheight="32">
 <objectgroup>
  <object id="1" width="200" height="30"><text>_(Mind the bees)</text></object>
  <object id="2" y="40" width="200" height="30"><text>B-12</text></object>
 </objectgroup>
</map>"""


def run(command, status=0):
    program, *arguments = shlex.split(command)
    if program == "tussock":
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output
    if program == "pybabel":
        assert not CommandLineInterface().run([program, "-q", *arguments])
        return ""
    assert program == "python"
    result = subprocess.run([sys.executable, *arguments], capture_output=True, text=True)
    assert result.returncode == status, result.stdout
    return result.stdout


def test_the_page_leads_to_a_german_game_and_a_check_that_can_fail(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    printed = ""
    for language, code in BLOCK.findall(PAGE):
        if language == "sh":
            printed += "".join(map(run, code.splitlines()))
        elif language == "text":
            assert re.sub(r"[─\s]+", " ", code) in re.sub(r"[─\s]+", " ", printed)
        elif language == "po":
            header, _, entries = GERMAN.read_text("utf-8").partition("\n\n")
            assert entries == re.sub(r"(?m)^(msgstr\S*) .*", r'\1 ""', code)
            GERMAN.write_text(f"{header}\n\n{code}", "utf-8")
        elif "def create" in code:
            Path("game.py").write_text(code, "utf-8")
        elif "def test_" in code:
            Path("test_game.py").write_text(f"from game import create\n{code}", "utf-8")
    assert "2 passed" in printed
    assert Path("german.png").read_bytes() != Path("pseudo.png").read_bytes()
    game = {"__name__": "game", "__file__": str(tmp_path / "game.py")}
    exec(Path("game.py").read_text("utf-8"), game)
    with Harness(game["create"](), locale="de") as h:
        assert 'reads "{}", "{}" and "{}"'.format(*h.texts()) in PAGE
    GERMAN.write_text(GERMAN.read_text("utf-8").replace("Öffnen", ""), "utf-8")
    run("tussock i18n status game.py --strict", status=1)
    assert "MissingMessageError" in run("python -m pytest", status=1)


def test_the_babel_page_leads_from_a_new_project_to_a_polish_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("tussock new my_game --template topdown")
    monkeypatch.chdir("my_game/src/my_game")
    for language, code in BLOCK.findall((DOCS / "how-to" / "babel.md").read_text("utf-8")):
        if language == "ini":
            assert code in Path("babel.cfg").read_text("utf-8")
            continue
        for command in code.splitlines():
            run(command)
        if "init" in code:
            run("tussock i18n status --strict", status=1)
            polish = Path("locales/pl/LC_MESSAGES/messages.po")
            empty = r'msgid "(.+)"\nmsgstr ""'
            text = re.sub(empty, r'msgid "\1"\nmsgstr "ż\1"', polish.read_text("utf-8"))
            polish.write_text(text, "utf-8")
    polish.unlink()
    monkeypatch.chdir("..")
    play = (
        "from my_game.app import create; from tussock.testing import Harness; "
        "h = Harness(create(), locale='pl'); h.keys('Escape'); print(ascii(h.texts()))"
    )
    texts = ast.literal_eval(run(f'python -c "{play}"'))
    assert {"żEsc", "żVolume", "żLanguage", "żResume"} <= set(texts)
    assert {text for text in texts if not text.startswith("ż")} <= {"100%", "Polski", "‹", "›"}


def test_a_marked_text_object_follows_the_language(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("level.tmx").write_text(MAP)
    run("tussock i18n extract")
    run("tussock i18n init de")
    GERMAN.write_text(GERMAN.read_text().removesuffix('""\n') + '"Vorsicht, Bienen"\n')
    game = Game(MapNode(load_map("level.tmx")), catalogs=tmp_path / "locales")
    with Harness(game) as h:
        assert h.texts() == ["Mind the bees", "B-12"]
        game.locale = "de"
        assert h.texts() == ["Vorsicht, Bienen", "B-12"]


def test_a_justified_text_object_keeps_right_to_left_words_in_order(tmp_path):
    words = "احذر من النحل في هذا المرج الأخضر الكبير قبل أن تغيب الشمس"
    text = f'<text wrap="1" halign="justify">{words}'
    (tmp_path / "level.tmx").write_text(MAP.replace("<text>_(Mind the bees)", text), "utf-8")
    with Harness(Game(MapNode(load_map(tmp_path / "level.tmx")))) as h:
        first, second, third, *_ = h.render().texts
    assert [each.text for each in (first, second, third)] == words.split()[:3]
    assert first.bounds.x > second.bounds.x > third.bounds.x
