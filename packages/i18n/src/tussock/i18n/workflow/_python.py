"""Finds the messages in Python source.

Babel's own method reads tokens. It takes `_("a" + b)` for "a", and misses a message that is two
calls deep in another's arguments. This one reads the syntax tree, and agrees with it otherwise.
"""

import ast
import io
import tokenize
import warnings
from collections.abc import Iterator
from pathlib import Path

from tussock.data import TussockError

from .._tags import tags_of
from ._filled import TEXT_ARGUMENTS, name_of
from ._findings import Finding, quoted


def python_messages(
    path: Path,
    tree: ast.Module,
    data: bytes,
    comment_tags: tuple[str, ...],
    findings: list[Finding],
) -> Iterator[tuple[int, str, tuple[str, ...], list[str]]]:
    """Yields what a Babel extractor does. Calls that it cannot extract go to `findings`."""
    findings += _untranslatable_prompts(path, tree)
    calls = [
        (node, name)
        for node in ast.walk(tree)
        if isinstance(node, ast.Call)
        and node.args
        and (name := name_of(node.func)) in TEXT_ARGUMENTS
    ]
    comments = _comments(data, comment_tags) if calls else {}
    for call, name in sorted(calls, key=lambda each: (each[0].lineno, each[0].col_offset)):
        arguments = call.args[: TEXT_ARGUMENTS[name]]
        texts = tuple(text for each in arguments if (text := _literal(each)) is not None)
        line = arguments[0].lineno
        if len(texts) < TEXT_ARGUMENTS[name]:
            findings.append(_not_literal(path, call, name, arguments))
        elif not all(texts) or any(
            c in "\0\4" or "\ud800" <= c <= "\udfff" for c in "".join(texts)
        ):
            detail = f"{name}() is given text that is empty, or that no catalog can hold."
            findings.append(Finding(path, line, "source", detail))
        else:
            if stray := tags_of(" ".join(texts)).unopened:
                detail = f"{name}() is given {min(stray)}, which closes no tag."
                findings.append(Finding(path, line, "source", detail, fails=False))
            above = [each for end in range(call.lineno - 1, line) for each in comments.pop(end, [])]
            yield line, name, texts, above


def parse_python(path: Path, data: bytes) -> ast.Module:
    """Parses a source file. Raises TussockError, with the line, if it is not valid Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(data)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        place = f", line {line}" if (line := getattr(error, "lineno", None)) else ""
        raise TussockError(
            f"{path}{place}: This is not valid Python: {getattr(error, 'msg', error)}. "
            "Fix it, or leave it out with --exclude."
        ) from None


def _literal(node: ast.expr) -> str | None:
    if isinstance(node, ast.JoinedStr):
        parts = [_literal(part) for part in node.values]
        return None if None in parts else "".join(map(str, parts))
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _not_literal(path: Path, call: ast.Call, name: str, arguments: list[ast.expr]) -> Finding:
    """A variable may hold a message that is extracted elsewhere. Text that is built cannot."""
    others = [each for each in arguments if _literal(each) is None]
    code = quoted(ast.unparse(others[0] if others else call))
    if any(isinstance(each, ast.JoinedStr) for each in others):
        detail = f'{name}() is given an f-string. Write it as _("Hi {{name}}").format(name=name).'
    elif not others or any(map(_is_built, others)):
        detail = f"{name}() needs each message written out whole, and is given {code}."
    else:
        detail = f"{name}() is given {code}, which is not a literal, so nothing is extracted here."
        return Finding(path, call.lineno, "source", detail, fails=False)
    return Finding(path, call.lineno, "source", detail)


def _untranslatable_prompts(path: Path, tree: ast.Module) -> Iterator[Finding]:
    """Yields a note where a message is given `player.prompt(...)`, whose key names are English."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and name_of(node.func) in ("format", *TEXT_ARGUMENTS):
            for call in (each.value for each in node.keywords if isinstance(each.value, ast.Call)):
                if getattr(call.func, "attr", "") in ("prompt", "prompts"):
                    detail = (
                        f"{name_of(call.func)}() names a key such as Space in English in every "
                        "language. Use action_label from tussock.ui, which is translated."
                    )
                    yield Finding(path, call.lineno, "prompt", detail, fails=False)


def _is_built(node: ast.expr) -> bool:
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        return _literal(node.func.value) is not None
    if isinstance(node, ast.IfExp):
        return _literal(node.body) is not None or _literal(node.orelse) is not None
    return isinstance(node, ast.BinOp)


def _comments(data: bytes, tags: tuple[str, ...]) -> dict[int, list[str]]:
    """Each run of comment lines from one that starts with a tag, by the line that it ends on."""
    runs: dict[int, list[str]] = {}
    lines = io.BytesIO(b"\n".join(data.splitlines()) + b"\n")
    for token in tokenize.tokenize(lines.readline):
        if token.type == tokenize.COMMENT:
            text, (line, column) = token.string[1:].strip(), token.start
            alone = not token.line[:column].strip()
            if text.startswith(tags) or (alone and line - 1 in runs):
                runs[line] = [*(runs.pop(line - 1, []) if alone else []), text]
    return runs
