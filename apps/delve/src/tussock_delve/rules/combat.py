"""Wounds, deaths and what comes of them."""

from .kinds import BEASTS, Beast, Item
from .state import Fate, Happening, Monster, Run, beside

_HEALTH_A_LEVEL = 4
_SMALLEST_SLIME = 3


def wound(run: Run, monster: Monster, amount: int) -> None:
    monster.health -= amount
    monster.awake = True
    if monster.health <= 0:
        _kill(run, monster, amount)
        return
    run.tell(Happening.HIT, monster.kind, amount=amount, at=monster.at)
    room = [cell for cell in beside(monster.at) if run.is_free(cell)]
    half = monster.health // 2
    if monster.kind is Beast.SLIME and half >= _SMALLEST_SLIME and room:
        monster.health -= half
        run.floor.spawn(Beast.SLIME, run.dice.pick(room), half, awake=True)
        run.tell(Happening.SPLIT)


def _kill(run: Run, monster: Monster, amount: int) -> None:
    hero = run.hero
    run.floor.monsters.remove(monster)
    run.tell(Happening.KILLED, monster.kind, amount=amount, at=monster.at)
    if monster.kind is Beast.DRAGON:
        run.floor.items[monster.at] = Item.EMBER
    hero.kills += 1
    hero.experience += BEASTS[monster.kind].experience
    while hero.experience >= hero.next_level:
        hero.experience -= hero.next_level
        hero.level += 1
        hero.max_health += _HEALTH_A_LEVEL
        hero.health = min(hero.health + 2 * _HEALTH_A_LEVEL, hero.max_health)
        run.tell(Happening.LEVELLED, amount=hero.level)


def strike_hero(run: Run, monster: Monster, how: Happening, extra: int = 0) -> None:
    hero, most = run.hero, BEASTS[monster.kind].damage
    amount = max(run.dice.roll(most // 2, most) + extra - hero.defence, 1)
    hero.health = max(hero.health - amount, 0)
    run.tell(how, monster.kind, amount=amount, at=hero.at)
    if not hero.health:
        run.fate, run.killer = Fate.DIED, monster.kind
