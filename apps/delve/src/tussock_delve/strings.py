"""The game's text. It is translated as it is drawn, from the catalogs in locales."""

from tussock.i18n import _, ngettext, pgettext

from .rules import Beast, Happening, Item, Tile

# Translators: The window's title. Tussock is the engine's name.
CAPTION = _("Tussock Delve")
TAGLINE = _("A dragon took the Ember. The village grows cold.")
CHOICES = {
    "continue": _("Continue"),
    "new": _("New game"),
    "help": _("How to play"),
    "quit": _("Quit"),
    "resume": _("Back to the game"),
    "skin": _("Change the look"),
    "language": _("Change the language"),
    "leave": _("Save and leave"),
    "keep": _("Keep the saved game"),
    "replace": _("Start again"),
}
NOTICES = {
    "damaged": _("The saved game could not be read. It will be kept aside."),
    "too_new": _("The saved game is from a newer version. This one will not save."),
    "recovered": _("The saved game was damaged, so the one before it was loaded."),
    "unsaved": _("The game could not be saved."),
}
HEADINGS = {"pause": _("Paused"), "confirm": _("Give up the saved game?")}

# Translators: This and the next few go in a panel that is 16 letters wide.
DEPTH = _("Floor {depth} of {bottom}")
HEALTH = _("Health")
LEVEL = _("Level {level}")
DAMAGE = _("Damage")
DEFENCE = _("Defence")
GOLD = _("Gold")
PACK = _("Pack")
IN_SIGHT = _("In sight")
CLIMB = _("Climb out!")

BEASTS = {
    Beast.RAT: (_("Rat"), pgettext("subject", "The rat")),
    Beast.BAT: (_("Bat"), pgettext("subject", "The bat")),
    Beast.GOBLIN: (_("Goblin"), pgettext("subject", "The goblin")),
    Beast.SLIME: (_("Slime"), pgettext("subject", "The slime")),
    Beast.ARCHER: (_("Archer"), pgettext("subject", "The archer")),
    Beast.OGRE: (_("Ogre"), pgettext("subject", "The ogre")),
    Beast.WRAITH: (_("Wraith"), pgettext("subject", "The wraith")),
    Beast.DRAGON: (_("Dragon"), pgettext("subject", "The dragon")),
}
"""Each monster's name as a label, and as the subject of a sentence."""

ITEMS = {
    Item.POTION: _("Healing potion"),
    Item.ELIXIR: _("Elixir of life"),
    Item.FIRE: _("Scroll of fire"),
    Item.FROST: _("Scroll of frost"),
    Item.BLINK: _("Scroll of escape"),
    Item.CHART: _("Map of the floor"),
    Item.DAGGER: _("Dagger"),
    Item.SWORD: _("Sword"),
    Item.AXE: _("Battle axe"),
    Item.LEATHER: _("Leather jerkin"),
    Item.MAIL: _("Chain mail"),
    Item.GOLD: GOLD,
    Item.EMBER: _("The Ember"),
}
EFFECTS = {
    Item.POTION: _("Restores {n} health."),
    Item.ELIXIR: _("Adds {n} to your health, for good."),
    Item.FIRE: _("Does {n} damage to all in sight."),
    Item.FROST: _("Freezes all in sight for {n} turns."),
    Item.BLINK: _("Takes you far from any danger."),
    Item.CHART: _("Shows the whole of this floor."),
}
EMPTY_PACK = _("Your pack is empty.")

EVENTS = {
    Happening.ARRIVED: _("The Ember lies five floors down. Bring it back here."),
    Happening.DESCENDED: _("You go down to floor {n}."),
    Happening.CLIMBED: _("You climb to floor {n}."),
    # Translators: {beast} is the subject, such as "The rat". {n} is the damage.
    Happening.HIT: _("{beast} takes {n} damage."),
    Happening.KILLED: _("{beast} dies."),
    Happening.HURT: _("{beast} hits you for {n}."),
    Happening.SHOT: _("{beast} shoots you for {n}."),
    Happening.BURNT: _("{beast} burns you for {n}."),
    Happening.WOUND_UP: _("{beast} raises its club. Move!"),
    Happening.INHALED: _("{beast} draws a deep breath. Move!"),
    Happening.DODGED: _("{beast} misses."),
    Happening.SPLIT: _("The slime splits in two."),
    Happening.LEVELLED: _("You reach level {n}!"),
    Happening.FOUND: _("Found: {item}."),
    Happening.FOUND_GOLD: _("Found: {n} gold."),
    Happening.PACK_FULL: _("No room in your pack: {item}."),
    Happening.DROPPED: _("Dropped: {item}."),
    Happening.NO_ROOM: _("Something is lying here already."),
    Happening.EQUIPPED: _("Equipped: {item}."),
    Happening.HEALED: _("You regain {n} health."),
    Happening.STRENGTHENED: _("Your health grows by {n}."),
    Happening.BLAZED: _("Fire fills the room!"),
    Happening.FROZE: _("Your foes freeze solid."),
    Happening.BLINKED: _("You are somewhere else."),
    Happening.CHARTED: _("You know this floor now."),
    Happening.NO_TARGET: _("There is no foe in sight."),
    Happening.UNHURT: _("You are not hurt."),
    Happening.TOOK_EMBER: _("The Ember is yours! Far above, the dead awake. Climb out!"),
    Happening.NEEDS_EMBER: _("You cannot go home without the Ember."),
    Happening.NOT_ALONE: _("Not with a foe in sight."),
    Happening.NOWHERE: _("There is nothing more to explore."),
}

# Translators: This and the next few follow the name of a key, several to a line. Keep them short.
WAIT = _("Wait")
UNDERFOOT = {Tile.DOWN: _("Go down"), Tile.UP: _("Go up"), Tile.SPRING: _("Drink")}
EXPLORE = _("Explore")
MENU = _("Menu")
HELP = _("Help")
USE = _("Use")
DROP = _("Drop")
CLOSE = _("Close")

CONTROLS = {
    "move": _("Walk, or attack"),
    "act": _("Stairs, spring, or wait"),
    "explore": _("Explore, and walk onward"),
    "pack": _("Open your pack"),
    "skin": CHOICES["skin"],
    "menu": MENU,
}
GOAL = _("Take the dragon's Ember on floor 5, then climb out.")
YOU = _("You")
HABITS = {
    # Translators: This and the next seven describe a monster, in 24 letters at most.
    Beast.RAT: _("Weak, never alone"),
    Beast.BAT: _("Fast and erratic"),
    Beast.GOBLIN: _("Surrounds you"),
    Beast.SLIME: _("Splits when hit"),
    Beast.ARCHER: _("Shoots in a line"),
    Beast.OGRE: _("Slow, hits hard"),
    Beast.WRAITH: _("Hunts the thief"),
    Beast.DRAGON: _("Breathes fire"),
}
TIPS = (
    _("Foes move when you do. Sleepers take double damage."),
    _("Marked ground is struck next turn. Step off, hit back."),
    _("Wounds don't mend unaided. A spring heals you once."),
)
LEGEND = {Tile.DOWN: _("Stairs down"), Tile.UP: _("Stairs up"), Tile.SPRING: _("Spring")}

WON = _("You bring the Ember home")
WON_DETAIL = _("Every hearth in the village is lit again.")
DIED = _("You have died")
DIED_DETAIL = _("{beast} got the better of you on floor {depth}.")
TURNS = ngettext("{n} turn", "{n} turns")
KILLS = ngettext("{n} foe slain", "{n} foes slain")
SCORE = _("Score: {n}")
