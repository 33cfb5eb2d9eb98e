"""Says why a game's shader does not compile, at its own file and line."""

import re

from tussock.draw import ShaderError, ShaderSource

MAX_DEPTH = 400
"""The compiler recurses for each bracket and operator, and aborts once its stack is full."""

_SIGNATURE = "The shader needs a function `fn shade(pixel: Pixel) -> vec4f`."
_TOKEN = re.compile(r"//.*|/\*|\*/|\belse\b|\.(?=[a-zA-Z_])|[-+*/%&|^!~<>,;(){}\[\]\0]")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_SCALAR = r"Scalar \{ kind: (\w)\w+, width: \d \}"
_SUFFIXES = {"F": "f", "S": "i", "U": "u"}
_SIZES = {"Bi": 2, "Tri": 3, "Quad": 4}


def check_structure(source: ShaderSource, text: str) -> None:
    """Refuses what would abort the compiler, or would run on into the code that follows."""

    def refusal(problem: str, at: int) -> ShaderError:
        return _error(source, problem, text.count("\n", 0, at) + 1)

    comments: list[int] = []
    brackets: list[tuple[int, int]] = []
    depth = at = 0
    while found := _TOKEN.search(text, at):
        token, (start, at) = found[0], found.span()
        if "\0" in token:
            raise refusal("it holds a NUL character", start)
        if token == "/*":
            comments.append(start)
        elif comments:
            # In a block comment, two slashes begin nothing.
            at = start + 1 if token.startswith("//") else at
            del comments[len(comments) - (token == "*/") :]
        elif token in _CLOSERS:
            brackets.append((start, depth := depth + 1))
        elif token in ")]}" and brackets:
            depth = brackets.pop()[1]
            if token == "}" and not re.compile(r"\s*else\b").match(text, at):
                depth = brackets[-1][1] if brackets else 0
        elif token in ",;":
            depth = brackets[-1][1] if brackets else 0
        elif not token.startswith("//"):
            depth += 1
        if depth > MAX_DEPTH:
            raise refusal(f"over {MAX_DEPTH} brackets and operators are nested here", start)
    if comments:
        raise refusal("this comment has no `*/`", comments[0])
    if brackets:
        start = brackets[-1][0]
        raise refusal(f"this `{text[start]}` has no `{_CLOSERS[text[start]]}`", start)


def explain(report: str, source: ShaderSource, text: str) -> ShaderError:
    """Turns the compiler's report on `text`, and the engine's code after it, into an error."""
    # A report underlines the exact places, and otherwise cites the start of a function.
    underlined = re.findall(r"^ *(\d+) │.*\n *│[ │]+\^", report, re.MULTILINE)
    cited = re.findall(r"┌─ \w*:(\d+):", report)
    own = [line for line in map(int, underlined[::-1] + cited) if line <= text.count("\n") + 1]
    if not own and re.search(r"\bshade\(pixel\)", report):
        return source.error(_SIGNATURE)
    notes = re.findall(r"^ *= (?!note)(.+)", report, re.MULTILINE)
    reasons = notes or re.findall(r"parsing error: (.+)", report) or report.strip().split("\n")
    reason = reasons[-1].strip()
    if "`return` expression None" in reason:
        reason = "a function can reach its end without returning a value"
    return _error(source, _in_wgsl_terms(reason), own[0] if own else None)


def _error(source: ShaderSource, reason: str, line: int | None) -> ShaderError:
    return source.error(f"The shader does not compile: {reason.rstrip('.')}.", line=line)


def _in_wgsl_terms(reason: str) -> str:
    """Writes the compiler's own forms of types as WGSL does, and drops its internal numbers."""
    reason = re.sub(
        rf"Vector \{{ size: (\w+), scalar: {_SCALAR} \}}",
        lambda found: f"vec{_SIZES[found[1]]}{_SUFFIXES.get(found[2], '<bool>')}",
        reason,
    )
    reason = re.sub(
        rf"Scalar\({_SCALAR}\)",
        lambda found: f"{_SUFFIXES[found[1]]}32" if found[1] in _SUFFIXES else "bool",
        reason,
    )
    reason = re.sub(r"\[\d+\] \(of type (\w+)\)", r"\1", reason)
    return re.sub(r" Some\(\[\d+\]\)", "", reason)
