"""The debug view's options, which a release build has too, although it lacks the view."""

from dataclasses import dataclass

from tussock.values import Key, parse_button


@dataclass(slots=True)
class DebugOptions:
    """The keys of the statistics and of the debug menu, and whether the statistics are shown."""

    stats_key: Key | None
    debug_key: Key | None
    cell_size: tuple[int, int]
    """The size of a character cell in the game's pixels, for drawing in a terminal."""
    show_stats: bool = False


def checked_key(option: str, key: Key | str | None) -> Key | None:
    button = None if key is None else parse_button(key)
    if not (button is None or isinstance(button, Key)):
        raise ValueError(f"{option} takes a key of the keyboard, not {key!r}.")
    return button
