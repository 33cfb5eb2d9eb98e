"""The bundle and single packages take the same backend, and do each other no harm."""

import PIL.Image
import PIL.ImageChops
import pytest

SINGLE = "tussock-data", "tussock-values"


@pytest.mark.parametrize(("layout", "installer"), [("bundle", "pip"), ("single", "uv")])
def test_a_third_partys_renderer_installs_passes_the_basic_tier_and_draws_a_game(
    new_environment, index, checkout, bundle_wheel, layout, installer, tmp_path
):
    quill = checkout / "tests" / "third_party" / "quill"
    tussock = bundle_wheel if layout == "bundle" else f"{checkout / 'packages'}[headless]"
    environment = new_environment(installer)
    environment.install(quill, tussock, "pytest")
    assert index.siblings_sought == []
    assert " passed" in environment.run("pytest", "-q", "-p", "no:cacheprovider", cwd=quill)

    environment.run("tussock", "new", "glade", cwd=tmp_path)
    shots = []
    for name in "quill", "soft":
        environment.run(
            "tussock", "shot", "../shot.png", "--renderer", name, cwd=tmp_path / "glade"
        )
        with PIL.Image.open(tmp_path / "shot.png") as picture:
            shots.append(picture.convert("RGB"))
    levels = PIL.ImageChops.difference(*shots).convert("L").histogram()
    assert len(shots[0].getcolors(1 << 24)) > 50
    assert sum(levels[8:]) < 0.01 * sum(levels)


@pytest.mark.parametrize("layout", ["bundle", "single"])
def test_a_requirement_on_a_package_is_met_by_either_layout(
    environment, index, build_wheel, empty_wheel, layout
):
    folders = ["."] if layout == "bundle" else ["packages/data", "packages/values"]
    environment.install("--no-deps", *map(build_wheel, folders))
    before = environment.names()
    environment.install(empty_wheel("plug-in", "1", "tussock-values>=0.1,<0.2"))
    assert environment.names() == {*before, "plug-in"}
    assert index.siblings_fetched == []


@pytest.mark.parametrize("first", ["bundle", "single"])
def test_a_mix_of_layouts_works_and_either_can_be_uninstalled(environment, build_wheel, first):
    wheels = {
        "bundle": [build_wheel(".")],
        "single": [build_wheel(f"packages/{name.removeprefix('tussock-')}") for name in SINGLE],
    }

    def layout_in_use():
        files = [file for each in environment.distributions() for file in each.files]
        code = [file.locate() for file in files if not file.parts[0].endswith(".dist-info")]
        assert len(set(code)) == len(code), "Two distributions own one file."
        assert all(path.exists() for path in code)
        path = environment.run("python", "-Bc", "import tussock.values as v; print(v.__file__)")
        return "single" if "tussock_packages" in path else "bundle"

    second = "single" if first == "bundle" else "bundle"
    environment.install("--no-deps", *wheels[first])
    environment.install("--no-deps", "--force-reinstall", *wheels[second])
    assert layout_in_use() == "bundle"
    for removed, left in ((second, first), (first, second)):
        environment.uninstall(*(["tussock"] if removed == "bundle" else SINGLE))
        assert layout_in_use() == left
        if removed == second:
            environment.install("--no-deps", "--force-reinstall", *wheels[removed])


def test_uninstalling_the_bundle_leaves_nothing(environment, bundle_wheel):
    environment.install("--no-deps", bundle_wheel)
    assert "draw" in environment.siblings()
    environment.uninstall("tussock")
    assert environment.names() == set()


def test_what_pip_freezes_beside_the_bundle_installs_again(
    wheel_install, new_environment, index, tmp_path
):
    assert "No broken requirements" in wheel_install.pip("check")
    lines = [line for line in wheel_install.pip("freeze").splitlines() if "tussock" in line]
    (tmp_path / "frozen.txt").write_text("\n".join(lines))
    (environment := new_environment("pip")).install("--no-deps", "-r", tmp_path / "frozen.txt")
    assert "tussock" in environment.names()
    assert index.siblings_sought == []
