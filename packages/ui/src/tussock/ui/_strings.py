"""Every word that the toolkit itself shows. Its translations are in `locales`, beside this file.

A message needs a context that starts with `ui`, so that it is never taken for one of a game's.
"""

from tussock.i18n import pgettext

BACK = pgettext("ui", "Back")
CANCEL = pgettext("ui", "Cancel")
OK = pgettext("ui", "OK")
