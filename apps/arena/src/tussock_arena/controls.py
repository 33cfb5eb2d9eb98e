"""What the keys and pads do."""

from tussock.game import Game
from tussock.scenegraph import InputMap, Player
from tussock.values import Device, Key, PadButton, control_name

from . import strings

# These keys work whether or not the keyboard has a seat, so they are in no player's map.
BACK = Key.ESCAPE
FULLSCREEN = Key.F11
SHARE_KEYBOARD = Key.TAB
LANGUAGE = Key.L
LANGUAGE_BUTTON = PadButton.Y

PAD_CONFIRM = control_name(PadButton.A).removeprefix("Pad.")
"""The confirm button's name, for prompts aimed at a pad that no player holds yet."""
PAD_LANGUAGE = control_name(LANGUAGE_BUTTON).removeprefix("Pad.")


def whole_keyboard() -> InputMap:
    """Returns the input map for a pad, or for one player who has the whole keyboard."""
    return InputMap.default().merge(
        {
            "dash": ["Space", "Enter", "Pad.A", "Pad.RightShoulder"],
            "pause": ["P", "Pad.Start"],
            "abandon": ["Q", "Pad.Back"],
            "leave": ["Backspace", "Pad.B"],
        }
    )


def toggle_shared_keyboard(game: Game) -> None:
    """Splits the keyboard between two players, or gives it back whole to the first."""
    players = game.players
    if len(players.on_keyboard) > 1:
        players.unseat(players.on_keyboard[1])
    else:
        players.split_keyboard(
            whole_keyboard().half("right").merge({"dash": "Enter"}),
            whole_keyboard().half("left").merge({"dash": "Space"}),
        )


def toggle_fullscreen(game: Game) -> None:
    game.fullscreen = not game.fullscreen


def wants_next_language(game: Game) -> bool:
    """Returns whether the language key, or its button on any pad, seated or not, was pressed."""
    pads = map(Device.pad, game.input.pads)
    return game.input.pressed(LANGUAGE) or any(game.input.pressed(LANGUAGE_BUTTON, p) for p in pads)


def steering_keys(player: Player) -> str:
    ways = (("move_y", -1), ("move_x", -1), ("move_y", 1), ("move_x", 1))
    labels = (player.prompt(*way) for way in ways)
    return " ".join(strings.ARROWS.get(label, label) for label in labels)
