"""Compiles the shaders that a game makes, and those that are only written in its files."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any, NamedTuple
from unittest.mock import patch

from tussock.draw import ShaderError, ShaderSource, Shading
from tussock.draw.backend import Uniform, trial_shading
from tussock.game import Assets, load_backend
from tussock.values import BackendUnavailableError, Color, FileError, UnknownNameError

from .report import Finding, Report, counted
from .source import Source, dotted

_SHADE = re.compile(r"\bfn\s+shade\s*\(")


class _Case(NamedTuple):
    """A shader to compile, and a pattern of the names whose types cannot be known."""

    shading: Shading
    unknown: str = ""


class ShaderChecker:
    """Collects a game's shaders, and reports those that do not compile."""

    def __init__(self, source: Source, report: Report) -> None:
        self._source, self._report = source, report
        self._made: dict[tuple[str, tuple[Uniform, ...]], ShaderSource] = {}

    @contextmanager
    def recording(self) -> Iterator[None]:
        """Records each shader that is made, whether or not it is ever drawn."""
        note = ShaderSource.note_uniforms

        def record(source: ShaderSource, uniforms: tuple[Uniform, ...]) -> None:
            self._made.setdefault((source.text, uniforms), source)
            note(source, uniforms)

        with patch.object(ShaderSource, "note_uniforms", record):
            yield

    def check(self, assets: Assets) -> None:
        made = dict(self._made)
        cases = [_Case(trial_shading(source, each)) for (_, each), source in made.items()]
        texts = {text for text, _ in made}
        cases += [each for each in self._written(assets) if each.shading.text not in texts]
        if not cases:
            return
        total = counted(len(cases), "shader")
        try:
            renderer = load_backend("renderer", "wgpu")(None)
        except (BackendUnavailableError, UnknownNameError) as error:
            reason = (
                error if isinstance(error, BackendUnavailableError) else "wgpu is not installed."
            )
            problem = f"{total} could not be compiled, for lack of a GPU driver: {reason}"
            self._report.add(Finding(self._source.entry, None, problem, "", False, is_note=True))
            self._report.checked["Shaders"] = f"{total} not compiled, as there is no GPU driver"
            return
        with closing(renderer):
            partial = sum([not self._compile(renderer, each) for each in cases])
        rest = f", {partial} for syntax only, as play never made them" if partial else ""
        self._report.checked["Shaders"] = f"{total} compiled{rest}"

    def _compile(self, renderer: Any, case: _Case) -> bool:
        """Returns False if the compiler stopped at a uniform whose type is not known."""
        try:
            renderer.compile_shader(case.shading)
        except ShaderError as error:
            if case.unknown and re.search(f"`({case.unknown})`", error.problem):
                return False
            self._report.add_file_error(error)
        return True

    def _written(self, assets: Assets) -> Iterator[_Case]:
        """Yields the shaders whose WGSL is a literal in the source, or a file in the media."""
        unnamed = {assets.locate(n) for n in assets.glob("**") if n.lower().endswith(".wgsl")}
        for path, tree in self._source.trees.items():
            constants = _constants_of(tree)
            for call in (each for each in ast.walk(tree) if isinstance(each, ast.Call)):
                maker, first = dotted(call.func).rpartition(".")[2], next(iter(call.args), None)
                text = constants.get(first.id) if isinstance(first, ast.Name) else _string(first)
                if text and maker == "Shader" and not text.lower().endswith(".wgsl"):
                    yield _case(ShaderSource(text, path, call.lineno), call.keywords)
                elif text and maker == "shader":
                    with suppress(FileError):  # The checks of the media report it.
                        unnamed.discard(file := assets.depend_on(text))
                        yield _case(ShaderSource.load(file), call.keywords)
        for file in sorted(unnamed):
            with suppress(FileError):
                # A file with no `shade` may be a part that the game joins to others.
                if _SHADE.search((source := ShaderSource.load(file)).text):
                    yield _case(source, None)


def _case(source: ShaderSource, keywords: list[ast.keyword] | None) -> _Case:
    values, unknown = {}, []
    for each in keywords or ():
        name = each.arg or r"\w+"
        try:
            is_color = dotted(each.value).partition(".")[0] == "Color"
            value = Color.WHITE if is_color else ast.literal_eval(each.value)
            Uniform.of(name, value).checked(value)
            values[name] = value
        except (ValueError, TypeError):
            unknown.append(name)
    if keywords is None:
        unknown = re.findall(r"\bu\.(\w+)", source.text) + re.findall(r"(\w+)\s*\(", source.text)
    uniforms = tuple([Uniform.of(*each) for each in values.items()])
    return _Case(trial_shading(source, uniforms), "|".join(unknown))


def _constants_of(tree: ast.Module) -> dict[str, str | None]:
    """Returns the strings of the names that a module assigns only once."""
    names = [n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store]
    names += [node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)]
    return {
        target.id: _string(node.value)
        for node in tree.body
        if isinstance(node, ast.Assign) and _string(node.value)
        for target in node.targets
        if isinstance(target, ast.Name) and names.count(target.id) == 1
    }


def _string(node: ast.AST | None) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None
