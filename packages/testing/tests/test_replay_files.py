"""A replay's file is data, and what is not a good one is refused with a reason."""

import json
import lzma
import tracemalloc
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.game import Game, Replay, ReplayError, SaveFile
from tussock.scenegraph import Node2D, Screen
from tussock.testing import Harness
from tussock.values import TussockError

FIXTURE = Path(__file__).with_name("format-1.replay")
SECOND = FIXTURE.with_name("format-2.replay")
FIRST_LINE, _, PACKED = FIXTURE.read_bytes().partition(b"\n")
HEADER, _, REST = lzma.decompress(PACKED).partition(b"\n")


class Board(Screen):
    def view(self):
        return {"tags": {"a", "b"}, "typed": self.system(Game).typed}


def create():
    """The game of the fixture. Neither may change."""
    game = Game(Board(), name="Fixture", width=64, height=48)
    game.typed, hero = [], game.root.add_node(Node2D())
    game.on.start(lambda: game.typed.append(game.saves.slot("one").read()))
    game.on.text_entered(lambda text: game.typed.append(text + game.clipboard))

    @game.on.update
    def walk(dt):
        hero.x += game.is_down("Right") + game.axis("Pad.LeftX")
        hero.y = game.mouse_position.y + game.random.getrandbits(4)

    return game


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    path = tmp_path_factory.mktemp("replays") / "run.replay"

    def load(content=None, *, header=HEADER, rest=REST):
        packed = lzma.compress(header + b"\n" + rest, preset=0)
        path.write_bytes(FIRST_LINE + b"\n" + packed if content is None else content)
        return Replay.load(path)

    return load


def test_a_file_of_the_first_format_always_opens_and_plays():
    replay = Replay.load(FIXTURE)
    assert (replay.name, replay.seed, replay.ticks, replay.crash) == ("Fixture", 5, 14, None)
    with Harness.replay(create, replay) as h:
        assert h.game.typed == [{"coins": 3}, "é pasted"]
        assert h.game.root.children[0].x == 11.0


def create_second():
    """The game of the second fixture, which reads a clock and saves at paths of its own."""
    game, save = create(), SaveFile("~/.fixture/own.json")
    game.typed.append(save.read())
    game.on.start(lambda: game.typed.extend([save.read(), SaveFile("absent.json").exists()]))
    game.on.update(lambda dt: game.typed.append(game.uptime))
    return game


def test_a_file_of_the_second_format_always_opens_and_plays():
    with Harness.replay(create_second, SECOND) as h:
        own = {"gems": 2}
        assert h.game.typed == [own, {"coins": 3}, own, False, 1 / 60, 2 / 60]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not a replay"),
        (b"\x80\x04cos\nsystem\n", "not a replay"),
        (b"tussock-replay 3\nanything", "format 3.*Update Tussock"),
        (FIXTURE.read_bytes().replace(b"\n", b"\r\n"), "send it as binary"),
        (FIXTURE.read_bytes()[:-20], "ends too soon"),
    ],
    ids=["empty", "pickle", "newer", "crlf", "cut"],
)
def test_what_is_no_replay_is_refused_by_name(load, content, message):
    with pytest.raises(ReplayError, match=rf"run\.replay: .*{message}"):
        load(content)


def test_a_missing_file_and_a_place_that_cannot_be_written_are_named(tmp_path):
    with pytest.raises(ReplayError, match="cannot be read"):
        Replay.load(tmp_path / "none.replay")
    (tmp_path / "file").touch()
    with pytest.raises(ReplayError, match="cannot be written"):
        Replay.load(FIXTURE).save(tmp_path / "file" / "run.replay")


def test_a_file_past_the_limits_of_size_is_refused(load):
    header = json.loads(HEADER)
    header["sizes"]["steps"] = (64 << 20) + 1
    with pytest.raises(ReplayError, match="too many steps"):
        load(header=json.dumps(header).encode())


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        (lambda: [HEADER, REST + bytes(60 << 20)], "longer than its header says"),
        (lambda: [b"[" + b"[]," * 2_500_000 + b"0]", b""], "header is too large"),
    ],
)
def test_a_file_past_the_limits_is_refused_in_little_memory(load, parts, message):
    content = FIRST_LINE + b"\n" + lzma.compress(b"\n".join(parts()), preset=0)
    tracemalloc.start()
    try:
        with pytest.raises(ReplayError, match=message):
            load(content)
        assert tracemalloc.get_traced_memory()[1] < 30 << 20
    finally:
        tracemalloc.stop()


def test_bombs_are_refused(load):
    with pytest.raises(ReplayError, match="longer than its header says"):
        load(rest=REST + bytes(20 << 20))
    with pytest.raises(ReplayError, match="header is too large"):
        load(header=bytes(9 << 20))
    with pytest.raises(ReplayError, match="damaged"):
        load(header=b"[" * 100_000)


@pytest.mark.parametrize(
    "name",
    [
        "../x",
        "data/../../x",
        "/tmp/x",
        "data//x",
        "data/..\\\\x",
        "data/C:x",
        "data/nul",
        "data",
        "x/y",
    ],
)
def test_a_save_cannot_be_named_out_of_its_folder(load, name):
    with pytest.raises(ReplayError, match="outside the game's folders"):
        load(header=HEADER.replace(b"data/saves/one.json", name.encode()))


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from places(each, (*path, key))


ODD = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


@settings(max_examples=100, deadline=None)
@given(st.sampled_from(list(places(json.loads(HEADER)))[1:]), ODD)
def test_any_value_anywhere_in_the_header_plays_or_is_refused(load, place, value):
    inside = header = json.loads(HEADER)
    for key in place[:-1]:
        inside = inside[key]
    inside[place[-1]] = value
    with suppress(TussockError):
        Harness.replay(create, load(header=json.dumps(header).encode())).close()


@settings(max_examples=60, deadline=None)
@given(st.integers(0, len(REST) - 1), st.integers(0, 255))
def test_any_byte_after_the_header_plays_or_is_refused(load, at, byte):
    with suppress(TussockError):
        Harness.replay(create, load(rest=REST[:at] + bytes([byte]) + REST[at + 1 :])).close()


@settings(max_examples=100, deadline=None)
@given(st.data())
def test_any_damage_to_the_second_format_plays_or_is_refused(load, data):
    line, _, rest = lzma.decompress(SECOND.read_bytes().partition(b"\n")[2]).partition(b"\n")
    inside = header = json.loads(line)
    if data.draw(st.booleans()):
        *keys, last = data.draw(st.sampled_from(list(places(header["sizes"], ("sizes",)))))
        for key in keys:
            inside = inside[key]
        inside[last] = data.draw(ODD)
    else:
        at = len(rest) - data.draw(st.integers(1, 60))
        rest = rest[:at] + data.draw(st.binary(min_size=1, max_size=1)) + rest[at + 1 :]
    with suppress(TussockError):
        Harness.replay(create_second, load(header=json.dumps(header).encode(), rest=rest)).close()


@settings(max_examples=50)
@given(st.sampled_from([b"", FIRST_LINE + b"\n", FIRST_LINE + b"\n" + PACKED[:40]]), st.binary())
def test_junk_is_refused(load, start, junk):
    with pytest.raises(ReplayError):
        load(start + junk)
