"""The game's folders, and the slots in them."""

import re
import subprocess
import sys
from datetime import UTC, datetime

import pytest

from tussock.data import TussockError
from tussock.saves import SaveFile, Saves, Storage


@pytest.fixture
def saves(tmp_path):
    storage = Storage("My Game")
    storage.open(tmp_path)
    return Saves(storage)


def test_slots_are_listed_latest_first_and_deleted(saves):
    assert saves.slots() == []
    began = datetime.now(UTC)
    for name in ("a", "c", "b", "b"):
        saves.slot(name, version=2).write({})
    path = saves.slot("c").path
    path.write_text(re.sub(r'"\d{4}-', '"2001-', path.read_text()))
    saves.delete("a")
    latest, oldest = saves.slots()
    assert (latest.name, latest.version, oldest.name, oldest.saved_at.year) == ("b", 2, "c", 2001)
    assert began <= latest.saved_at <= datetime.now(UTC)


def test_a_damaged_slot_is_listed_and_a_stray_file_is_not(saves):
    saves.slot("one").write({})
    saves.slot("one").path.write_text("junk")
    (saves.folder / "one - Copy.json").write_text("{}")
    assert [(slot.name, slot.version) for slot in saves.slots()] == [("one", None)]


def test_every_name_has_a_file_of_its_own_inside_the_folder(saves, tmp_path):
    names = ["one", "One", "one.json", "one.json.bak", "one.", "one ", "..", "../up", "a/b", "a\\b"]
    names += ["C:x", "con", "NUL", "com1", "aux.txt", "%63on", "é", "e\u0301", "\0", "🐝" * 18]
    for _ in range(2):
        for name in names:
            saves.slot(name).write({"name": name})
    assert [saves.slot(name).read()["name"] for name in names] == names
    assert sorted(slot.name for slot in saves.slots()) == sorted(names)
    assert {path.parent for path in tmp_path.rglob("*") if path.is_file()} == {saves.folder}
    stems = {saves.slot(name).path.stem for name in names}
    assert all(re.fullmatch(r"[a-z0-9_%-]+", stem) for stem in stems)
    assert not stems & {"con", "nul", "com1", "aux"}


LONG_NAMES = ["勇" * 22, "勇" * 21 + "者", "🐝" * 18, "x" * 216, "Я" * 216]


def test_every_file_of_a_long_name_fits_a_path_of_windows(saves):
    for name in LONG_NAMES:
        saves.slot(name).write({"name": name})
        saves.slot(name).path.write_text("junk")
    assert sorted(slot.name for slot in saves.slots()) == sorted(LONG_NAMES)
    assert [saves.slot(name).read()["name"] for name in LONG_NAMES] == LONG_NAMES
    saves.slot("x" * 80).write({})
    folder = rf"C:\Users\{'u' * 20}\AppData\Roaming\{'n' * 60}\saves"
    for path in saves.folder.iterdir():
        assert len(rf"{folder}\{path.name}.conflict-999.tmp") < 260


def test_a_long_name_whose_files_no_longer_hold_it_can_still_be_deleted(saves):
    saves.slot(LONG_NAMES[0]).write({})
    for path in saves.folder.iterdir():
        path.write_text("junk")
    [slot] = saves.slots()
    saves.delete(slot.name)
    assert saves.slots() == []


def test_a_save_whose_file_spells_a_long_name_is_found_listed_and_stays_there(saves):
    SaveFile(path := saves.folder / f"{'%e5%8b%87' * 22}.json").write({"coins": 3})
    save = saves.slot("勇" * 22)
    save.write({"coins": save.read()["coins"] + 1})
    assert [slot.name for slot in saves.slots()] == ["勇" * 22]
    assert SaveFile(path).read() == {"coins": 4}


def test_a_slot_keeps_what_another_game_saved_and_none_of_its_own(saves, tmp_path):
    (storage := Storage("My Game")).open(tmp_path)
    other, held = Saves(storage), saves.slot("one")
    held.write({"level": 1})
    saves.slot("one").write({"level": 2})
    stale = other.slot("one").read()
    held.write({"level": 50})
    for _ in range(2):
        other.slot("one").write(stale)
    assert [SaveFile(each).read() for each in saves.folder.glob("*.conflict-*")] == [{"level": 50}]


@pytest.mark.parametrize("name", ["", "x" * 300])
def test_an_empty_or_endless_slot_name_is_refused(saves, name):
    with pytest.raises(ValueError, match="empty or too long"):
        saves.slot(name)


@pytest.mark.parametrize("name", ["", "..", "a/b", "Bee: The Game", "nul", "Bee."])
def test_a_game_name_that_is_no_folder_name_is_refused(name):
    with pytest.raises(ValueError, match="cannot name a folder"):
        Storage(name)


def test_the_folders_need_a_name_and_a_started_game(tmp_path):
    with pytest.raises(TussockError, match="needs a name"):
        Saves(Storage(None)).slots()
    storage = Storage("My Game")
    early = Saves(storage).slot("one")
    with pytest.raises(TussockError, match="on_start"):
        early.read()
    storage.open(tmp_path)
    assert early.path == tmp_path / "My Game" / "data" / "saves" / "one.json"


def test_tussock_home_moves_both_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("TUSSOCK_HOME", str(tmp_path))
    storage = Storage("Bee")
    storage.open()
    assert (storage.data, storage.settings) == (tmp_path / "Bee/data", tmp_path / "Bee/settings")
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform != "linux", reason="XDG folders")
def test_the_folders_are_the_systems_own_by_default(tmp_path, monkeypatch):
    monkeypatch.delenv("TUSSOCK_HOME", raising=False)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "etc"))
    storage = Storage("Bee")
    storage.open()
    assert (storage.data, storage.settings) == (tmp_path / "share/Bee", tmp_path / "etc/Bee")


def test_saves_need_no_heavy_library():
    probe = "import sys, tussock.saves; print(*{name.partition('.')[0] for name in sys.modules})"
    loaded = subprocess.run([sys.executable, "-c", probe], capture_output=True, check=True)
    assert b"tussock" in loaded.stdout.split()
    assert {b"numpy", b"PIL", b"babel"}.isdisjoint(loaded.stdout.split())
