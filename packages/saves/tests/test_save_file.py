"""A save is never lost: not to damage, other versions, a failing disk or a killed process."""

import errno
import gc
import itertools
import json
import os
import random
import stat
import subprocess
import sys
import time
import tracemalloc
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import pytest

from tussock.saves import SaveDamagedError, SaveError, SaveFile, SaveTooNewError


@dataclass
class Purse:
    coins: int = 0


@pytest.fixture
def path(tmp_path):
    return tmp_path / "saves" / "one.json"


def files(path):
    return {p.name: p.read_bytes() for p in path.parent.iterdir() if p.suffix != ".lock"}


def written(path, *coins, version=1):
    for each in coins:
        SaveFile(path, Purse, version=version).write(Purse(each))
    return path.read_bytes()


def test_a_dict_is_written_and_read(path):
    SaveFile(path).write({"coins": 3})
    assert SaveFile(path).read() == {"coins": 3}


def test_no_save_gives_the_default_and_makes_nothing(path):
    assert (SaveFile(path).read(), SaveFile(path, Purse).read()) == ({}, Purse())
    assert SaveFile(path).read(None) is None
    assert not SaveFile(path).exists()
    SaveFile(path).delete()
    assert not path.parent.exists()


def test_a_deleted_save_does_not_come_back(path):
    written(path, 1, 2)
    SaveFile(path).delete()
    assert (SaveFile(path).read(), files(path)) == ({}, {})


def test_the_copy_of_a_save_removed_by_hand_is_kept_but_not_used(path):
    first = written(path, 1)
    written(path, 2)
    path.unlink()
    assert SaveFile(path).read() == {}
    new = written(path, 3)
    assert files(path) == {"one.json": new, "one.json.bak": new, "one.json.removed-1": first}


DAMAGE = {
    "truncated": lambda good: good[:-9],
    "empty": lambda good: b"",
    "zeros": lambda good: bytes(len(good)),
    "junk": lambda good: b"\xff\x00\x81 junk",
    "not ours": lambda good: b'{"coins": 9}',
    "not an object": lambda good: b"[]",
    "too deep": lambda good: b"[" * 100_000,
    "no version": lambda good: good.replace(b'"version": 1', b'"version": "1"'),
    "a wrong type": lambda good: good.replace(b'"coins": 2', b'"coins": NaN'),
    "a huge number": lambda good: good.replace(b'"coins": 2', b'"coins": ' + b"9" * 9999),
    "a key twice": lambda good: good.replace(b'"coins": 2', b'"coins": 2, "coins": 5'),
}


@pytest.fixture(params=DAMAGE)
def damage(request, path):
    def apply():
        path.write_bytes(DAMAGE[request.param](path.read_bytes()))
        return path.read_bytes()

    return apply


def test_damage_falls_back_to_the_good_copy_and_is_kept_aside(path, damage):
    written(path, 1, 2)
    damaged, save = damage(), SaveFile(path, Purse)
    assert save.read() == Purse(1)
    assert save.recovery.kept_as.read_bytes() == damaged
    assert save.recovery.kept_as != path
    assert (save.read(), save.recovery) == (Purse(1), None)


def test_a_first_save_has_a_good_copy(path, damage):
    written(path, 2)
    damage()
    assert SaveFile(path, Purse).read() == Purse(2)


def test_damage_with_no_good_copy_is_an_error_until_a_write_keeps_it_aside(path, damage):
    written(path, 2)
    path.with_name("one.json.bak").unlink()
    damaged = damage()
    for _ in range(2):
        with pytest.raises(SaveDamagedError, match=r"one\.json.*no good copy"):
            SaveFile(path, Purse).read(None)
    new = written(path, 3)
    assert files(path) == {"one.json": new, "one.json.bak": new, "one.json.damaged-1": damaged}


def test_a_write_that_never_read_does_not_make_damage_the_good_copy(path, damage):
    good = written(path, 1)
    written(path, 2)
    damaged = damage()
    new = written(path, 3)
    assert files(path) == {"one.json": new, "one.json.bak": good, "one.json.damaged-1": damaged}


