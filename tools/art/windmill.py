"""The windmill and the cloud of the pixel-art example."""

import PIL.Image
import PIL.ImageDraw

_INK = "#3d2c3a"


def images() -> dict[str, PIL.Image.Image]:
    return {"windmill/tower.png": _tower(), "windmill/sails.png": _sails(), "cloud.png": _cloud()}


def _tower() -> PIL.Image.Image:
    picture = PIL.Image.new("RGBA", (44, 80))
    pen = PIL.ImageDraw.Draw(picture)
    pen.polygon([(10, 20), (33, 20), (40, 79), (3, 79)], "#f3e3c3")
    pen.polygon([(27, 20), (33, 20), (40, 79), (31, 79)], "#d3b99c")
    for row, y in enumerate(range(28, 78, 6)):
        for x in range(11 - row // 2 + row % 2 * 4, 29 + row // 2, 9):
            pen.line((x, y, x + 3, y), "#c9a98b")
    pen.polygon([(10, 20), (33, 20), (40, 79), (3, 79)], outline=_INK)
    pen.pieslice((7, 3, 36, 40), 180, 360, "#c9534f", _INK)
    pen.arc((11, 6, 32, 36), 195, 255, "#ee8a70", 2)
    pen.rectangle((6, 20, 37, 23), "#94394a", _INK)
    pen.rounded_rectangle((16, 61, 27, 86), 5, "#8a5636", _INK)
    pen.line((21, 63, 21, 79), "#663d2c")
    pen.point((24, 72), "#ffd23e")
    pen.rounded_rectangle((18, 42, 25, 51), 2, "#7fc4e0", _INK)
    pen.line((19, 46, 24, 46), _INK)
    return picture


def _sails() -> PIL.Image.Image:
    sail = PIL.Image.new("RGBA", (84, 84))
    pen = PIL.ImageDraw.Draw(sail)
    pen.rectangle((52, 42, 82, 53), "#fffaf0", _INK)
    pen.rectangle((53, 50, 81, 52), "#e4d9d2")
    for x in range(58, 82, 6):
        pen.line((x, 43, x, 52), "#b98d68")
    pen.rectangle((42, 40, 83, 43), "#a06a42", _INK)
    picture = PIL.Image.new("RGBA", sail.size)
    for angle in (0, 90, 180, 270):
        picture.alpha_composite(sail.rotate(angle))
    PIL.ImageDraw.Draw(picture).ellipse((37, 37, 46, 46), "#e8b04e", _INK)
    return picture


def _cloud() -> PIL.Image.Image:
    picture = PIL.Image.new("RGBA", (60, 21))
    pen = PIL.ImageDraw.Draw(picture)
    puffs = (9, 18, 8), (22, 13, 11), (37, 15, 9), (50, 19, 7)
    for color, lift in (("#d9f0fa", 0), ("#ffffff", 2)):
        for x, y, radius in puffs:
            pen.ellipse((x - radius, y - radius - lift, x + radius, y + radius - 3 * lift), color)
    return picture
