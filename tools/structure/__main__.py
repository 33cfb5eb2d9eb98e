"""`python -m tools.structure [ROOT]` prints each fault, and fails if there is one."""

import sys
import tomllib
from pathlib import Path

from .cycles import import_cycles
from .modules import read_modules
from .privacy import private_accesses

root = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[2]
units = [
    unit
    for path in sorted(root.glob("packages/*/pyproject.toml"))
    for unit in tomllib.loads(path.read_text(encoding="utf-8"))
    .get("tool", {})
    .get("structure", {})
    .get("units", [])
]
modules = read_modules(root)
faults = [*import_cycles(modules, units), *private_accesses(modules)]
print(*faults, f"{len(modules)} modules, {len(faults)} faults.", sep="\n")
sys.exit(bool(faults))
