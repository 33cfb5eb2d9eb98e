"""Every case, in the groups that share a process and a table."""

from ordinary import (
    animation,
    bodies,
    cameras,
    controls,
    emitters,
    entities,
    files,
    huds,
    images,
    languages,
    maps,
    menus,
    motion,
    movers,
    pixel_art,
    pixels,
    platforms,
    queries,
    routes,
    shading,
    shapes,
    sight,
    signals,
    sounds,
    spawning,
    styles,
    survivors,
    terminals,
    text,
    tree,
)

CORE = {
    "sprites": [*motion.CORE, *styles.CORE, *animation.CORE, *movers.CORE, *cameras.CORE],
    "games": [*bodies.CORE, *survivors.CORE, *queries.CORE],
    "drawing": [*images.CORE, *shapes.CORE, *text.CORE, *huds.CORE, *maps.CORE],
    "logic": [*routes.CORE, *sight.CORE, *signals.CORE, *spawning.CORE, *files.CORE],
}
MORE = {
    "nodes": [*motion.MORE, *styles.MORE, *animation.MORE, *spawning.MORE, *cameras.MORE],
    "movement": [*movers.MORE, *bodies.MORE, *platforms.MORE, *controls.MORE],
    "entities": entities.MORE,
    "emitters": emitters.MORE,
    "canvas": [*shapes.MORE, *images.MORE, *pixels.MORE],
    "shaders": shading.MORE,
    "text": [*text.MORE, *huds.MORE, *languages.MORE],
    "menus": menus.MORE,
    "low_resolution": pixel_art.MORE,
    "tree": tree.MORE,
    "terminal": terminals.MORE,
    "grids": [*routes.MORE, *sight.MORE, *maps.MORE],
    "services": [*signals.MORE, *files.MORE, *sounds.MORE],
}
GROUPS = CORE | MORE
CASES = {case.name: case for cases in GROUPS.values() for case in cases}