def test_each_damaged_file_gets_a_name_of_its_own(path):
    written(path, 1, 2)
    for junk in (b"first", b"second"):
        path.write_bytes(junk)
        SaveFile(path).read()
    path.write_bytes(b"third")
    path.with_name("one.json.bak").write_bytes(b"fourth")
    with pytest.raises(SaveDamagedError):
        SaveFile(path).read()
    written(path, 3, 4)
    kept = [files(path)[f"one.json.damaged-{n}"] for n in (1, 2, 3, 4)]
    assert kept == [b"first", b"second", b"third", b"fourth"]


def test_whole_floats_are_no_damage(path):
    text = written(path, 1, 16).decode().replace(": 16", ": 16.0").replace('n": 1,', 'n": 1.0,')
    path.write_text(text)
    save = SaveFile(path, Purse)
    assert (repr(save.read()), save.recovery) == ("Purse(coins=16)", None)


@pytest.mark.parametrize("act", [lambda save: save.write(Purse(2)), SaveFile.delete])
def test_a_save_that_was_not_seen_is_kept_aside(path, act):
    first, second = SaveFile(path, Purse), SaveFile(path, Purse)
    first.write(Purse(1))
    second.read()
    first.write(Purse(50))
    newer = path.read_bytes()
    for _ in range(3):
        act(second)
    kept = {name: content for name, content in files(path).items() if "conflict" in name}
    assert kept == {"one.json.conflict-1": newer}


def test_a_game_that_is_alone_keeps_nothing_aside(path):
    written(path, 1, 2, 3)
    path.write_bytes(path.read_bytes().replace(b": 3", b": 4"))
    SaveFile(path).read()
    written(path, 5)
    assert set(files(path)) == {"one.json", "one.json.bak"}


def test_two_games_that_save_in_turn_keep_only_the_latest_conflicts(path):
    both = SaveFile(path, Purse), SaveFile(path, Purse)
    for coins in range(30):
        both[coins % 2].write(Purse(coins))
    kept = [SaveFile(each, Purse).read().coins for each in path.parent.glob("*.conflict-*")]
    assert sorted(kept) == list(range(9, 29))


HEAD = '{"format":"tussock-save","format_version":1,"version":1,"data":{"a":'


@pytest.mark.parametrize(
    ("item", "count", "encoding"),
    [("[]", 3_000_000, "utf-8"), ("[[[[[[{}]]]]]]", 400_000, "utf-8"), ('""', 2_100_000, "utf-16")],
)
def test_a_save_of_too_many_values_is_refused_before_it_is_built(tmp_path, item, count, encoding):
    (path := tmp_path / "a.json").write_text(f"{HEAD}[{f'{item},' * count}0]}}}}", encoding)
    tracemalloc.start()
    try:
        with pytest.raises(SaveDamagedError, match="more than 2,000,000 values"):
            SaveFile(path).read()
        assert tracemalloc.get_traced_memory()[1] < 3 * path.stat().st_size
    finally:
        tracemalloc.stop()


def test_commas_and_brackets_in_text_are_not_counted_as_values(path):
    data = {"a": ["\\", '",[{' * 1_000_000, "\\", ",[" * 1_000_000]}
    SaveFile(path).write(data)
    assert SaveFile(path).read() == data


@pytest.mark.parametrize("code", [errno.EACCES, errno.EIO])
def test_a_file_that_cannot_be_read_now_is_not_damaged(path, monkeypatch, code):
    written(path, 1, 2)
    before, real = files(path), Path.open

    def refuse(self, *arguments, **keywords):
        if self == path:
            raise OSError(code, os.strerror(code))
        return real(self, *arguments, **keywords)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", refuse)
        for attempt in (SaveFile(path).read, lambda: SaveFile(path).write({})):
            with pytest.raises(SaveError, match="cannot be read now") as caught:
                attempt()
            assert type(caught.value) is SaveError
    assert files(path) == before


