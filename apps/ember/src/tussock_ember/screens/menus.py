"""The pause menu, the settings and the results."""

from functools import partial

from tussock.scenegraph import Edge, Node2D
from tussock.ui import (
    Button,
    Dialog,
    FullscreenToggle,
    Label,
    LanguagePicker,
    Menu,
    Panel,
    Rebinder,
    VolumeSlider,
    Widget,
)
from tussock.values import AnyText

from .. import controls, strings
from ..progress import Progress
from ..theme import GOLD

_ACTIONS: dict[str, AnyText | tuple[AnyText, AnyText]] = {
    "move_x": (strings.LEFT, strings.RIGHT),
    "move_y": (strings.UP, strings.DOWN),
    "fire": strings.JUMP,
    "attack": strings.ATTACK,
    "pause": strings.PAUSE,
}


class PauseMenu(Menu):
    def __init__(self, pauses: Node2D) -> None:
        super().__init__(toggle="pause", pauses=pauses, role="shaded")
        self.add_node(
            Panel(
                Label(strings.PAUSED, role="title", text_align="center"),
                Button(strings.RESUME, self.close),
                Button(strings.SETTINGS, partial(open_settings, self)),
                Button(strings.TO_TITLE, Edge("leave")),
                min_width=120,
            )
        )


def open_settings(over: Widget) -> None:
    def rebind() -> None:
        Dialog(Rebinder(_ACTIONS, controls.whole_keyboard())).open_over(dialog)

    dialog: Dialog = Dialog(
        LanguagePicker(),
        FullscreenToggle(),
        VolumeSlider(bus="music"),
        VolumeSlider(bus="effects"),
        Button(strings.CONTROLS, rebind),
        Button(strings.BACK, lambda: dialog.close()),
        title=strings.SETTINGS,
    )
    dialog.open_over(over)


class Ending(Menu):
    def __init__(self, progress: Progress, sparks: int) -> None:
        minutes, seconds = divmod(round(progress.seconds), 60)
        results = Panel(
            Label(strings.THE_END, role="title", text_color=GOLD),
            Label(strings.SPARKS.format(found=len(progress.sparks), total=sparks)),
            Label(strings.TIME.format(minutes=minutes, seconds=seconds)),
            Label(strings.FALLS.format(falls=progress.falls)),
            Button(strings.TO_TITLE, Edge("leave")),
            anchor="top-start",
        )
        super().__init__(results)
