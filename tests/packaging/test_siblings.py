"""One command installs a package with its siblings, and none ever comes from an index."""

import sys

import pytest


def test_the_index_does_offer_a_strangers_package(environment, index):
    environment.install("tussock-values>=0.1,<0.2")
    assert [each.version for each in environment.distributions()] == ["0.1.9"]
    assert index.siblings_fetched


@pytest.mark.parametrize(
    "command",
    ["./packages/draw", "./packages/values ./packages/draw ./packages/scenegraph"],
    ids=["one package", "the command of 0.1.0"],
)
def test_an_install_that_lacks_a_sibling_fails_and_takes_nothing(
    environment, index, checkout, command
):
    output = environment.install(*command.split(), cwd=checkout, succeeds=False)
    assert "+source" in output
    assert (environment.names(), index.siblings_fetched) == (set(), [])


def test_a_wheel_that_lacks_a_sibling_fails_and_takes_nothing(environment, index, build_wheel):
    assert "tussock-data" in environment.install(build_wheel("packages/values"), succeeds=False)
    assert (environment.names(), index.siblings_fetched) == (set(), [])


def test_one_command_installs_from_a_clone_in_any_folder(environment, index, checkout):
    environment.install(f"{checkout / 'packages'}[saves,ecs]")
    assert environment.siblings() == {"data", "saves", "ecs"}
    assert index.siblings_sought == []
    environment.run("python", "-c", "import tussock.saves, tussock.ecs")


@pytest.mark.parametrize("installer", ["pip", "uv"])
def test_one_command_installs_from_a_git_url_and_again_from_the_cache(
    new_environment, index, repository, installer
):
    url, commit = repository
    for _ in range(2):
        environment = new_environment(installer)
        environment.install(f"tussock-packages[values] @ {url}@{commit}#subdirectory=packages")
        assert environment.siblings() == {"data", "values"}
        assert f"@{commit}#subdirectory=packages/data" in environment.pip("freeze")
    assert index.siblings_sought == []
    environment.run("python", "-c", "import tussock.values")


@pytest.mark.parametrize(
    ("origin", "kept"),
    [
        ("https://me:SECRET@example.invalid:8/t.git", "https://example.invalid:8/t.git"),
        ("ssh://git:SECRET@example.invalid/t.git", "ssh://git@example.invalid/t.git"),
    ],
)
def test_the_siblings_urls_hold_no_password(index, repository, tmp_path, origin, kept):
    clone = tmp_path / "pip-install-abcd1234" / "tussock-packages_1"
    url, commit = repository
    index.run("git", "clone", "-q", url.removeprefix("git+"), clone, cwd=tmp_path)
    index.run("git", "remote", "set-url", "origin", origin, cwd=clone)
    metadata = index.run(sys.executable, "-m", "hatchling", "metadata", cwd=clone / "packages")
    assert f"git+{kept}@{commit}#subdirectory=packages/data" in metadata
    assert "SECRET" not in metadata


def test_hatch_in_a_package_tests_and_runs_it_with_the_checkouts_siblings(index, checkout):
    hatch, folder = (sys.executable, "-m", "hatch"), checkout / "packages" / "saves"
    assert " passed" in index.run(*hatch, "test", "-k", "slot", cwd=folder)
    where = "import tussock.data; print(tussock.data.__file__)"
    assert checkout.parent.name in index.run(*hatch, "run", "python", "-Bc", where, cwd=folder)
    assert index.siblings_sought == []