@pytest.mark.parametrize("newer", ["game", "format", "good copy"])
def test_a_newer_save_is_neither_read_nor_overwritten(path, newer):
    written(path, 1, 2, version=1 if newer == "format" else 2)
    if newer == "format":
        path.write_text('{"format": "tussock-save", "format_version": 2}')
    if newer == "good copy":
        path.write_text("junk")
    before = files(path)
    for attempt in (lambda: SaveFile(path).write({}), SaveFile(path).read):
        with pytest.raises(SaveTooNewError, match="Update the game"):
            attempt()
    assert files(path) == before


def test_migrations_run_in_order_and_the_old_file_is_kept(path):
    SaveFile(path).write({"gold": 3})
    old = path.read_bytes()
    steps = {2: lambda d: {"coins": d["coins"] * 10}, 1: lambda d: {"coins": d["gold"] + 1}}
    save = SaveFile(path, Purse, version=3, migrations=steps)
    assert save.read() == Purse(40)
    assert files(path) == {"one.json": old, "one.json.bak": old}
    for coins in (41, 42, 43):
        save.write(Purse(coins))
    assert (save.read(), files(path)["one.json.v1-1"]) == (Purse(43), old)


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ({}, "no migration from version 1 to 2"),
        ({1: lambda data: data["gold"]}, "failed: KeyError"),
        ({1: lambda data: None}, "must return the data"),
        ({1: lambda data: {"coins": "x"}}, "once migrated from version 1. coins"),
    ],
)
def test_a_faulty_migration_loses_nothing(path, steps, message):
    old = written(path, 1, 2)
    before, save = files(path), SaveFile(path, Purse, version=2, migrations=steps)
    with pytest.raises(SaveError, match=message):
        save.read()
    assert files(path) == before
    save.write(Purse())
    assert files(path)["one.json.v1-1"] == old


def test_a_migration_that_would_never_run_is_refused(path):
    with pytest.raises(ValueError, match="from version 2 would never run"):
        SaveFile(path, version=2, migrations={2: dict})


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_a_linked_save_stays_linked(path, tmp_path):
    written(tmp_path / "cloud.json", 1)
    path.parent.mkdir()
    path.symlink_to(tmp_path / "cloud.json")
    written(path, 2)
    assert SaveFile(tmp_path / "cloud.json").read() == {"coins": 2}


class Disk:
    """Counts the calls that change the disk, and fails one of them, or all from it on."""

    def __init__(self, patch, fail_at=None, stays_full=False):
        self.calls, self.fail_at, self.stays_full = [], fail_at, stays_full
        for owner, name in ((os, "open"), (os, "write"), (os, "fsync"), (Path, "replace")):
            patch.setattr(owner, name, self.wrap(name, getattr(owner, name)))

    def wrap(self, name, real):
        def call(*arguments):
            at = len(self.calls)
            folder = name == "fsync" and stat.S_ISDIR(os.fstat(arguments[0]).st_mode)
            self.calls.append("fsync folder" if folder else name)
            if at == self.fail_at or (self.stays_full and at > self.fail_at):
                code = errno.ENOSPC if self.stays_full else errno.EIO
                raise OSError(code, os.strerror(code))
            if name == "write":  # A disk that is filling up takes only a part.
                return real(arguments[0], arguments[1][:100])
            return real(*arguments)

        return call


@pytest.mark.skipif(sys.platform == "win32", reason="a folder cannot be synced there")
def test_content_is_synced_before_its_rename_and_the_folder_after(path, monkeypatch):
    disk = Disk(monkeypatch)
    written(path, 1)
    steps = [name for name, _ in itertools.groupby(disk.calls) if name != "open"]
    assert steps == ["fsync folder", *["write", "fsync", "replace", "fsync folder"] * 2]


