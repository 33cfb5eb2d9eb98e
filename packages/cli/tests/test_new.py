"""What `tussock new` writes and refuses. tests/test_templates.py plays the games."""

import errno
import json
import signal
import tomllib
from importlib.metadata import PackageNotFoundError, requires
from pathlib import Path

import pytest
from packaging.requirements import Requirement

URL = "git+https://example.invalid/tussock.git"
COMMIT = "0123456789abcdef0123456789abcdef01234567"
GIT = {"vcs_info": {"vcs": "git", "commit_id": COMMIT, "requested_revision": "main"}}


@pytest.fixture
def new(tussock, installed_from):
    installed_from(None)
    return lambda name: tussock("new", name, "--template", "minimal", "--source", URL)


@pytest.fixture
def installed_from(tussock, tmp_path):
    """Puts an install's record ahead of the real one."""

    def installed_from(record, name="tussock"):
        folder = tmp_path / "site" / "tussock-7.7.dist-info"
        folder.mkdir()
        (folder / "METADATA").write_text(f"Name: {name}\nVersion: 7.7\n")
        if record is not None:
            text = record if isinstance(record, str) else json.dumps(record)
            (folder / "direct_url.json").write_text(text)

    return installed_from


@pytest.fixture
def clone(tmp_path):
    folder = tmp_path / "my_game's {clöne} #1"
    folder.mkdir()
    (folder / "pyproject.toml").write_text('[project]\nname = "tussock"\n')
    return folder


def pyproject(folder="game"):
    return tomllib.loads(Path(folder, "pyproject.toml").read_text(encoding="utf-8"))


def dependency():
    (requirement,) = map(Requirement, pyproject()["project"]["dependencies"])
    return requirement


def source(name="tussock"):
    assert dependency().name == name
    return dependency().url


def tree():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def test_the_version_is_the_installed_one(tussock, installed_from):
    installed_from(None)
    assert tussock("--version").output == "tussock 7.7\n"


@pytest.mark.parametrize("template", ["topdown", "platformer", "grid", "minimal"])
def test_a_project_has_its_files_and_no_placeholder(tussock, installed_from, template):
    installed_from(None)
    result = tussock("new", "pond", "--template", template, "--source", URL)
    assert "  cd pond\n" in result.output
    assert "  python -m pond\n" in result.output
    top = {".gitignore", "README.md", "pyproject.toml", "ruff.toml", "src", "tests"}
    assert {path.name for path in Path("pond").iterdir()} == top
    assert Path("pond/src/pond/locales/de/LC_MESSAGES/messages.po").is_file()
    for path, content in tree().items():
        for word in (
            b"my_game",
            b"my-game",
            b"My Game",
            b"TUSSOCK_",
            b"ABOUT_",
            b"INSTALL_",
            b"_NOTE",
        ):
            assert word not in bytes(path) + (content or b""), path


@pytest.mark.parametrize(
    ("name", "package", "title"),
    [
        ("tic-tac-toe", "tic_tac_toe", "Tic Tac Toe"),
        ("tic_tac_toe", "tic_tac_toe", "Tic Tac Toe"),
        ("TicTacToe", "tic_tac_toe", "Tic Tac Toe"),
        ("r2--d2-", "r2_d2", "R2 D2"),
        ("my-game-2", "my_game_2", "My Game 2"),
        ("class", "my_class", "Class"),
        ("Random", "my_random", "Random"),
        ("PIL", "my_pil", "PIL"),
        ("tests", "my_tests", "Tests"),
        ("tussock", "my_tussock", "Tussock"),
        ("tussock-game", "my_tussock_game", "Tussock Game"),
    ],
)
def test_a_name_gives_a_title_and_a_package_that_hides_nothing(new, name, package, title):
    assert f"python -m {package}\n" in new(name).output
    assert pyproject(name)["project"]["name"] == package.replace("_", "-")
    assert pyproject(name)["tool"]["tussock"]["game"] == f"{package}.app:create"
    assert tomllib.loads(Path(name, "src", package, "config.toml").read_text())["name"] == title


def test_no_package_takes_the_name_of_a_dependency(tussock):
    waiting, needed = ["pytest", "tussock", "tussock-cli"], set()
    while waiting:
        needed.add(name := waiting.pop())
        try:
            found = [Requirement(text) for text in requires(name) or ()]
        except PackageNotFoundError:
            continue
        plain = [each for each in found if not each.marker or each.marker.evaluate({"extra": ""})]
        waiting += {each.name.lower() for each in plain} - needed - set(waiting)
    assert "numpy" in needed
    outputs = {name: tussock("new", name, "--template=minimal", "--source", URL) for name in needed}
    assert [name for name in needed if "package is my_" not in outputs[name].output] == []


@pytest.mark.parametrize(
    "name", ["", ".", "../up", "a/b", "2048", "a b", "é", "a\n", "\x1b[2J", "NUL", "a" * 41]
)
def test_a_bad_name_is_refused(new, name):
    result = new(name)
    assert (result.exit_code, tree()) == (2, {})
    assert "\x1b" not in result.output


@pytest.mark.parametrize("path", ["game", "game/.hidden", "game/README.md"])
def test_a_file_or_a_folder_with_anything_in_it_is_left_as_it_is(new, path):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text("mine")
    before, result = tree(), new("game")
    assert (result.exit_code, tree()) == (1, before)
    assert "is there already" in result.output


def test_a_dangling_link_is_not_followed(new):
    try:
        Path("game").symlink_to("elsewhere")
    except OSError:
        pytest.skip("This account cannot make links.")
    assert new("game").exit_code == 1
    assert list(tree()) == [Path("game")]


