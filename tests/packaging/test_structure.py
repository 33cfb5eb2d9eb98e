"""The check of import cycles and private access finds what is planted."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
NODE = "class Node:\n    _row = 0\n    def _enter(self):\n        self._tree = 1\n_LIMIT = 1\n"


def check(root, files, units=()):
    package = root / "packages" / "a"
    for name, text in {"core/node.py": NODE, **files}.items():
        path = package / "src" / "tussock" / "a" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    listed = [[f"tussock.a.{name}" for name in unit] for unit in units]
    (package / "pyproject.toml").write_text(f"[tool.structure]\nunits = {listed}\n")
    command = [sys.executable, "-m", "tools.structure", root]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert not result.stderr
    return result.stdout if result.returncode else None


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("def f(node): return node._row", "_row"),
        ("def f(node): return getattr(node, '_tree')", "_tree"),
        ("from ..core.node import _LIMIT", "_LIMIT"),
        ("from ..core.node import Node\nclass Kit(Node):\n    def _enter(self): ...", "_enter"),
        ("from ..core.node import Node\nclass Kit(Node):\n  def f(self): self._row = 2", "_row"),
    ],
)
def test_a_private_name_may_be_used_only_in_its_own_folder(tmp_path, code, name):
    assert f"{name} of tussock.a.core" in check(tmp_path / "out", {"kit/user.py": code})
    assert check(tmp_path / "in", {"core/user.py": code}) is None


def test_a_cycle_is_allowed_only_inside_a_listed_unit_of_one_folder(tmp_path):
    late = "def f():\n    from ..{} import x\n"
    near = {"core/a.py": late.format("core.b"), "core/b.py": late.format("core.a")}
    far = {"core/a.py": late.format("kit.b"), "kit/b.py": late.format("core.a")}
    assert "Import cycle" in check(tmp_path / "unlisted", near)
    assert check(tmp_path / "listed", near, [["core.a", "core.b"]]) is None
    assert "one folder" in check(tmp_path / "far", far, [["core.a", "kit.b"]])
