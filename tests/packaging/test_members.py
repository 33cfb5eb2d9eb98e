"""What each package declares, against what its source imports and what the root bundles."""

import ast
import sys
import tomllib
from importlib.util import resolve_name
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
DISTRIBUTION_OF = {
    "sdl2": "pysdl2",
    "sdl2dll": "pysdl2-dll",
    "PIL": "pillow",
    "PyInstaller": "pyinstaller",
    "_pytest": "pytest",
}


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


def contract(name):
    (found,) = (each for each in BUNDLE["tool"]["importlinter"]["contracts"] if each["id"] == name)
    return found


def siblings_of(name):
    """The package's requirements on others, its extras' included, by their folders' names."""
    declared = {canonicalize_name(r.name): r for r in requirements(MEMBERS[name], extras=True)}
    return {key.removeprefix("tussock-"): r for key, r in declared.items() if "tussock" in key}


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
    assert (folder / f"tussock-{name}.pth").read_text().split() == ["tussock_packages"]
    assert "pytest" not in MEMBERS[name]["tool"], "It would cut the tests off from conftest.py."
    hatch = MEMBERS[name]["tool"]["hatch"]
    assert hatch["build"]["targets"]["wheel"] == {
        "only-include": ["src", f"tussock-{name}.pth"],
        "sources": {"src": "tussock_packages"},
        "dev-mode-dirs": ["src"],
    }
    assert hatch["envs"] == MEMBERS["values"]["tool"]["hatch"]["envs"]
    tools = hatch["envs"]["hatch-test"]["extra-dependencies"]
    assert tools == BUNDLE["dependency-groups"]["test"]


@each_member
def test_a_package_declares_all_that_it_imports(name):
    declared = {each.name for each in requirements(MEMBERS[name], extras=True)}
    assert distributions_imported(source_of(name), module_of(name)) - declared == set()


@each_member
def test_a_package_imports_all_that_it_requires(name):
    required = {each.name for each in requirements(MEMBERS[name], extras=False)}
    assert required - distributions_imported(source_of(name), module_of(name)) == set()


@each_member
def test_a_package_declares_only_lower_layers(name):
    def layer(package):
        layers = enumerate(reversed(contract("layers")["layers"]))
        (number,) = (n for n, line in layers if package.replace("-", "_") in line.split(" | "))
        return number

    assert [each for each in siblings_of(name) if layer(each) >= layer(name)] == []


@each_member
def test_a_package_pins_its_siblings_to_versions_that_no_public_index_accepts(name):
    assert MEMBERS[name]["project"]["version"].endswith("+source")
    for sibling, requirement in siblings_of(name).items():
        assert sibling in MEMBERS, f"{requirement.name} is not a folder in packages/."
        assert str(requirement.specifier) == f"=={MEMBERS[sibling]['project']['version']}"


@each_member
def test_no_package_depends_on_one_that_owns_a_device(name):
    assert set(map(module_of, siblings_of(name))).isdisjoint(
        contract("devices")["protected_modules"]
    )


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
    # The bundle has platform-sdl's code, and leaves its libraries to an extra.
    members = [member for name, member in MEMBERS.items() if extras or name != "platform-sdl"]
    needed = {each for member in members for each in requirements(member, extras=extras)}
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
