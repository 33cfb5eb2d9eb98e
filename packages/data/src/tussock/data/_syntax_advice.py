"""Explains the mistakes that people make in TOML and JSON, in place of the parser's words."""

import re
from collections.abc import Iterable
from json import JSONDecodeError
from typing import NamedTuple


class Advice(NamedTuple):
    """What is wrong with a file's syntax, how to correct it, and the line, which counts from 1."""

    problem: str
    fix: str
    line: int


class _Rule(NamedTuple):
    message: str
    """A pattern that is searched for in the parser's message."""
    site: str
    """A pattern that is searched for in the text, which has `_HERE` where the parser stopped."""
    problem: str
    """With `{0}` for the first group of `site`, as in `fix`."""
    fix: str


_HERE = "\0"
_CONTEXT = 200
"""Characters on each side of the place where the parser stopped."""
_STRAIGHT = 'Use straight quotes: ".'
_BACKSLASH = "Write a path with / between its folders, or double each backslash."
_CURLY = "[\u2018\u2019\u201c\u201d\u201e]"

_COMMON = (
    _Rule(
        "",
        r"(?m)^\0?(?:<{7}|={7}|>{7})",
        "The file has the markers of a merge conflict.",
        "Keep one side, and delete the lines of <<<<<<<, ======= and >>>>>>>.",
    ),
    _Rule("", r"\0```", "``` is Markdown, pasted with the text.", "Delete those lines."),
    _Rule("", rf"\0{_CURLY}", "The quotes are curly, as a word processor makes them.", _STRAIGHT),
    _Rule(
        "Illegal char|control char|Unterminated|invalid char|Expected \"'",
        rf"{_CURLY}[^\n\"]*\0",
        "The closing quote is curly.",
        _STRAIGHT,
    ),
    _Rule(
        "",
        "\\0[\u00a0\u2000-\u200f\u202f\u3000\ufeff]",
        "There is an invisible character or a special space, such as a no-break space.",
        "Delete it, and type a plain space.",
    ),
    _Rule("(?i)escape|hex value", "", "A backslash in quotes starts an escape.", _BACKSLASH),
    _Rule("value", r"\0(?i:(true|yes|on))\b(?![ .]?\w)", "{0} is not a value.", "Write true."),
    _Rule("value", r"\0(?i:(false|no|off))\b(?![ .]?\w)", "{0} is not a value.", "Write false."),
    _Rule("value", r"\0(-?\.\d+)", "{0} lacks a digit before its point.", "Put a 0 there."),
    _Rule("value", r"\0\(", "A list is in round brackets.", "Use square ones, as in [1, 2]."),
    _Rule("", r"(?<![\w.])(-?0\0\d+)", "{0} starts with a zero.", "Remove it, or use quotes."),
    _Rule("", r"(?<![\w.])(-?\d+\0\.)(?![\w.])", "{0} ends with a point.", "Put a 0 after it."),
)
_UNQUOTED = "{0} is text with no quotes.", 'Put it in quotes: "{0}".'
_UNCLOSED = "The text has no closing quote.", "Add one before the end of the line."
_INNER_QUOTE = "There is more after the closing quote.", 'Inside quotes, a quote is written \\".'

_TOML = (
    *_COMMON,
    _Rule("", r"\0\r(?!\n)", "Its lines end in CR alone.", "Save it with LF or CRLF line ends."),
    _Rule("", r"\A\s*\0\{", "This is JSON, not TOML.", "Write each line as key = value."),
    _Rule("", r"\0(//|/\*|--|;)", "{0} means nothing in TOML.", "A comment starts with #."),
    _Rule(
        "value",
        r"\0(None|null|NULL|nil)\b",
        "TOML has no {0}.",
        "Leave the key out to get its default.",
    ),
    _Rule("value", r"=[ \t]*\0[\r\n#]|=\s*\0\Z", "The key has no value.", "Put one after the =."),
    _Rule("value", r"\0\Z", "The file ends inside a list.", "Close it with ]."),
    _Rule("value", r"\0([\w./\\][\w./\\: -]*\w|\w)(?![^\n]*=)", *_UNQUOTED),
    _Rule("value", r"\0([\w./\\-]+)[ \t]*[,\]}#]", *_UNQUOTED),
    _Rule("", r"=\s*(-?\d+\0,\d+)\s", "{0} has a comma.", "Write 1.5, or a list such as [1, 5]."),
    _Rule("newline", r"\0,", "A comma follows the value.", "Remove it. A list goes in [ ]."),
    _Rule("newline", r"\0(\w+[ \t]*=)", "Two keys are on one line.", "Start a new line at {0}"),
    _Rule("newline", r"[\"']\0\w", *_INNER_QUOTE),
    _Rule(
        "newline|Unclosed",
        r"[=\[,]\s*([\w.-]+ ?\0[\w.%:/-]+)",
        "{0} is neither a number nor text in quotes.",
        'Write a bare number, or "{0}".',
    ),
    _Rule("'='", r"\0:", "A colon follows the key.", "Write key = value."),
    _Rule(
        "'='|']'|statement|key part",
        r"(?m)^[ \t\[]*([\w -]*\0\w[\w -]*?)[ \t]*[=\]]",
        "The key {0} has a space, or a letter beyond A to Z.",
        'Put it in quotes: "{0}".',
    ),
    _Rule("'='", "", "The line is not a key and a value.", "Write key = value, or # a comment."),
    _Rule("']'|']]'", "", "The section's name is not closed.", "Write it as [name]."),
    _Rule("overwrite|twice|Duplicate", "", "This key or section is given twice.", "Remove one."),
    _Rule(r"character '\\[nr]'|Unterminated|Expected \"'", "", *_UNCLOSED),
    _Rule("key part", r",\s*\0\}", "A comma comes before the closing brace.", "Remove it."),
    _Rule(
        "key part|Unclosed inline",
        r"\0(?:[\r\n#]|\Z)",
        "The table in braces is not closed on its line.",
        "Keep it on one line, or make it a [section].",
    ),
    _Rule("Unclosed", "", "A comma or a closing bracket is missing before here.", "Add it."),
)

