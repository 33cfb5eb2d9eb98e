"""HUDs of widgets, beside the same labels and bars placed by hand in pygame-ce."""

from collections.abc import Callable
from functools import partial
from itertools import count

from ordinary.comparison import Comparison, Frame
from ordinary.ours import play
from ordinary.peers import BACKGROUND, default_font, open_pygame
from tussock.scenegraph import Node2D
from tussock.ui import Column, Hud, Label, Panel, ProgressBar, Row

PEER = "pygame-ce, by hand"


def bars(size: int, changing: int | None = None) -> Frame:
    """Labels with a bar each. The first `changing` of them change, or all if that is None."""
    pairs = [(Label("Score 0"), ProgressBar(30, maximum=100)) for _ in range(size)]
    across = 1 if size < 10 else 5

    class Root(Node2D):
        tick = 0

        def on_update(self, dt: float) -> None:
            self.tick += 1
            for label, bar in pairs[:changing]:
                label.text, bar.value = f"Score {self.tick}", self.tick % 100

    rows = [
        Row(*[widget for pair in pairs[i : i + across] for widget in pair])
        for i in range(0, size, across)
    ]
    root = Root()
    root.add_node(Hud(Column(*rows)))
    return play(root)


def pygame_bars(size: int, changing: int | None = None) -> Frame:
    (pygame, screen), font, ticks = open_pygame(), default_font(), count()
    still, changed = font.render("Score 0", True, "white"), size if changing is None else changing

    def frame() -> None:
        tick = next(ticks)
        screen.fill(BACKGROUND)
        for i in range(size):
            x, y = i % 5 * 250, i // 5 * 30
            label = font.render(f"Score {tick}", True, "white") if i < changed else still
            screen.blit(label, (x, y))
            pygame.draw.rect(screen, "gray", (x + 100, y, 100, 16), border_radius=4)
            pygame.draw.rect(screen, "red", (x + 100, y, tick % 100, 16), border_radius=4)

    return frame


def labels(name: str, text: Callable[[int], str], changing: int | None = None) -> Comparison:
    """Labels on a panel, of which the first `changing` show the `text` of each tick."""

    def ours(size: int) -> Frame:
        shown = [Label(text(0), text_size=16) for _ in range(size)]

        class Root(Node2D):
            tick = 0

            def on_update(self, dt: float) -> None:
                self.tick += 1
                for label in shown[:changing]:
                    label.text = text(self.tick)

        root = Root()
        root.add_node(Hud(Panel(Column(*[Row(*shown[i : i + 5]) for i in range(0, size, 5)]))))
        return play(root)

    def peer(size: int) -> Frame:
        screen, font, ticks = open_pygame()[1], default_font(), count()
        still, changed = font.render(text(0), True, "white"), size if changing is None else changing

        def frame() -> None:
            tick = next(ticks)
            screen.fill(BACKGROUND)
            for i in range(size):
                label = font.render(text(tick), True, "white") if i < changed else still
                screen.blit(label, (i % 5 * 250, i // 5 * 30))

        return frame

    return Comparison(name, (5, 50), ours, {PEER: peer})


CORE = [
    Comparison("hud_all_change", (5, 50), bars, {PEER: pygame_bars}),
    Comparison(
        "hud_one_changes",
        (50,),
        partial(bars, changing=1),
        {PEER: partial(pygame_bars, changing=1)},
    ),
]
MORE = [
    labels("labels_same_size", lambda tick: f"Time {tick % 1000:03}"),
    labels("labels_resize", lambda tick: "Ammo " + "I" * (tick % 9)),
    labels("one_label_resizes", lambda tick: "Ammo " + "I" * (tick % 9), changing=1),
    labels("hud_idle", lambda tick: "Score 0", changing=0),
]
