"""Values as people and other programs write them."""

import re
from typing import Any


def whole_to_int(value: Any) -> Any:
    """Returns a whole float such as 16.0 as an int, and any other value unchanged."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def portable_path(text: str) -> str:
    """Returns a path that a file states, with / between its folders. Raises ValueError."""
    if re.search(r"[\0-\x1f]", text):
        raise ValueError(
            f"{text!r:.200} holds a control character, because a backslash in quotes starts an "
            "escape. Write the path with / between its folders."
        )
    return text.replace("\\", "/")
