"""What each package declares, against what its source imports and what the root bundles."""

import ast
import sys
import tomllib
from importlib.util import resolve_name
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]
DISTRIBUTION_OF = {"PIL": "pillow", "PyInstaller": "pyinstaller", "_pytest": "pytest"}


def read_toml(folder):
    return tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))


BUNDLE = read_toml(ROOT)
MEMBERS = {
    path.parent.name: read_toml(path.parent)
    for path in sorted(ROOT.glob("packages/*/pyproject.toml"))
}
APPS = sorted(path for path in ROOT.glob("apps/*/src/*") if path.is_dir())
each_member = pytest.mark.parametrize("name", MEMBERS)


def module_of(name):
    return f"tussock.{name.replace('-', '_')}"


def source_of(name):
    return ROOT.joinpath("packages", name, "src", *module_of(name).split("."))


def requirements(pyproject, *, extras):
    project = pyproject["project"]
    optional = project.get("optional-dependencies", {}).values() if extras else ()
    return [Requirement(text) for group in (project["dependencies"], *optional) for text in group]


def imports_in(folder, package):
    """Each (file, dotted name) that the files under `folder` import, wherever they do it."""
    for path in folder.rglob("*.py"):
        if "_templates" in path.relative_to(folder).parts:
            continue  # Copied by `tussock new`, and never imported.
        parent = ".".join((package, *path.relative_to(folder).parent.parts))
        for node in ast.walk(ast.parse(path.read_bytes(), path)):
            if isinstance(node, ast.Import):
                yield from ((path, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                base = resolve_name("." * node.level + (node.module or ""), parent)
                yield from ((path, f"{base}.{alias.name}") for alias in node.names)


def distributions_imported(folder, package):
    found = set()
    for _, dotted in imports_in(folder, package):
        top, *rest = dotted.split(".")
        if top not in sys.stdlib_module_names and not f"{dotted}.".startswith(f"{package}."):
            name = "-".join([top, *rest[:1]]) if top == "tussock" else DISTRIBUTION_OF.get(top, top)
            found.add(name.replace("_", "-"))
    return found


def private_imports(folder, package):
    return [
        f"{path.relative_to(ROOT)} imports {dotted}"
        for path, dotted in imports_in(folder, package)
        if dotted.startswith("tussock.")
        and not dotted.startswith(f"{package}.")
        and any(part.startswith("_") and part != "_" for part in dotted.split("."))
    ]


def device_owners():
    contracts = BUNDLE["tool"]["importlinter"]["contracts"]
    (modules,) = (each["protected_modules"] for each in contracts if each["id"] == "devices")
    return {name for name in MEMBERS if module_of(name) in modules}


def test_every_folder_in_packages_is_a_package():
    assert MEMBERS
    assert {path.parent.name for path in ROOT.glob("packages/*/src")} == set(MEMBERS)


@each_member
def test_a_package_is_laid_out_like_the_others(name):
    folder, project = ROOT / "packages" / name, MEMBERS[name]["project"]
    assert project["name"] == f"tussock-{name}"
    assert project["requires-python"] == BUNDLE["project"]["requires-python"]
    # An __init__.py beside it would hide the other packages of the namespace.
    assert list((folder / "src" / "tussock").iterdir()) == [source_of(name)]
    assert (source_of(name) / "__init__.py").is_file()
    assert (source_of(name) / "py.typed").is_file()
    assert (folder / "LICENSE").read_bytes() == (ROOT / "LICENSE").read_bytes()
    assert "pytest" not in MEMBERS[name]["tool"], "It would cut the tests off from conftest.py."


@each_member
def test_a_package_declares_all_that_it_imports(name):
    declared = {each.name for each in requirements(MEMBERS[name], extras=True)}
    assert distributions_imported(source_of(name), module_of(name)) - declared == set()


@each_member
def test_a_package_asks_for_the_siblings_that_are_here(name):
    versions = {each["project"]["name"]: each["project"]["version"] for each in MEMBERS.values()}
    for requirement in requirements(MEMBERS[name], extras=True):
        if requirement.name.startswith("tussock"):
            assert versions[requirement.name] in requirement.specifier, requirement


@each_member
def test_no_package_depends_on_one_that_owns_a_device(name):
    declared = {each.name for each in requirements(MEMBERS[name], extras=True)}
    assert declared & {f"tussock-{owner}" for owner in device_owners()} == set()


@each_member
def test_a_package_uses_only_the_public_names_of_others(name):
    assert private_imports(source_of(name), module_of(name)) == []


def test_the_apps_use_only_public_names():
    assert private_imports(ROOT / "apps", "apps") == []


@pytest.mark.parametrize("app", APPS, ids=lambda app: app.name)
def test_a_bundled_app_imports_only_what_the_bundle_brings(app):
    brought = {each.name for each in requirements(BUNDLE, extras=False)}
    brought |= {f"tussock-{name}" for name in MEMBERS}
    assert distributions_imported(app, app.name) - brought == set()


@pytest.mark.parametrize("extras", [False, True])
def test_the_bundle_needs_exactly_the_third_parties_that_its_packages_do(extras):
    needed = {each for member in MEMBERS.values() for each in requirements(member, extras=extras)}
    third_party = {each for each in needed if not each.name.startswith("tussock-")}
    assert set(requirements(BUNDLE, extras=extras)) == third_party


def test_the_bundle_has_the_entry_points_of_its_packages_and_one_for_each_app():
    def entry_points(pyproject):
        project = pyproject["project"]
        groups = {"scripts": project.get("scripts", {}), **project.get("entry-points", {})}
        return {(group, *entry) for group, entries in groups.items() for entry in entries.items()}

    expected = {entry for member in MEMBERS.values() for entry in entry_points(member)}
    expected |= {("tussock.demos", app.parents[1].name, app.name) for app in APPS}
    assert entry_points(BUNDLE) == expected


def test_the_roots_path_lists_name_every_package_and_app():
    bundled = [f"packages/{name}/src/tussock" for name in MEMBERS]
    bundled += [app.relative_to(ROOT).as_posix() for app in APPS]
    sources = sorted(path.rpartition("/")[0] for path in bundled)
    tool = BUNDLE["tool"]
    wheel = tool["hatch"]["build"]["targets"]["wheel"]
    assert sorted(wheel["packages"]) == sorted(bundled)
    assert sorted(wheel["dev-mode-dirs"]) == sources
    assert sorted(path for path in tool["mypy"]["mypy_path"] if path.endswith("/src")) == sources
    assert set(tool["importlinter"]["root_packages"]) == {"tussock", *(app.name for app in APPS)}


def test_the_headless_list_names_every_package_that_owns_no_device():
    lines = (ROOT / "tools" / "headless.txt").read_text(encoding="utf-8").splitlines()
    listed = {line for line in lines if line and not line.startswith("#")}
    assert listed == {f"./packages/{name}" for name in MEMBERS.keys() - device_owners()}
