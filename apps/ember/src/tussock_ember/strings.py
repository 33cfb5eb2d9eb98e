"""The game's text. It is translated as it is drawn, from the catalog in locales."""

from tussock.i18n import _

# Translators: The window's title. Tussock is the engine's name, and Ember is the hero's.
CAPTION = _("Tussock Ember")
ONE_PLAYER = _("One player")
TWO_PLAYERS = _("Two players")
# Translators: A pad is a game controller, and A is its button.
JOIN = _("Player two, press A on a pad.")
SHARE_KEYBOARD = _("Share the keyboard")
# Translators: The keys that move, jump and swing the sword, for each player.
SHARED_KEYS = _("1: WASD, Space and F\n2: Arrows, Enter and Period")
SETTINGS = _("Settings")
CONTROLS = _("Controls")
QUIT = _("Quit")
BACK = _("Back")
PAUSED = _("Paused")
RESUME = _("Resume")
TO_TITLE = _("Back to the title")
# Translators: Skips a scene of the story.
SKIP = _("Skip")

LEFT, RIGHT, UP, DOWN = _("Left"), _("Right"), _("Up"), _("Down")
JUMP, ATTACK, PAUSE = _("Jump"), _("Sword"), _("Pause")

SIGNS = {
    "jump": _("<jump/> jumps. Hold it to go higher."),
    "attack": _("<attack/> swings your sword."),
    "climb": _("<up/> climbs a ladder."),
    "lift": _("Wait for the stone. It will carry you."),
}
ROOMS = {
    "village": _("Wick Village"),
    "gorge": _("Windy Gorge"),
    "cave": _("The Deep Dark"),
    "tower": _("The Old Tower"),
    "summit": _("The Beacon"),
}

# Translators: An old owl, who is a woman and looks after the beacon.
KEEPER = _("Keeper")
# Translators: The hero, a child with a flame for hair.
HERO = _("Ember")
# Translators: A giant moth.
MOTH = _("Gloam")
BEACON_IS_OUT = _("Ember! The <fire>beacon</fire> has gone out,<wait/> and the sun cannot find us.")
THIEF = _("There goes the thief! That moth has <shake>swallowed</shake> the flame.")
PROMISE = _("Then I will bring it back.")
ADVICE = _("Light the <fire>fire bowls</fire> on your way. They will call you back if you fall.")
TAUNT = _("<wave>Another little light.</wave><wait/> And I am still so hungry.")
DAWN = _("There.<wait/> Good morning, everyone.")

THE_END = _("The sun is back!")
# Translators: How many were collected, and how many there are.
SPARKS = _("Sparks: {found} of {total}")
TIME = _("Time: {minutes}:{seconds:02}")
FALLS = _("Falls: {falls}")
