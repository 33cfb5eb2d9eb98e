"""The cases that are timed side by side, and the goals that compare them."""

from collections.abc import Callable
from typing import NamedTuple

from measure import Recipe
from tables import Goal


class Workload(NamedTuple):
    title: str
    recipes: dict[str, Recipe]
    goals: Callable[[dict[str, float]], list[Goal]]
    """Makes its goals from each case's CPU milliseconds."""


PEERS = ("pygame-ce", "arcade", "pyglet")
WORKLOADS = {
    "nodes": Workload(
        "10,000 nodes",
        {
            "moving Sprites": ("cases_tussock:sprites", 10_000),
            "in four viewports": ("cases_tussock:four_views", 10_000),
            "100 spawned and freed a tick": ("cases_tussock:sprites", 10_000, 100),
            "pygame-ce": ("cases_pygame:sprites", 10_000),
            "arcade": ("cases_gl:arcade_sprites", 10_000),
            "pyglet": ("cases_gl:pyglet_sprites", 10_000),
        },
        lambda ms: [
            Goal("fastest peer / Sprites", min(ms[p] for p in PEERS) / ms["moving Sprites"], 2.2),
            Goal("four viewports / one", ms["in four viewports"] / ms["moving Sprites"], most=1.3),
            Goal(
                "spawning / steady",
                ms["100 spawned and freed a tick"] / ms["moving Sprites"],
                most=1.5,
            ),
        ],
    ),
    "swarm": Workload(
        "Sprites moved by NumPy",
        {
            "Swarm of 100,000": ("cases_tussock:swarm", 100_000),
            "Swarm of 1,000,000": ("cases_tussock:swarm", 1_000_000),
            "pygame-ce, 100,000": ("cases_pygame:swarm", 100_000),
        },
        lambda ms: [
            Goal("pygame-ce / Swarm", ms["pygame-ce, 100,000"] / ms["Swarm of 100,000"], 20),
            Goal("million / 100,000", ms["Swarm of 1,000,000"] / ms["Swarm of 100,000"], most=12),
        ],
    ),
    "text": Workload(
        "200 labels",
        {
            "changing numbers": ("cases_text:tussock", "numbers"),
            "changing words": ("cases_text:tussock", "words"),
            "unchanged, translated": ("cases_text:tussock", "translated"),
            "the same, beside a moving rect": ("cases_text:tussock", "busy"),
            "their glyphs, as a kept batch": ("cases_text:tussock", "baked"),
            "pygame-ce, numbers": ("cases_text:pygame_ce", "numbers"),
            "pygame-ce, words": ("cases_text:pygame_ce", "words"),
            "arcade, numbers": ("cases_text:arcade", "numbers"),
            "arcade, words": ("cases_text:arcade", "words"),
        },
        lambda ms: [
            *(
                Goal(f"{peer} / changing {kind}", ms[f"{peer}, {kind}"] / ms[f"changing {kind}"], n)
                for kind in ("numbers", "words")
                for peer, n in (("arcade", 10), ("pygame-ce", 1))
            ),
            Goal("ms a frame, unchanged", ms["unchanged, translated"], most=1),
        ],
    ),
    "ui": Workload(
        "An idle screen of 200 widgets",
        {
            "Menu": ("cases_ui:idle",),
            "its picture, as a kept batch": ("cases_ui:idle", True),
            "arcade.gui": ("cases_ui:arcade_gui", True),
            "arcade.gui, not drawn": ("cases_ui:arcade_gui", False),
            "pygame_gui": ("cases_ui:pygame_gui",),
        },
        lambda ms: [
            Goal("ms a frame", ms["Menu"], most=1),
            *(
                Goal(f"{peer} / Menu", ms[peer] / ms["Menu"])
                for peer in ("arcade.gui", "pygame_gui")
            ),
        ],
    ),
    "list": Workload(
        "Scrolling a list by a row a frame",
        {
            f"{count:,} {kind}": ("cases_ui:scrolling", count, kind == "built rows")
            for kind in ("rows of text", "built rows")
            for count in (100_000, 100)
        },
        lambda ms: [
            Goal(f"100,000 / 100 {kind}", ms[f"100,000 {kind}"] / ms[f"100 {kind}"], most=1.3)
            for kind in ("rows of text", "built rows")
        ],
    ),
    "console": Workload(
        "A console with every cell changed",
        {
            "200x100": ("cases_console:tussock", 200, 100, "wgpu"),
            "200x100, on render-soft": ("cases_console:tussock", 200, 100, "soft"),
            "tcod, OpenGL": ("cases_console:tcod", 200, 100, "opengl"),
            "tcod, software": ("cases_console:tcod", 200, 100, "software"),
        },
        lambda ms: [
            Goal("ms a frame", ms["200x100"], most=1),
            Goal("tcod / Console", ms["tcod, OpenGL"] / ms["200x100"]),
            Goal("the same, in software", ms["tcod, software"] / ms["200x100, on render-soft"]),
        ],
    ),
    "harness": Workload(
        "A 20-node game with no drawing: ms a simulated minute",
        {
            "in the Harness": ("cases_tussock:minute_in_harness",),
            "its own hooks": ("cases_tussock:minute_of_hooks",),
        },
        lambda ms: [
            Goal("Harness / hooks", ms["in the Harness"] / ms["its own hooks"], most=3),
            Goal("seconds a simulated hour", ms["in the Harness"] * 60 / 1000),
        ],
    ),
    "routes": Workload(
        "The 930 routes of the Berlin scenarios",
        {
            "RouteSearch": ("cases_routes:tussock_routes", True),
            "a new RouteSearch for each route": ("cases_routes:tussock_routes", False),
            "tcod": ("cases_routes:tcod_routes",),
        },
        lambda ms: [
            Goal("tcod / RouteSearch", ms["tcod"] / ms["RouteSearch"], 1.5),
            Goal("tcod / a new one each", ms["tcod"] / ms["a new RouteSearch for each route"]),
        ],
    ),
    "loading": Workload(
        "A 500x500 TMX map of 4 layers and 1,000 objects: ms a load",
        {
            "CSV": ("cases_loading:tussock", "csv"),
            "zlib": ("cases_loading:tussock", "zlib"),
            "pytmx, CSV": ("cases_loading:pytmx", "csv"),
            "pytmx, zlib": ("cases_loading:pytmx", "zlib"),
        },
        lambda ms: [
            Goal(f"pytmx / load_map, {kind}", ms[f"pytmx, {kind}"] / ms[kind], 3)
            for kind in ("CSV", "zlib")
        ],
    ),
    "contacts": Workload(
        "Moving colliders, all contacts",
        {
            "2,000": ("cases_contacts:tussock_contacts", 2_000),
            "20,000": ("cases_contacts:tussock_contacts", 20_000),
            "arcade, 2,000": ("cases_contacts:arcade_contacts", 2_000),
        },
        lambda ms: [
            Goal("arcade / Tussock", ms["arcade, 2,000"] / ms["2,000"], 3),
            Goal("20,000 / 2,000", ms["20,000"] / ms["2,000"], most=13),
        ],
    ),
    "ecs": Workload(
        "Moving 100,000 entities",
        {
            "columns": ("cases_ecs:columns", 100_000),
            "objects": ("cases_ecs:objects", 100_000),
            "esper": ("cases_ecs:esper_objects", 100_000),
            "columns, among 25,000 still": ("cases_ecs:columns", 100_000, 0, True),
            "objects, among 25,000 still": ("cases_ecs:objects", 100_000, 0, True),
            "esper, among 25,000 still": ("cases_ecs:esper_objects", 100_000, 0, True),
            "columns, 1,000 replaced a tick": ("cases_ecs:columns", 100_000, 1000),
            "objects, 1,000 replaced a tick": ("cases_ecs:objects", 100_000, 1000),
            "esper, 1,000 replaced a tick": ("cases_ecs:esper_objects", 100_000, 1000),
        },
        lambda ms: [
            Goal(f"esper / {kind}{how}", ms["esper" + how] / ms[kind + how], None if how else n)
            for how in ("", ", among 25,000 still", ", 1,000 replaced a tick")
            for kind, n in (("columns", 30), ("objects", 1))
        ],
    ),
}
