"""Every word that the game shows. Placeholders are named, so a translation can reorder them."""

CAPTION = "Tussock Meadow"
TAGLINE = "A storm has scattered the lambs and shaken down the stars"
HEROES = ("Poppy", "Reed", "Sloe", "Marigold")
PLACES = {"meadow": "The Meadow", "cave": "Glimmer Cave"}

JOIN = "{key} or {button}"
JOIN_PAD = "{button} on a pad"
TO_JOIN = "to join"
WALK_KEYS = "{up} {left} {down} {right}"
WALK_STICK = "Stick to walk"
HOP = "{button} to hop"
START = "Press {button} to set out"
SHARE_KEYBOARD = "{key}: two on one keyboard"
FULLSCREEN = "{key}: fullscreen"
QUIT = "{key}: quit"

COUNT = "{found}/{total}"
GOAL = "Gather the stars, and lead the lambs home"
LAMB_FOLLOWS = "Lead this lamb to the pen"
LAMBS_HOME = "Safe at home!"
DROP_IN = "Press {button} on a pad to join"

PAUSED = "Paused"
RESUME = "{button} to go on"
ABANDON = "{button} for the title"
UNPLUGGED = "{name}'s pad is unplugged"
PLUG_IN = "Plug it in and press {button}"

THE_END = "All safe by nightfall"
TIME = "The lambs are home and the stars are up, in {minutes}:{seconds:02}"
CONTINUE = "Press {button} to say good night"
