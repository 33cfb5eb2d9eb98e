"""Every word that the toolkit itself shows. Its translations are in `locales`, beside this file.

A message needs a context that starts with `ui`, so that it is never taken for one of a game's.
"""

from tussock.i18n import pgettext

BACK = pgettext("ui", "Back")
CANCEL = pgettext("ui", "Cancel")
DONE = pgettext("ui", "Done")
OK = pgettext("ui", "OK")

# Translators: Headings of the two columns on the screen where controls are changed.
KEYBOARD = pgettext("ui", "Keyboard")
GAMEPAD = pgettext("ui", "Gamepad")
PRESS_KEY = pgettext("ui", "Press a key or a mouse button")
PRESS_BUTTON = pgettext("ui", "Press a button")
PRESS_OR_PUSH = pgettext("ui", "Press a button or push a stick")
# Translators: {control} is a key or a button. The seconds count down.
CANCELS_OR_WAIT = pgettext("ui", "{control} to cancel ({seconds})")
WAIT_TO_CANCEL = pgettext("ui", "Wait to cancel ({seconds})")
# Translators: {control} is a key or a button, and {actions} is what it does, such as "Jump".
IN_USE = pgettext("ui", "{control} is already used for “{actions}”.")
NEEDED = pgettext("ui", "{control} is the only control for “{actions}”. Change that first.")
RESERVED = pgettext("ui", "{control} is reserved.")
OTHER_PLAYERS = pgettext("ui", "Another player is using {control}.")
# Translators: A button. Two actions trade their keys.
SWAP = pgettext("ui", "Swap")
# Translators: A button. The key is taken from the action that has it.
REPLACE = pgettext("ui", "Replace")
RESET = pgettext("ui", "Reset to defaults")
RESET_QUESTION = pgettext("ui", "Put these controls back to their defaults?")
RESET_ANSWER = pgettext("ui", "Reset")
