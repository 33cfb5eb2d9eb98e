"""The colours of the game's menus and text."""

from tussock.draw import Span
from tussock.ui import Scheme, Sounds, Theme, default_theme, prompt_span
from tussock.values import Color

NIGHT = Color.parse("#140f24")
GOLD = Color.parse("#ffb03a")
FIRE = Color.parse("#ff6a2b")
ICE = Color.parse("#5fd4ff")

SPANS = {
    "fire": Span(GOLD),
    "wait": Span(pause=0.35),
    "wave": Span(wave=1),
    "shake": Span(shake=1),
    "jump": prompt_span("fire"),
    "attack": prompt_span("attack"),
    "up": prompt_span("move_y", sign=-1),
}


def dusk() -> Theme:
    """Returns the pixel theme in the game's colours."""
    scheme = Scheme(
        pixel=True,
        text=Color.parse("#f4e6d0"),
        panel=Color.parse("#1f1837"),
        control=Color.parse("#46305f"),
        accent=GOLD,
        meter=FIRE,
    )
    sounds = Sounds(move="sounds/focus.ogg", adjust="sounds/focus.ogg", activate="sounds/press.ogg")
    return default_theme(scheme).with_sounds(sounds)
