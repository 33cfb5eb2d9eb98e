"""What can be in a bag. Their rules are in Countryside."""

from dataclasses import dataclass

from tussock.i18n import _, pgettext
from tussock.values import AnyText


@dataclass(frozen=True)
class Item:
    name: AnyText
    description: AnyText
    verb: AnyText | None = None
    """What using it is called, if it can be used."""


GIFTS = ("bell", "boots")
"""Granny gives each hero one of these."""

ITEMS = {
    "apple": Item(
        _("Apple"),
        _("A crisp windfall. Eat it to run for ten seconds."),
        pgettext("use an item", "Eat"),
    ),
    "feather": Item(
        _("Feather"),
        _("Toss it, and the wind takes you and your lambs to the farm."),
        pgettext("use an item", "Toss"),
    ),
    # Translators: A made-up mushroom.
    "glowcap": Item(_("Glowcap"), _("A shining mushroom. Granny Teasel is fond of them.")),
    "bell": Item(
        _("Bell"),
        _("Lost lambs come running, if they are near enough to hear."),
        pgettext("use an item", "Ring"),
    ),
    "boots": Item(_("Boots"), _("Light and springy. You walk faster in them.")),
}
"""The items by the name of their picture, which is also a pickup's `item` property in Tiled."""