def test_an_empty_folder_is_filled(new):
    Path("game").mkdir()
    assert new("game").exit_code == 0
    assert source() == URL


@pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "Disk full"), KeyboardInterrupt()])
@pytest.mark.parametrize("existed", [False, True])
def test_a_failure_part_way_leaves_nothing(new, monkeypatch, existed, fault):
    def open_until_full(path, mode="r", *arguments, **options):
        if "x" in mode and path.name == "nodes.py":
            assert Path("game/README.md").exists()
            raise fault
        return real(path, mode, *arguments, **options)

    if existed:
        Path("game").mkdir()
    before, real = tree(), Path.open
    monkeypatch.setattr(Path, "open", open_until_full)
    result = new("game")
    assert (result.exit_code, tree()) == (1, before)
    assert ("Disk full" if isinstance(fault, OSError) else "Aborted") in result.output


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        ({"url": "https://example.invalid/tussock.git", **GIT}, f"{URL}@{COMMIT}"),
        ({"url": "https://SECRET@example.invalid/tussock.git", **GIT}, f"{URL}@{COMMIT}"),
        (
            {"url": "ssh://git:SECRET@example.invalid/t", "subdirectory": "a/b", **GIT},
            f"git+ssh://git@example.invalid/t@{COMMIT}#subdirectory=a/b",
        ),
        (
            {
                "url": "https://me:SECRET@example.invalid:8443/tussock-1.whl?token=SECRET",
                "archive_info": {"hashes": {"sha256": "ab12"}},
            },
            "https://example.invalid:8443/tussock-1.whl#sha256=ab12",
        ),
    ],
)
def test_a_url_is_pinned_and_loses_its_credentials(tussock, installed_from, record, expected):
    installed_from(record)
    result = tussock("new", "game")
    assert source() == expected
    assert "SECRET" not in f"{result.output}{tree()}"
    assert ("Credentials" in result.output) == ("SECRET" in record["url"])


@pytest.mark.parametrize("editable", [False, True])
def test_a_folder_is_depended_on_as_it_was_installed(tussock, installed_from, clone, editable):
    installed_from({"url": clone.as_uri(), "dir_info": {"editable": editable}})
    result = tussock("new", "game")
    assert source() == clone.as_uri()
    assert result.output.count(" -e ") == 1 + editable
    sources = {"sources": {"tussock": {"path": clone.as_posix(), "editable": True}}}
    assert pyproject()["tool"].get("uv") == (sources if editable else None)


def test_a_wheel_is_depended_on_while_it_is_there(tussock, installed_from, clone):
    wheel = clone / "tussock-7.7-py3-none-any.whl"
    installed_from({"url": wheel.as_uri(), "archive_info": {}})
    assert "--source" in tussock("new", "game").output
    wheel.touch()
    tussock("new", "game")
    assert source() == wheel.as_uri()


@pytest.mark.parametrize("inside", ["", "engine/"])
def test_single_packages_from_git_lead_to_single_packages(tussock, installed_from, inside):
    where = {"url": URL.removeprefix("git+"), "subdirectory": f"{inside}packages/cli"}
    installed_from(where | GIT, "tussock-cli")
    tussock("new", "game")
    assert source("tussock-packages") == f"{URL}@{COMMIT}#subdirectory={inside}packages"


@pytest.mark.parametrize("given", [False, True])
def test_single_packages_from_a_folder_lead_to_them_and_the_same_backends(
    tussock, installed_from, clone, tmp_path, given
):
    record = {"url": f"{clone.as_uri()}/packages/cli", "dir_info": {}}
    installed_from(None if given else record, "tussock-cli")
    (tmp_path / "site/tussock-7.7.dist-info/entry_points.txt").write_text(
        "[tussock.platforms]\nglfw = tussock.platform_glfw:GlfwPlatform\n"
    )
    result = tussock("new", "game", *["--source", str(clone)] * given)
    assert source("tussock-packages") == f"{clone.as_uri()}/packages"
    assert {"headless", "platform-glfw"} <= dependency().extras
    assert "no window" not in result.output


def test_a_wheel_is_the_bundle_whatever_is_installed(tussock, installed_from):
    installed_from(None, "tussock-cli")
    tussock("new", "game", "--source", wheel := "https://example.invalid/tussock-1.whl")
    assert source() == wheel


@pytest.mark.parametrize("record", [None, "{", "[]", {"url": 3}, {"url": "tussock"}])
def test_an_unknown_source_is_asked_for(tussock, installed_from, clone, record):
    installed_from(record)
    result = tussock("new", "game")
    assert (result.exit_code, tree()) == (1, {})
    assert "--source" in result.output
    tussock("new", "game", "--source", f"../{clone.name}")
    assert source() == clone.resolve().as_uri()


@pytest.mark.parametrize("where", ["tussock", "tussock==0.1", ".", "ftp://me:SECRET@a.invalid/t"])
def test_a_source_that_is_no_tussock_is_refused(tussock, where):
    result = tussock("new", "game", "--source", where)
    assert result.exit_code != 0
    assert tree() == {}
    assert "SECRET" not in result.output


def test_being_terminated_part_way_leaves_nothing(new, monkeypatch):
    def open_and_terminate(path, mode="r", *arguments, **options):
        if "x" in mode and path.name == "nodes.py":
            assert signal.getsignal(signal.SIGTERM) is not signal.SIG_DFL
            signal.raise_signal(signal.SIGTERM)
        return real(path, mode, *arguments, **options)

    before, real = tree(), Path.open
    monkeypatch.setattr(Path, "open", open_and_terminate)
    assert (new("game").exit_code, tree()) == (128 + signal.SIGTERM, before)
    assert signal.getsignal(signal.SIGTERM) is signal.SIG_DFL
