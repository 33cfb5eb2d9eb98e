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
# Translators: Keep ":or". It joins the buttons with your word for "or".
PRESS_TO_JOIN = _("Press {buttons:or}")
# Translators: Starts the game.
START = _("Set out")
# Translators: Goes on from the saved game.
LOAD = _("Continue")
NEW_GAME = _("New game")
WILL_REPLACE = _("A new game replaces the saved one.")
WILL_NOT_SAVE = _("The newer save is kept, so this game will not be saved.")
SAVE_RECOVERED = _("The save was damaged, so the one before it was restored.")
SAVE_DAMAGED = _("The save is damaged and cannot be opened.")
SAVE_UNREADABLE = _("The save cannot be read at the moment.")
SAVE_TOO_NEW = _("The save is from a newer version. Update the game to continue.")
SETTINGS = _("Settings")
QUIT = _("Quit")
SHARE_KEYBOARD = _("Two on one keyboard")
ASK_NAME = _("What is your name?")
# Translators: A button, pressed when the name is right.
READY = _("Ready")

# Translators: The tab that has the language and fullscreen.
GENERAL = _("General")
SHARED = _("These are for everyone. Each player has their own controls.")
# Translators: The tab that has the volumes.
SOUND = _("Sound")
CONTROLS = _("Controls")
FULLSCREEN = _("Fullscreen")
BACK = _("Back")
# Translators: These name what a key or a button does.
UP, DOWN = pgettext("action", "Up"), pgettext("action", "Down")
LEFT, RIGHT = pgettext("action", "Left"), pgettext("action", "Right")
JUMP, TALK = pgettext("action", "Hop"), pgettext("action", "Talk")
PAUSE = pgettext("action", "Pause")

GOAL = _("Gather the stars, and lead the lambs home")
# Translators: The pen is the lambs' fenced field.
LAMB_FOLLOWS = _("Lead this lamb to the pen")
# Translators: How many have just been led into the pen.
LAMBS_HOME = ngettext("{n} lamb is safe at home!", "{n} lambs are safe at home!")
# Translators: {item} is its name, such as "Apple".
FOUND = _("Into the bag: {item}")
# Translators: The bell has been rung.
ANSWERED = _("A bleat! Someone is on their way")
UNANSWERED = _("No lamb is near enough to hear")
DROP_IN = _("Press {button} on a pad to join")

PAUSED = _("Paused")
RESUME = _("Go on")
BAG = _("Bag")
# Translators: {name} is a player's.
WHOSE_BAG = _("{name}'s bag")
EMPTY_BAG = _("Nothing yet. Walk over things to pick them up.")
# Translators: A button that saves the game. It then reads "Saved".
SAVE = _("Save")
SAVED = _("Saved")
NOT_SAVED = _("The game could not be saved.")
RENAME = _("Change name")
# Translators: Leaves the game for the title screen.
ABANDON = _("Leave the game")
REALLY_ABANDON = _("The game is saved. Everyone leaves together.")
# Translators: {name} is a player's.
UNPLUGGED = _("{name}'s pad is unplugged")
# Translators: "It" is the pad.
PLUG_IN = _("Plug it in and press {button}")

# Translators: An old shepherd. A teasel is a prickly plant.
GRANNY = _("Granny Teasel")
# Translators: Granny says these to a player, who may be of any gender.
GREETING = _("There you are, {name}! What a storm that was.")
PLIGHT = _("My lambs have run off, and my knees are too old to follow.")
OFFER = _("I can spare one thing to help you. Which will it be?")
TAKE = {"bell": _("The bell that calls lambs"), "boots": _("The boots, for speed")}
GIVEN = {
    "bell": _("It is in your bag. Ring it, and any lamb in earshot will come."),
    "boots": _("They fit! Off you go, quick as a hare."),
}
NOT_NOW = _("Not now")
HINT = _("If you see a glowcap in the cave, {name}, bring it to me.")
BARGAIN = _("Is that a glowcap? I will trade you for it.")
SWAP = {"apple": _("Three apples, please"), "feather": _("A feather, please")}
THANKS = _("Thank you, dear. That will make a fine soup.")

THE_END = _("All safe by nightfall")
# Translators: The stars are back in the sky. {time} is how long the game took.
TIME = _("The lambs are home and the stars are up, in {time}")
# Translators: Part of {time} in "...the stars are up, in {time}". Use the case that it needs.
MINUTES = npgettext("time taken", "{n} minute", "{n} minutes")
# Translators: Part of {time} in "...the stars are up, in {time}". Use the case that it needs.
SECONDS = npgettext("time taken", "{n} second", "{n} seconds")
# Translators: Joins the two, as in "2 minutes and 1 second".
BOTH = pgettext("time taken", "{minutes} and {seconds}")
CONTINUE = _("Say good night")
