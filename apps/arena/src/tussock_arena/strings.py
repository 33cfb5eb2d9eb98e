"""The game's text. It is translated as it is drawn, from the catalogs in locales."""

from tussock.i18n import _, ngettext, pgettext

# Translators: The window's title. Tussock is the engine's name.
CAPTION = _("Tussock Arena")
# Translators: The core is a reactor in the middle of the arena.
TAGLINE = ngettext("Defend the core for {n} second", "Defend the core for {n} seconds")
# Translators: To dash is to make a burst of speed, which destroys the drones in its way.
RULES = _("Your guns aim themselves. Gems add more guns. Dash through drones.")

ARROWS = {"Up": "↑", "Left": "←", "Down": "↓", "Right": "→"}

PLAYER = _("Player {number}")
# Translators: Short for "Player 1". About 4 letters fit.
PLAYER_SHORT = _("P{number}")
# Translators: A heading on an empty seat's card, over the buttons to press.
TO_JOIN = _("To join:")
# Translators: A key, and a pad's button. About 20 letters fit.
JOIN = _("{key} or {button}")
# Translators: The pad's thumbstick. About 20 letters fit.
FLY_STICK = _("Stick to fly")
# Translators: About 20 letters fit.
DASH = _("{button} to dash")
START = _("Start")
SHARE_KEYBOARD = _("{key}: two on one keyboard")
FULLSCREEN = _("{key}: fullscreen")
QUIT = _("{key}: quit")
# Translators: A key and a pad's button, either of which picks the next language.
LANGUAGE = pgettext("language", "{key} or {button}:")

# Translators: A wave of enemies. About 10 letters fit.
WAVE = _("Wave {number}")
LAST_WAVE = _("Last wave")
# Translators: The player's ship was destroyed, and will be back in a moment.
REBUILDING = _("Rebuilding…")
# Translators: A pad is a game controller.
DROP_IN = _("Press {button} on a pad to join")

PAUSED = _("Paused")
RESUME = _("Resume")
ABANDON = _("Leave the round")
UNPLUGGED = _("Player {number}'s pad is unplugged")
# Translators: "It" is the pad.
PLUG_IN = _("Plug it in and press {button}")

WON = _("The core holds!")
LOST = _("The core is lost")
# Translators: How many a player destroyed. About 10 letters fit.
KILLS = pgettext("column", "Drones")
# Translators: How many a player collected. About 10 letters fit.
GEMS = pgettext("column", "Gems")
POINTS = pgettext("column", "Score")
BEST = _("Best score: {score}")
NEW_BEST = _("A new best score!")
BEST_UNREADABLE = _("The best score cannot be read")
BEST_UNSAVED = _("The best score could not be saved")
CONTINUE = _("Continue")
