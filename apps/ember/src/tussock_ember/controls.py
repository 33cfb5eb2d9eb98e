"""What the keys and pads do."""

from tussock.scenegraph import InputMap, Players


def whole_keyboard() -> InputMap:
    """Returns the input map for a pad, or for one player who has the whole keyboard."""
    return InputMap.default().merge(
        {
            "fire": ["Space", "Z", "Pad.A"],
            "attack": ["X", "J", "Pad.X"],
            "skip": ["Tab", "Pad.Back"],
            "pause": ["Escape", "P", "Pad.Start"],
        }
    )


def share_keyboard(players: Players) -> None:
    """Splits the keyboard between two players."""
    players.split_keyboard(
        whole_keyboard().half("left").merge({"attack": ["F", "Pad.X"]}),
        whole_keyboard().half("right").merge({"attack": ["Period", "Pad.X"]}),
    )
