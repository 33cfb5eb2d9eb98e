"""The code's text. It is translated as it is drawn, from the catalogs in locales."""

from tussock.i18n import _, ngettext, npgettext, pgettext

# Translators: The window's title. Tussock is the engine's name.
CAPTION = _("Tussock Meadow")
TAGLINE = _("A storm has scattered the lambs and shaken down the stars")
HEROES = (
    # Translators: The four heroes are named after plants. This one wears red.
    pgettext("hero", "Poppy"),
    # Translators: Wears blue.
    pgettext("hero", "Reed"),
    # Translators: Wears purple. The fruit of the blackthorn.
    pgettext("hero", "Sloe"),
    # Translators: Wears orange.
    pgettext("hero", "Marigold"),
)
PLACES = {"meadow": _("The Meadow"), "cave": _("Glimmer Cave")}

KEYS = {
    # Translators: Keys go by what is printed on them, or by what players call them.
    "Enter": pgettext("key", "Enter"),
    "Escape": pgettext("key", "Esc"),
    "Space": pgettext("key", "Space"),
}
ARROWS = {"Up": "↑", "Left": "←", "Down": "↓", "Right": "→"}

# Translators: A heading on an empty seat's card, over the buttons to press.
TO_JOIN = _("To join:")
# Translators: A key, and a pad's button. About 16 letters fit.
JOIN = _("{key} or {button}")
# Translators: A pad is a game controller. About 16 letters fit.
JOIN_PAD = _("{button} on a pad")
# Translators: The pad's thumbstick. About 16 letters fit.
WALK_STICK = _("Stick to walk")
# Translators: About 16 letters fit.
HOP = _("{button} to hop")
# Translators: Keep ":or". It joins each player's button with your word for "or".
START = _("Press {buttons:or} to set out")
SHARE_KEYBOARD = _("{key}: two on one keyboard")
FULLSCREEN = _("{key}: fullscreen")
QUIT = _("{key}: quit")
# Translators: A key and a pad's button, either of which picks the next language.
LANGUAGE = pgettext("language", "{key} or {button}:")

GOAL = _("Gather the stars, and lead the lambs home")
# Translators: The pen is the lambs' fenced field.
LAMB_FOLLOWS = _("Lead this lamb to the pen")
# Translators: How many have just been led into the pen.
LAMBS_HOME = ngettext("{n} lamb is safe at home!", "{n} lambs are safe at home!")
DROP_IN = _("Press {button} on a pad to join")

PAUSED = _("Paused")
RESUME = _("{buttons:or} to go on")
# Translators: Leaves the game for the title screen.
ABANDON = _("{buttons:or} for the title")
# Translators: {name} is one of the four heroes.
UNPLUGGED = _("{name}'s pad is unplugged")
# Translators: "It" is the pad.
PLUG_IN = _("Plug it in and press {button}")

THE_END = _("All safe by nightfall")
# Translators: The stars are back in the sky. {time} is how long the game took.
TIME = _("The lambs are home and the stars are up, in {time}")
# Translators: Part of {time} in "...the stars are up, in {time}". Use the case that it needs.
MINUTES = npgettext("time taken", "{n} minute", "{n} minutes")
# Translators: Part of {time} in "...the stars are up, in {time}". Use the case that it needs.
SECONDS = npgettext("time taken", "{n} second", "{n} seconds")
# Translators: Joins the two, as in "2 minutes and 1 second".
BOTH = pgettext("time taken", "{minutes} and {seconds}")
CONTINUE = _("Press {buttons:or} to say good night")