_JSON = (
    *_COMMON,
    _Rule("", r"\A\s*\[?\0(?:\w+\]|[\w-]+ *=)", "This looks like TOML, not JSON.", "Convert it."),
    _Rule("", r"\A\s*\0<", "This is XML, not JSON.", "Export it as JSON."),
    _Rule("value", r"[:\[,]\s*\0(#[0-9A-Fa-f]{3,8})\b", *_UNQUOTED),
    _Rule("", r"\0(?://|/\*|#)", "JSON has no comments.", "Remove this one."),
    _Rule("", r"(?:,\s*\0|\0,\s*)[\]}]", "A comma comes before a closing bracket.", "Remove it."),
    _Rule("", r"\0'", "JSON has no single quotes.", 'Use double ones: ".'),
    _Rule("value", r"\0(None|nil|NULL|undefined)\b", "JSON has no {0}.", "Write null, or omit it."),
    _Rule("Unterminated", "", "The file has been cut short.", "Save or export it again."),
    _Rule("", r"\0\s*\Z", "The file has been cut short.", "Close its brackets, or save it again."),
    _Rule("control char", r"\0[\r\n]", *_UNCLOSED),
    _Rule("control char", r"\0\t", "There is a tab inside quotes.", "Write \\t."),
    _Rule("property name", r"\0(\w+)", "The key {0} has no quotes.", 'Write "{0}".'),
    _Rule("value", r":\s*\0[,}]", "The key has no value.", "Put one after the colon."),
    _Rule("value", r"[:\[,]\s*\0([\w./\\-]+)", *_UNQUOTED),
    _Rule("':'", "", "A colon is missing after the key.", 'Write "key": value.'),
    _Rule("','", r'"\0\w', *_INNER_QUOTE),
    _Rule("','", "", "A comma or a closing bracket is missing before here.", "Add it."),
    _Rule("Extra data", "", "There is more after the last closing bracket.", "Check the brackets."),
)


def explain_toml(text: str, error: ValueError) -> Advice:
    """Returns advice on why `tomllib` refused `text`."""
    lines = text.split("\n")
    message, _, where = str(error).partition(" (at ")
    place = re.match(r"line (\d+), column (\d+)", where)
    line = int(place[1]) if place else text.rstrip().count("\n") + 1
    # To the parser such a colour is a comment, so in a list it stops on some later line.
    for number, each in enumerate(lines[:line], 1):
        bare = re.match(r"(?:[^#\"']|\"[^\"]*\")*[=\[,]\s*(#[0-9A-Fa-f]{3,8})\b(?! \w)", each)
        if bare and (number == line or each.count("[") > each.partition("#")[0].count("]")):
            problem = f"{bare[1]} has no quotes, so its # starts a comment."
            return Advice(problem, f'Put it in quotes: "{bare[1]}".', number)
    at = sum(len(each) + 1 for each in lines[: line - 1]) + int(place[2]) - 1 if place else None
    advice = _advise(_TOML, message, text, len(text) if at is None else at, line)
    return advice or Advice(f"This is not valid TOML: {error}.", "Correct it there.", line)


def explain_json(error: JSONDecodeError) -> Advice:
    """Returns advice on why `json` refused a text."""
    advice = _advise(_JSON, error.msg, error.doc, error.pos, error.lineno)
    problem, fix, line = advice or (f"{error.msg}.", "Correct it there.", error.lineno)
    return Advice(f"This is not valid JSON at column {error.colno}. {problem}", fix, line)


def _advise(rules: Iterable[_Rule], message: str, text: str, at: int, line: int) -> Advice | None:
    before, after = text[max(at - _CONTEXT, 0) : at], text[at : at + _CONTEXT]
    site = _HERE.join(part.replace(_HERE, "?") for part in (before, after))
    for rule in rules:
        if re.search(rule.message, message) and (found := re.search(rule.site, site)):
            words = [word.replace(_HERE, "") for word in found.groups("")]
            # A backslash in the advice would be the next mistake.
            fix = rule.fix.format(*(word.replace("\\", "/") for word in words))
            return Advice(rule.problem.format(*words), fix, line)
    return None
