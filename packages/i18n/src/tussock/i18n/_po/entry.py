"""One entry of a catalog: a message, its translation and its comments."""

from dataclasses import dataclass, field
from typing import TypeAlias

Key: TypeAlias = tuple[str | None, str]
"""A message's context and text, which identify it within a catalog."""


@dataclass(slots=True)
class Entry:
    """A message with its translation and comments, as a catalog file has them."""

    fields: dict[str, str] = field(default_factory=dict)
    """The strings by keyword, such as `msgid` or `msgstr[1]`, in the file's order."""
    comments: list[str] = field(default_factory=list)
    """The comment lines, each with its leading `#`."""
    line: int | None = None
    """The line of its `msgid`, if it was read from a text file."""
    obsolete: bool = False
    """Whether it is commented out with `#~`."""

    @property
    def key(self) -> Key:
        """The context and the message."""
        return self.fields.get("msgctxt"), self.fields["msgid"]

    @property
    def plural(self) -> str | None:
        """The message's plural, if it has one."""
        return self.fields.get("msgid_plural")

    @property
    def forms(self) -> list[str]:
        """The translation, with one string for each plural form."""
        return [text for keyword, text in self.fields.items() if keyword.startswith("msgstr")]

    @property
    def flags(self) -> list[str]:
        """The flags, such as `fuzzy`, in the file's order."""
        flags = (flag.strip() for line in self.comment_lines(",") for flag in line[2:].split(","))
        return list(filter(None, flags))

    @property
    def is_usable(self) -> bool:
        """Whether `msgfmt` would compile it: it is current, not fuzzy, and has a first form."""
        return bool(self.forms[0]) and not self.obsolete and "fuzzy" not in self.flags

    def comment_lines(self, mark: str) -> list[str]:
        """Returns the comments of one kind: `mark` is one of `.:,|`, or "" for the translator's."""
        if mark:
            return [line for line in self.comments if line.startswith(mark, 1)]
        return [line for line in self.comments if not line.startswith((".", ":", ",", "|"), 1)]
