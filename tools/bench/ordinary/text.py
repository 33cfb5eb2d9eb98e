"""Text drawn by a one-file App.

In the lambdas, `c` is the canvas, `s` is pygame's screen, `p` holds its font and `t` is the tick.
"""

# mypy: disable-error-code="func-returns-value"

import math
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

from ordinary.calls import Points, Pygame, calls
from ordinary.comparison import Comparison, Frame
from ordinary.inputs import starts
from ordinary.ours import one_file
from ordinary.peers import BACKGROUND, default_font, open_pygame
from tussock.draw import Canvas, Image, Span
from tussock.i18n import _ as message
from tussock.text import FontStack, pixel_font
from tussock.values import Color

PROSE = 2 * (
    "The lambs are out again, and night is near. Bring back %d of them before the fox wakes, "
    "and mind the river by the old mill. "
)


def word(number: int) -> str:
    return "".join(chr(97 + int(digit)) for digit in str(number))


NAMES = [f"Goblin {word(number)}" for number in range(1000)]


def _new_prose(numbers: Iterator[int]) -> str:
    return (PROSE % (1, 2)).replace("fox", word(next(numbers)))


def wrapped(size: int) -> Frame:
    numbers = count()

    def draw(canvas: Canvas) -> None:
        for i in range(size):
            canvas.text(_new_prose(numbers), i % 4 * 310, i // 4 * 140, width=300)

    return one_file(draw)


def pygame_wrapped(size: int) -> Frame:
    screen, font, numbers = open_pygame()[1], default_font(), count()

    def frame() -> None:
        screen.fill(BACKGROUND)
        for i in range(size):
            paragraph = font.render(_new_prose(numbers), True, "white", None, 300)
            screen.blit(paragraph, (i % 4 * 310, i // 4 * 140))

    return frame


def outlined(size: int) -> Frame:
    numbers, rows = count(), starts(size)

    def draw(canvas: Canvas) -> None:
        for x, y, *_ in rows:
            canvas.text(str(next(numbers)), x, y, outline=1)

    return one_file(draw)


def pygame_outlined(size: int) -> Frame:
    screen, font, numbers, rows = open_pygame()[1], default_font(), count(), starts(size)

    def frame() -> None:
        screen.fill(BACKGROUND)
        for x, y, *_ in rows:
            text = str(next(numbers))
            dark = font.render(text, True, "black")
            screen.fblits([(dark, (x + a, y + b)) for a, b in ((1, 0), (-1, 0), (0, 1), (0, -1))])
            screen.blit(font.render(text, True, "white"), (x, y))

    return frame


def typewriter(canvas: Canvas, points: Points, tick: int) -> None:
    for i, (x, y) in enumerate(points):
        canvas.text(PROSE, x, y, width=300, spans={range((tick + i) % 250, 999): Color.TRANSPARENT})


def pygame_typewriter(draw: Any, screen: Any, pygame: Pygame, points: Points, tick: int) -> None:
    for i, at in enumerate(points):
        shown = PROSE[: 125 + (tick + i) % 125]
        screen.blit(pygame.font.render(shown, True, "white", None, 300), at)


def pygame_names(draw: Any, screen: Any, pygame: Pygame, points: Points, tick: int) -> None:
    if not pygame.kept:
        pygame.kept.extend(pygame.font.render(name, True, "white") for name in NAMES[: len(points)])
    for label, at in zip(pygame.kept, points, strict=True):
        screen.blit(label, at)


RICH = {
    "b": Span(Color.YELLOW, font=FontStack()),
    "coin": Span(image=Image.solid(16, 16)),
    "wave": Span(wave=3),
}
OFFER, CHEER = (
    message("Buy <b>{item}</b> for 5 <coin/>"),
    message("<wave>Well done, {name}!</wave>"),
)
OFFERS = [OFFER.format(item=name) for name in NAMES]
CHEERS = [CHEER.format(name=name) for name in NAMES]


def rich_text(canvas: Canvas, points: Points, tick: int) -> None:
    for text, (x, y) in zip(OFFERS, points, strict=False):
        canvas.text(text, x, y, spans=RICH)


def pygame_rich_text(draw: Any, screen: Any, pygame: Pygame, points: Points, tick: int) -> None:
    """pygame has no rich text, so each piece is rendered and placed by hand."""
    for name, (x, y) in zip(NAMES, points, strict=False):
        for words, color in (("Buy ", "white"), (name, "yellow"), (" for 5 ", "white")):
            piece = pygame.font.render(words, True, color)
            screen.blit(piece, (x, y))
            x += piece.get_width()
        screen.blit(pygame.image, (x, y))


def waving_text(canvas: Canvas, points: Points, tick: int) -> None:
    canvas.time = tick / 60
    for text, (x, y) in zip(CHEERS, points, strict=False):
        canvas.text(text, x, y, spans=RICH)


def pygame_waving_text(draw: Any, screen: Any, pygame: Pygame, points: Points, tick: int) -> None:
    if not pygame.kept:
        pygame.kept.extend(
            pygame.font.render(chr(code or 32), True, "white") for code in range(128)
        )
    for name, (x, y) in zip(NAMES, points, strict=False):
        for index, code in enumerate(f"Well done, {name}!".encode()):
            screen.blit(letter := pygame.kept[code], (x, y + 3 * math.sin(index * 0.6 - tick / 8)))
            x += letter.get_width()


def bitmap(name: str, text: Callable[[int], str], sizes: tuple[int, int], **style: Any) -> Any:
    """Compares changing text in a BMFont with `font.render`, which pygame-ce does fastest."""
    font, width = pixel_font(), style.get("width", 0)
    return calls(
        name,
        lambda c, ps, t: [
            c.text(text(t * 999 + i), x, y, font=font, **style) for i, (x, y) in enumerate(ps)
        ],
        lambda d, s, p, ps, t: [
            s.blit(p.font.render(text(t * 999 + i), False, "white", None, width), at)
            for i, at in enumerate(ps)
        ],
        sizes,
    )


CORE = [
    Comparison("wrapped_changing", (2, 20), wrapped, {"pygame-ce": pygame_wrapped}, 2),
    Comparison("outlined_numbers", (20, 200), outlined, {"pygame-ce": pygame_outlined}),
]
MORE = [
    calls("rich_text", rich_text, pygame_rich_text, (5, 200)),
    calls("waving_text", waving_text, pygame_waving_text, (5, 200)),
    bitmap("bitmap_numbers", lambda n: f"HP {n % 1000}", (20, 200)),
    bitmap("bitmap_words", lambda n: f"Hello {word(n)}", (3, 200)),
    bitmap("bitmap_wrapped", lambda n: _new_prose(iter([n])), (2, 20), width=300),
    calls("typewriter", typewriter, pygame_typewriter, (1, 10)),
    calls(
        "static_text",
        lambda c, ps, t: [c.text(name, x, y) for name, (x, y) in zip(NAMES, ps, strict=False)],
        pygame_names,
        (20, 1000),
    ),
    calls(
        "changing_numbers",
        lambda c, ps, t: [c.text(f"HP {t + i}", x, y) for i, (x, y) in enumerate(ps)],
        lambda d, s, p, ps, t: [
            s.blit(p.font.render(f"HP {t + i}", True, "white"), at) for i, at in enumerate(ps)
        ],
        (20, 200),
    ),
    calls(
        "changing_words",
        lambda c, ps, t: [
            c.text(f"Hello {word(t * 999 + i)}", x, y) for i, (x, y) in enumerate(ps)
        ],
        lambda d, s, p, ps, t: [
            s.blit(p.font.render(f"Hello {word(t * 999 + i)}", True, "white"), at)
            for i, at in enumerate(ps)
        ],
        (3, 200),
    ),
    calls(
        "outlined_words",
        lambda c, ps, t: [
            c.text(f"Hello {word(t * 999 + i)}", x, y, outline=1) for i, (x, y) in enumerate(ps)
        ],
        lambda d, s, p, ps, t: [
            [
                s.blit(p.font.render(f"Hello {word(t * 999 + i)}", True, ink), at)
                for ink in ("black", "white")
            ]
            for i, at in enumerate(ps)
        ],
        (3, 50),
    ),
]
