"""Finding, using and dropping things."""

from .combat import wound
from .kinds import ARMOURS, HEIGHT, PACK_SIZE, POWERS, WEAPONS, WIDTH, Beast, Item, Tile
from .senses import foes_in_sight, walking_distances
from .state import Happening, Run


def pick_up(run: Run) -> None:
    hero = run.hero
    item = run.floor.items.pop(hero.at, None)
    if item is Item.GOLD:
        amount = run.dice.roll(5, 15) * run.depth
        hero.gold += amount
        run.tell(Happening.FOUND_GOLD, amount=amount)
    elif item is Item.EMBER:
        hero.has_ember = True
        _raise_wraiths(run)
        run.tell(Happening.TOOK_EMBER)
    elif item in WEAPONS:
        hero.weapon = max(item, hero.weapon or item, key=WEAPONS.__getitem__)
        run.tell(Happening.EQUIPPED, item=hero.weapon)
    elif item in ARMOURS:
        hero.armour = max(item, hero.armour or item, key=ARMOURS.__getitem__)
        run.tell(Happening.EQUIPPED, item=hero.armour)
    elif item and len(hero.pack) < PACK_SIZE:
        hero.pack.append(item)
        run.tell(Happening.FOUND, item=item)
    elif item:
        run.floor.items[hero.at] = item
        run.tell(Happening.PACK_FULL, item=item)


def _raise_wraiths(run: Run) -> None:
    """Puts wraiths on every floor above, to guard the way back."""
    for floor in run.floors[:-1]:
        walk = walking_distances(floor, floor.find(Tile.DOWN))
        spots = [at for at in floor.find(Tile.GROUND) if walk.distance(*at) > 8]
        spots = [at for at in spots if not floor.monster_at(at)]
        for _ in range(3):
            floor.spawn(Beast.WRAITH, run.dice.take(spots), awake=True)


def use(run: Run, slot: int) -> bool:
    """Uses an item, and returns whether it did. One that would do nothing is kept."""
    hero, foes = run.hero, foes_in_sight(run)
    match hero.pack[slot]:
        case Item.POTION:
            if not heal(run, POWERS[Item.POTION]):
                return False
        case Item.ELIXIR:
            hero.max_health += POWERS[Item.ELIXIR]
            hero.health += POWERS[Item.ELIXIR]
            run.tell(Happening.STRENGTHENED, amount=POWERS[Item.ELIXIR])
        case Item.FIRE | Item.FROST if not foes:
            run.tell(Happening.NO_TARGET)
            return False
        case Item.FIRE:
            run.tell(Happening.BLAZED)
            for monster in foes:
                wound(run, monster, POWERS[Item.FIRE])
        case Item.FROST:
            run.tell(Happening.FROZE)
            for monster in foes:
                monster.frozen, monster.aim = POWERS[Item.FROST], []
        case Item.BLINK:
            spots = [cell for cell in run.floor.find(Tile.GROUND) if run.is_free(cell)]
            danger = walking_distances(run.floor, [hero.at, *(m.at for m in run.floor.monsters)])
            hero.at = max(spots, key=lambda at: danger.distance(*at))
            run.tell(Happening.BLINKED)
        case Item.CHART:
            run.floor.seen = [2**WIDTH - 1] * HEIGHT
            run.tell(Happening.CHARTED)
    del hero.pack[slot]
    return True


def heal(run: Run, most: int) -> bool:
    amount = min(most, run.hero.max_health - run.hero.health)
    run.hero.health += amount
    run.tell(Happening.HEALED if amount else Happening.UNHURT, amount=amount, at=run.hero.at)
    return amount > 0


def drop(run: Run, slot: int) -> bool:
    if run.hero.at in run.floor.items:
        run.tell(Happening.NO_ROOM)
        return False
    item = run.floor.items[run.hero.at] = run.hero.pack.pop(slot)
    run.tell(Happening.DROPPED, item=item)
    return True
