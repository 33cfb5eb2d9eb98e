import os
import stat
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tussock.data import write_atomically

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links, pipes and permissions")


@pytest.mark.parametrize("step", ["write", "fsync", "replace"])
def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch, step):
    def fail(*arguments):
        raise OSError("No space left")

    (path := tmp_path / "a").write_bytes(b"old")
    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):  # noqa: PT012
        patch.setattr(os, step, fail)
        write_atomically(path, b"new")
    assert [(each, each.read_bytes()) for each in tmp_path.iterdir()] == [(path, b"old")]


def test_writers_that_race_leave_one_whole_file(tmp_path):
    path, contents = tmp_path / ("n" * 100), [bytes([n]) * 100_000 for n in range(8)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda content: write_atomically(path, content), contents))
    assert path.read_bytes() in contents
    assert list(tmp_path.iterdir()) == [path]


@posix
def test_a_link_stays_a_link_and_its_file_keeps_its_permissions(tmp_path):
    write_atomically(real := tmp_path / "real", b"old", mode=0o640)
    (link := tmp_path / "link").symlink_to(real)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert (real.read_bytes(), stat.S_IMODE(real.stat().st_mode)) == (b"new", 0o640)


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor(1) as pool:
        received = pool.submit(pipe.read_bytes)
        write_atomically(pipe, b"picture")
    assert (received.result(), pipe.is_fifo()) == (b"picture", True)
