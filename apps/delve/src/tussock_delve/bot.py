"""A player that knows only what the hero sees. It shows that a run can be won."""

from .rules import (
    WAYS,
    Command,
    Interact,
    Item,
    Monster,
    Run,
    Step,
    Tile,
    Use,
    Wait,
    foes_in_sight,
    route_step,
    travel_step,
)


def careful(run: Run) -> Command:
    """Dodges, drinks and reads scrolls when it should."""
    hero, foes = run.hero, foes_in_sight(run)
    hunters = [each for each in foes if each.awake and not each.frozen]
    pressed = sum(each.health for each in hunters) > hero.health
    for item, wanted in (
        (Item.POTION, hero.health <= hero.max_health // 3),
        (Item.FIRE, pressed),
        (Item.FROST, pressed),
        (Item.ELIXIR, not foes),
        (Item.CHART, not foes),
    ):
        if wanted and item in hero.pack:
            return Use(hero.pack.index(item))
    danger = [cell for each in foes for cell in each.aim]
    if hero.at in danger:
        for dx, dy in WAYS[run.turn % 4 :] + WAYS:
            cell = hero.at[0] + dx, hero.at[1] + dy
            if run.is_free(cell) and cell not in danger:
                return Step((dx, dy))
    springs = [cell for cell in run.floor.find(Tile.SPRING) if run.floor.remembers(cell)]
    if springs and not hunters and hero.health <= hero.max_health // 2:
        way = route_step(run, springs)
        if way or hero.at in springs:
            return Step(way) if way else Interact()
    return _onward(run, foes)


def reckless(run: Run) -> Command:
    """Walks into whatever it sees, and never opens its pack."""
    return _onward(run, foes_in_sight(run))


def _onward(run: Run, foes: list[Monster]) -> Command:
    hunters = [each.at for each in foes if each.awake]
    if way := route_step(run, hunters) or travel_step(run):
        return Step(way)
    if run.floor.tile(run.hero.at) is (Tile.UP if run.hero.has_ember else Tile.DOWN):
        return Interact()
    way = route_step(run, [each.at for each in run.floor.monsters])
    return Step(way) if way else Wait()
