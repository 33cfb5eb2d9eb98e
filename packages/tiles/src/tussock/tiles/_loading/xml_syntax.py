"""XML text to elements. Nothing outside the text is ever opened, and no entity is expanded."""

import re
from xml.parsers import expat

from . import limits
from .element import TOO_DEEP, TOO_MANY, Element, Source

_FIXES = (
    (r"^(<{7}|={7}|>{7})", "These are the markers of a merge conflict. Keep one side."),
    (r"=\s*[\u2018\u201c\u201d]", 'Use straight quotes: ".'),
    (r"&(?!#?\w+;)", "Write & as &amp;."),
)
"""By a pattern in the line at which the parser stopped."""


def parse_xml(text: str, source: Source) -> Element:
    # Counting the brackets refuses most floods before anything is built for them.
    brackets = text.count("<")
    if brackets > limits.MAX_ELEMENTS:
        uncounted = ("</", "<tile gid", "<tile/", "<tile /") if "<data" in text else ("</",)
        if brackets - sum(map(text.count, uncounted)) > limits.MAX_ELEMENTS:
            raise source.error("", TOO_MANY)
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.buffer_size = 1 << 16
    document = Element("", {}, source, "")
    opened, texts = [document], [list[str]()]

    def start(tag: str, attributes: dict[str, str]) -> None:
        parent = opened[-1]
        if len(opened) > limits.MAX_NESTING:
            raise source.error(parser.CurrentLineNumber, TOO_DEEP)
        if tag == "tile" and parent.tag in ("data", "chunk"):
            if isinstance(parent.content, str):
                parent.content = []
            parent.content.append(attributes.get("gid", "0"))
            opened.append(document)
        else:
            element = Element(tag, attributes, source, parser.CurrentLineNumber)
            parent.children.append(element)
            opened.append(element)
        texts.append([])

    def end(tag: str) -> None:
        element, pieces = opened.pop(), texts.pop()
        if pieces and not element.content:
            element.content = "".join(pieces)

    def doctype(name: str, system: str | None, public: str | None, declares: int) -> None:
        if declares:
            problem = (
                "The DOCTYPE declares entities or defaults, which Tiled never does. Remove it."
            )
            raise source.error(parser.CurrentLineNumber, problem)

    def entity(name: str, is_parameter: int) -> None:
        raise source.error(parser.CurrentLineNumber, f"The entity &{name}; is not defined.")

    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = lambda piece: texts[-1].append(piece)
    parser.StartDoctypeDeclHandler = doctype
    parser.SkippedEntityHandler = entity
    finished = False
    try:
        parser.Parse(text, False)
        finished = True
        parser.Parse("", True)
    except expat.ExpatError as error:
        problem = f"Not valid XML at column {error.offset + 1}: {expat.ErrorString(error.code)}."
        line = text.split("\n", error.lineno)[: error.lineno][-1]
        fix = next((fix for pattern, fix in _FIXES if re.search(pattern, line)), "")
        if finished and len(opened) > 1:
            problem = f"The file ends inside <{opened[-1].tag or 'tile'}>. It has been cut short."
        raise source.error(error.lineno, problem, fix) from None
    except UnicodeError as error:
        raise source.error("", f"Not valid XML: {error}.") from None
    finally:
        # The handlers refer to the parser. Without them, the tree is freed with no collection.
        parser.StartElementHandler = None
        parser.StartDoctypeDeclHandler = parser.SkippedEntityHandler = None
    return document.children[0]
