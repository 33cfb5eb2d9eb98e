"""Writes the READMEs' pictures of meadow: where `autoplay` ends, the menus, and the title."""

from pathlib import Path

import PIL.Image

from tussock.testing import Harness
from tussock_meadow import autoplay, create
from tussock_meadow.autopilot import Autopilot
from tussock_meadow.world.things import Pickup

FOLDER = Path(__file__).parents[1] / "docs" / "images"


def playing() -> PIL.Image.Image:
    with Harness(create()) as harness:
        autoplay(harness)
        return harness.screenshot()


def menus() -> PIL.Image.Image:
    with Harness(create()) as harness:
        pilots = Autopilot(harness, players=4)
        finds = [each.position for each in pilots.world.meadow.here(Pickup)]
        pilots.tour([pilots.world.granny.position], [finds[0], finds[1], finds[5]], [], [])
        harness.keys("E wait*99 Enter wait*99 Enter wait*99")
        for pad, button in zip(pilots.pads, ("Y", "Start", "Start"), strict=True):
            pad.tap(button)
        harness.activate("Change name", pilots.pads[2].player)
        harness.activate("name", pilots.pads[2].player)
        return harness.screenshot()


def languages() -> PIL.Image.Image:
    sheet = PIL.Image.new("RGB", (1284, 964))
    with Harness(create(640, 480)) as harness:
        harness.keys("Enter")
        for n in range(4):
            harness.keys("L")
            sheet.paste(harness.screenshot(), (644 * (n % 2), 484 * (n // 2)))
    return sheet


def main() -> None:
    for name, picture in (("meadow", playing()), ("menus", menus()), ("languages", languages())):
        path = FOLDER / f"{name}.png"
        picture.convert("RGB").save(path, optimize=True)
        print(f"Wrote {path} ({path.stat().st_size // 1000} kB)")


if __name__ == "__main__":
    main()