@pytest.mark.parametrize("stays_full", [False, True], ids=["one error", "a full disk"])
@pytest.mark.parametrize("start", ["no save", "good", "damaged", "older"])
def test_whichever_step_fails_the_old_save_or_the_new_one_loads(
    tmp_path, monkeypatch, start, stays_full
):
    failed = set()
    for step in itertools.count():
        path = tmp_path / str(step) / "one.json"
        if start != "no save":
            written(path, 1, 1, version=1 if start == "older" else 2)
        if start == "damaged":
            path.write_bytes(b"junk")
        save = SaveFile(path, Purse, version=2, migrations={1: dict})
        with monkeypatch.context() as patch:
            disk = Disk(patch, step, stays_full)
            try:
                save.write(Purse(2))
            except SaveError:
                failed.add(disk.calls[step])
            else:
                assert len(disk.calls) == step, "a failure was not reported"
                break
        assert save.read() in (Purse(0 if start == "no save" else 1), Purse(2))
        assert not list(path.parent.glob("*.tmp"))
        save.write(Purse(3))
        assert save.read() == Purse(3)
        assert (b"junk" in files(path).values()) == (start == "damaged")
    assert failed >= {"open", "write", "fsync", "replace"}
    assert save.read() == Purse(2)


def test_whichever_step_of_a_recovery_fails_the_good_copy_loads(tmp_path, monkeypatch):
    for step in itertools.count():
        path = tmp_path / str(step) / "one.json"
        written(path, 1, 2)
        path.write_bytes(b"junk")
        save = SaveFile(path, Purse)
        with monkeypatch.context() as patch:
            disk = Disk(patch, step, stays_full=True)
            assert save.read() == Purse(1)
        assert save.recovery.kept_as.read_bytes() == b"junk"
        assert save.read() == Purse(1)
        if len(disk.calls) == step:
            break
    assert step > 8


WRITER = """
import itertools, sys
from tussock.saves import SaveFile
save = SaveFile(sys.argv[1])
print(flush=True)
sys.stdin.readline()
for turn in itertools.count(1):
    save.write({"turn": turn, "filler": str(turn % 10) * 200_000})
    print(turn, flush=True)
"""


@pytest.fixture
def writers(path):
    """Starts processes that each write one save over and over, once told to."""
    with ExitStack() as stack:

        def start(count):
            command, pipe = [sys.executable, "-c", WRITER, str(path)], subprocess.PIPE
            started = [subprocess.Popen(command, stdin=pipe, stdout=pipe) for _ in range(count)]
            for process in started:
                stack.enter_context(process)
                stack.callback(process.kill)
            for process in started:
                process.stdout.readline()
            return started

        yield start


def begin(process):
    process.stdin.write(b"\n")
    process.stdin.flush()
    assert process.stdout.readline().strip() == b"1"


def whole_turn(path):
    save = SaveFile(path)
    data = save.read()
    assert save.recovery is None
    assert data["filler"] == str(data["turn"] % 10) * 200_000
    return data["turn"]


def test_a_writer_killed_at_any_moment_leaves_its_last_save_or_the_next(path, writers):
    moments = random.Random(18)
    for process in writers(6):
        begin(process)
        time.sleep(moments.uniform(0, 0.03))
        process.kill()
        last = int([1, *process.stdout.read().split()][-1])
        assert whole_turn(path) in (last, last + 1)
        assert json.loads(files(path).get("one.json.bak", b"1"))
    left = {name for name in files(path) if "conflict" not in name}
    assert left <= {"one.json", "one.json.bak", "one.json.tmp", "one.json.bak.tmp"}


def test_two_processes_writing_one_save_never_corrupt_it(path, writers):
    both = writers(2)
    for process in both:
        begin(process)
    for process in both * 10:
        assert process.stdout.readline()
        whole_turn(path)
        whole_turn(path.with_name("one.json.bak"))
    assert not list(path.parent.glob("*.damaged-*"))


def test_a_version_that_is_no_number_is_named(path):
    path.parent.mkdir()
    path.write_text('{"format": "tussock-save", "format_version": 1, "version": "1", "data": {}}')
    with pytest.raises(SaveDamagedError, match='"version" is not a whole number from 1 up'):
        SaveFile(path).read()


@pytest.mark.parametrize("enabled", [True, False])
def test_the_garbage_collector_is_left_as_it_was_even_after_an_error(path, enabled):
    save = SaveFile(path, Purse)
    try:
        (gc.enable if enabled else gc.disable)()
        save.write(Purse(3))
        assert save.read() == Purse(3)
        with pytest.raises(SaveDamagedError):
            SaveFile(path, list[int]).read()
        assert gc.isenabled() == enabled
    finally:
        gc.enable()
