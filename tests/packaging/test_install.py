"""The ways to install Tussock, and what its wheels hold."""

import sys
from pathlib import Path
from zipfile import ZipFile

import PIL.Image
import pytest

ROOT = Path(__file__).parents[2]
PACKAGES = sorted(path.parent.name for path in ROOT.glob("packages/*/pyproject.toml"))


def files_in(wheel):
    with ZipFile(wheel) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def sources_in(folders):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for folder in folders
        for path in folder.rglob("*")
        if path.is_file() and path.suffix != ".pyc"
    }


def installed(files):
    return {name: data for name, data in files.items() if ".dist-info/" not in name}


def licence_in(files):
    (text,) = (data for name, data in files.items() if name.endswith(".dist-info/licenses/LICENSE"))
    return text


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be left with no display")
@pytest.mark.parametrize("way", ["wheel_install", "git_install", "folder_install"])
def test_with_no_display_the_installed_demo_says_so_and_writes_a_picture(way, request, tmp_path):
    output = request.getfixturevalue(way).run("tussock", "demo", cwd=tmp_path)
    (written,) = tmp_path.glob("*.png")
    assert "no display" in output.lower()
    assert written.name in output
    with PIL.Image.open(written) as picture:
        assert len(picture.getcolors(picture.width * picture.height)) > 100


@pytest.mark.parametrize("way", ["wheel_install", "git_install"])
def test_the_installed_command_takes_a_shot_of_the_demo(way, request, tmp_path):
    request.getfixturevalue(way).run("tussock", "shot", "meadow", "shot.png", cwd=tmp_path)
    with PIL.Image.open(tmp_path / "shot.png") as picture:
        assert len(picture.getcolors(picture.width * picture.height)) > 100


def test_the_bundle_holds_every_source_file_and_no_other(bundle_wheel, checkout):
    assert installed(files_in(bundle_wheel)) == sources_in(checkout.glob("*/*/src"))


def test_the_bundle_holds_its_type_markers_its_font_and_both_licences(bundle_wheel):
    files = files_in(bundle_wheel)
    assert {f"tussock/{name.replace('-', '_')}/py.typed" for name in PACKAGES} <= files.keys()
    assert files["tussock/text/fonts/DejaVuSans.ttf"].startswith(b"\0\1\0\0")
    assert b"Bitstream" in files["tussock/text/fonts/LICENSE-DejaVu.txt"]
    assert licence_in(files) == (ROOT / "LICENSE").read_bytes()


@pytest.mark.parametrize("name", PACKAGES)
def test_a_packages_wheel_holds_its_own_files_and_the_licence(name, build_wheel, checkout):
    files = files_in(build_wheel(f"packages/{name}"))
    sources = sources_in([checkout / "packages" / name / "src"])
    assert installed(files) == {f"tussock-{name}.pth": b"tussock_packages\n"} | {
        f"tussock_packages/{path}": content for path, content in sources.items()
    }
    assert licence_in(files) == (ROOT / "LICENSE").read_bytes()


def test_the_bundles_metadata_lists_every_licence_that_it_holds(bundle_wheel):
    files = files_in(bundle_wheel)
    held = {Path(name).name for name in installed(files) if "/LICENSE" in name}
    listed = {Path(name).name for name in files if ".dist-info/licenses/" in name}
    assert listed == {"LICENSE", *held}
