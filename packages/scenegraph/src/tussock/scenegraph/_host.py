"""Host, through which a node reaches the program that runs its tree."""

from tussock.draw import Font
from tussock.values import Rect

from ._players.player import Player


class Host:
    """The system that stands for the program around the tree. A Game is one."""

    font: Font | None = None
    """The font of text that is drawn with none of its own."""
    theme: object = None
    """The Theme, or its asset path, of every Menu and Hud that has none of its own."""
    clipboard: str = ""
    """The text on the system's clipboard."""
    fullscreen: bool = False
    """Whether the window fills the display."""
    skin: str | None = None
    """The name of the skin that Screens use if they have it."""
    console_size: tuple[int, int] | None = None
    """A Screen's columns and rows. With None, it has as many as fit."""
    cell_size: tuple[int, int] = (8, 16)
    """The width and height of a Screen's cells, in pixels."""

    @property
    def cells_only(self) -> bool:
        """Whether nothing but consoles can be seen, as in a terminal."""
        return False

    def close(self) -> None:
        """Ends the game, if there is one."""

    def stay_awake(self, seconds: float = 0.0) -> None:
        """Asks for ticks and draws for this much game time, and for one more tick at least.

        A turn-based game sleeps until an event unless something has asked. No other one sleeps.
        """

    def set_text_area(self, area: Rect) -> None:
        """Says where text is being typed on the game's screen, for an input method's candidates."""

    def remember_bindings(self, player: Player) -> None:
        """Keeps the player's `input_map` for later runs, if this host keeps anything."""
