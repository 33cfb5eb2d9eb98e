"""The examples' pixel art. Each letter of a drawing is a colour, and a dot is clear."""

import PIL.Image
import PIL.ImageColor
import PIL.ImageDraw
import PIL.ImageOps

_PALETTE = {
    ".": "#00000000",
    "k": "#2b2233",
    "w": "#ffffff",
    "c": "#cdeefa",
    "e": "#d5d2e6",
    "y": "#ffd23e",
    "o": "#e8962e",
    "p": "#ff9ec0",
    "r": "#d9484b",
    "R": "#a63045",
    "s": "#ffd0a6",
    "h": "#7a4a2e",
    "b": "#3f63b5",
    "g": "#2f7d45",
}

_BEE = """
......kkk..kkk......
.....kcwck.kwck.....
.....kccwckcwck.....
......kccckcck...k.k
.....kkkkkkkkkk..kk.
....kyykkyykkyykkk..
...kyyykkyykkyyyyk..
..kkyyykkyykkyywkyk.
kkkkyyykkyykkyykkyk.
..kkyyykkyykkypyyyk.
...koookkookkyyyyk..
....kookkookkoook...
.....kkkkkkkkkkk....
.......k...k........
"""
_BUNNY = """
...kk....kk...
..kwwk..kwwk..
..kwpk..kpwk..
..kwpk..kpwk..
..kwpk..kpwk..
..kwwkkkkwwk..
.kwwwwwwwwwwk.
kwwwwwwwwwwwwk
kwwwkwwwwkwwwk
kwwwkwwwwkwwwk
kwppwwppwwppwk
.kewwwwwwwwek.
..kkeeeeeekk..
..kwwwwwwwwk..
.kwkwwwwwwkwk.
.kkewwwwwwekk.
..kwwekkewwk..
...kkk..kkk...
"""
_FLOWER = """
...www...
.wwwwwww.
.wwyyyww.
wwwyyowww
.wwyooww.
.wewwwew.
...eee...
....g....
.gg.g.gg.
..ggggg..
....g....
"""
_COIN = """
.....kkkkkk.....
...kkyyyyyykk...
..kyywwyyyyyyk..
.kywwyooooyyyok.
.kywyoyyyyoyyok.
kyyyoyywyyyoyyok
kyyyoyywoyyoyyok
kyyyoyywoyyoyyok
kyyyoyywoyyoyyok
kyyyoyywoyyoyyok
kyyyoyyyoyyoyyok
.kyyyoyyyyoyyok.
.kyyyyooooyyook.
..koyyyyyyyook..
...kkooooookk...
.....kkkkkk.....
"""
_HAT = """
.....kkkkkk.....
....kyyyyyyk....
...kyyyyyyyyk...
.kkkrrrrrrrrkkk.
kyyyyyyyyyyyyyyk
.kkooooooooookk.
"""
_FRONT = """
..khsssssssshk..
..khsksssskshk..
..kssksssskssk..
...kpsssssspk...
....kksssskk....
...krrrrrrrrk...
..krrbrrrrbrrk..
..kRkbbbbbbkRk..
..kskbbyybbksk..
...kkbbbbbbkk...
"""
_BACK = """
..khhhhhhhhhhk..
..khhhhhhhhhhk..
..kshhhhhhhhsk..
...khhhhhhhhk...
....kksssskk....
...krbrrrrbrk...
..krrrbrrbrrrk..
..kRkbbbbbbkRk..
..kskbbbbbbksk..
...kkbbbbbbkk...
"""
_SIDE = """
...khhhhssssk...
...khhhssskskk..
...khhsssskssk..
....khssspssk...
.....kkssskk....
.....krrrrrk....
....krrRRrbk....
....kbbRRbbk....
....kbbssbbk....
....kbbbbbbk....
"""


def images() -> dict[str, PIL.Image.Image]:
    """Returns the examples' images, by file name."""
    return {
        "bee.png": drawing(_BEE),
        "bunny.png": drawing(_BUNNY),
        "flower.png": drawing(_FLOWER),
        "gold_coin.png": drawing(_COIN),
        "walker.png": walker(),
        "tree.png": tree(),
        "meadow.png": meadow(),
    }


def drawing(text: str) -> PIL.Image.Image:
    rows = text.split()
    colors = (PIL.ImageColor.getrgb(_PALETTE[letter]) for row in rows for letter in row)
    data = b"".join(bytes((*color, 255)[:4]) for color in colors)
    return PIL.Image.frombytes("RGBA", (len(rows[0]), len(rows)), data)


def walker() -> PIL.Image.Image:
    """Returns a sheet with four frames of 16x24 for each of down, left, right and up.

    The first frame of each row is the standing pose.
    """
    sheet = PIL.Image.new("RGBA", (64, 96))
    for row, body in enumerate((_FRONT, _SIDE, _SIDE, _BACK)):
        for column, stride in enumerate((0, 1, 0, -1)):
            frame = PIL.Image.new("RGBA", (16, 24))
            pen = PIL.ImageDraw.Draw(frame)
            pen.ellipse((2, 20, 13, 23), "#1c3a2a50")
            for side in (-1, 1):
                if body is _SIDE:
                    x, sole = 6 + 2 * side * stride, 22
                else:
                    x, sole = 6 + 2 * side, 22 - 2 * (side == stride)
                pen.rectangle((x, 16, x + 3, sole), _PALETTE["b"], _PALETTE["k"])
                pen.rectangle((x + 1, sole - 2, x + 2, sole - 1), _PALETTE["h"])
            frame.alpha_composite(drawing(_HAT + body), (0, 2 + abs(stride)))
            sheet.paste(PIL.ImageOps.mirror(frame) if row == 1 else frame, (16 * column, 24 * row))
    return sheet


def tree() -> PIL.Image.Image:
    picture = PIL.Image.new("RGBA", (36, 46))
    pen = PIL.ImageDraw.Draw(picture)
    pen.ellipse((5, 38, 30, 45), "#1c3a2a50")
    pen.rectangle((15, 26, 20, 42), _PALETTE["h"], _PALETTE["k"])
    clumps = ((10, 21), (25, 21), (17, 23), (12, 12), (23, 12), (17, 10))
    for color, radius, lift in (("#1d4034", 10, 0), ("#27693f", 9, 0), ("#38904a", 7, 2)):
        for x, y in clumps:
            pen.ellipse((x - radius, y - radius - lift, x + radius, y + radius - lift), color)
    for x, y in clumps:
        pen.arc((x - 5, y - 6, x + 3, y + 1), 190, 290, "#7cc95e")
        pen.rectangle((x + 2, y + 1, x + 3, y + 2), _PALETTE["r"])
    return picture


def meadow() -> PIL.Image.Image:
    """A 640x480 screen of grass at a scale of 2. It repeats without a seam."""
    picture = PIL.Image.new("RGBA", (320, 240), "#5fae58")
    pen = PIL.ImageDraw.Draw(picture)
    for n in range(260):
        x, y = 2 + (n * n * 37 + n * 101) % 313, 3 + (n * n * 53 + n * 71) % 233
        if n % 13:
            pen.line((x - 2, y - 2, x, y, x + 2, y - 3), "#4e9a4f" if n % 3 else "#79c266")
        else:
            pen.point((x - 1, y, x + 1, y, x, y - 1, x, y + 1), "#d6eeb0")
    return picture
