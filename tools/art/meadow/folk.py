"""The heroes and the animals, and the pictures on the game's screens."""

import numpy as np
import PIL.Image
import PIL.ImageOps

from . import paint
from .paint import AMBER, EARTH, INK, LEAF, Picture, drawing, grounded, outlined, placed, sheet

# In a hero, `a` and `A` are their colour and its shade, `H` is their hair, and `s` their skin.
_FRONT = """
..HHHHHHHHHH..
..HHsHssssHH..
..HssssssssH..
..HskssssksH..
..HskssssksH..
...pssssssp...
....AwwwwA....
...aaawwaaa...
..aAaaaaaaAa..
..sAhhYYhhAs..
...aaaaaaaa...
"""
_BACK = """
..HHHHHHHHHH..
..HHHHHHHHHH..
..HHHHHHHHHH..
..HHHHHHHHHH..
..sHHHHHHHHs..
...HHHHHHHH...
....AAAAAA....
...aaTTTTaa...
..aAattttaAa..
..sAhttttaAs..
...aaaaaaaa...
"""
_SIDE = """
...HHHHHHHH...
..HHHHHsHssH..
..HHHHsssss...
..HHHssssks...
..HHHssssks...
...HHssspss...
.....Awww.....
...TTaaaaa....
...ttaAAaa....
...tthsshY....
....aaaaaa....
"""
_BEANIE = """
......ww......
.....wwwe.....
.....aaaa.....
...aaaaaaaA...
..aaaaaaaaAA..
..wewewewewe..
"""
_STRAW = """
....yyyyyY....
...yyyyyyYY...
...aaaaaaAA...
yyyyyyyyyyyYYY
.YYYYYYYYYYoo.
"""
_WITCH = """
........aA....
......aaaA....
.....aaaaA....
....aaaaaAA...
....YYyYYYY...
.aaaaaaaaaaAA.
..AAAAAAAAAA..
"""
_EARS = """
..aa......aa..
..awa....awa..
..awaaaaaawa..
..aaaaaaaaaA..
..AaaaaaaaAA..
"""
_HEROES = (
    (_BEANIE, {"a": "#e8564f", "A": "#a83848", "H": "#6b4035", "s": "#ffd0a6"}),
    (_STRAW, {"a": "#4a90e0", "A": "#3560ac", "H": "#d9732f", "s": "#ffdcb8"}),
    (_WITCH, {"a": "#a070e0", "A": "#6c48a8", "H": "#e9e4f2", "s": "#c68a62", "p": "#d9776a"}),
    (_EARS, {"a": "#ffb636", "A": "#d47c2a", "H": "#43304a", "s": "#e8b084"}),
)

_GRANNY = """
.....nnnn.....
.....neen.....
...eeeeeeee...
..eewweeeeen..
..eweeneeeen..
..eesssssseen.
..eseesseesn..
..eskssssksn..
..eskssssksn..
...psssRsps...
...gGssssGg.tt
..gglgGGglggt.
..glggYYgglgt.
..sGgwwwwgGss.
...RRwwwwRR.t.
...RRwwwwRR.t.
..RRRweewRRRt.
..RRRRRRRRRRt.
....hh..hh..t.
"""
_LAMB = """
.........www..
..ww.ww.wwwww.
.wwwwwwddwsww.
wwwwwwwwesksk.
wwwwwwwwespss.
ewwwwwwwwesp..
.ewwewwewwe...
..eeeeeeee....
"""
_RABBIT = """
.....T.T..
.....TpT..
.....TpT..
.....TTTT.
..TTTTTkT.
wTTTTTTTTp
wtTTTTww..
.tttTtT...
"""
_DUCK = """
......ww...
.....wwkw..
.....wwwwoo
w....www...
wwwwwwwww..
wweeewwww..
.wwwwwwwe..
"""
_SNAIL = """
..bbbb..P.P
.bvvvvb.P.P
bvbbbvv.PPP
bvbvbvvPPkP
.vvbvvPPPPP
PPPPPPPPPP.
"""
_STAR = """
.....y.....
....yyy....
....ywy....
yyyywwyyyyY
.yywyyyyyY.
..yykykyY..
...yyyyY...
..yyyYyyY..
..yYY.YYY..
.YY.....YY.
"""
_HEART = ".ww.ww. wwwwwww wwwwwwe .wwwwe. ..wwe.. ...e..."
_ARROW = "....w.... ....ww... wwwwwww.. wwwwwwww. eeeewwe.. ....we... ....e...."
_LOGO = (
    "xx...xx xxx.xxx xxxxxxx xx.x.xx xx...xx xx...xx xx...xx",
    "...... ...... .xxxx. xx..xx xxxxxx xx.... .xxxxx",
    "...... ...... .xxxxx xx..xx xx..xx xx.xxx .xx.xx",
    "....xx ....xx .xxxxx xx..xx xx..xx xx..xx .xxxxx",
    "...... ...... .xxxx. xx..xx xx..xx xx..xx .xxxx.",
    "........ ........ xx....xx xx.xx.xx xx.xx.xx xxxxxxxx .xx..xx.",
)


def pictures() -> dict[str, Picture]:
    """Returns the pictures by file name. An animal's is four frames of 16x16, facing right."""
    wings = ("ww.ww wwtww .w.w.", ".w.w. .wtw. .....")
    return {
        **{f"hero_{seat + 1}": hero(seat) for seat in range(len(_HEROES))},
        "lamb": sheet([_lamb(step) for step in range(4)], 4),
        "rabbit": _animal(_RABBIT, (0, 2, 3, 1)),
        "snail": _animal(_SNAIL, (0, 0, 1, 0)),
        "duck": sheet([_duck(step) for step in range(4)], 4),
        "butterfly": sheet([drawing(each) for each in wings], 2),
        "star": _inked(_STAR, AMBER[0]),
        "heart": _inked(_HEART, INK),
        "arrow": _inked(_ARROW, INK),
        "spark": drawing(".w. www .w."),
        "shadow": grounded(paint.blank(12, 5)[0], 12, 5),
        "glow": _glow(),
        "logo": _logo(),
    }


def hero(seat: int) -> Picture:
    """Returns a sheet with four frames of 16x24 for each of down, left, right and up.

    The first frame of each row is the standing pose.
    """
    hat, colors = _HEROES[seat]
    cap, frames = drawing(hat, colors), []
    for row, body in enumerate((_FRONT, _SIDE, _SIDE, _BACK)):
        for stride in (0, 1, 0, -1):
            frame, pen = paint.blank(16, 24)
            for side in (-1, 1):
                if body is _SIDE:
                    x, sole = 7 + side * (1, 3, 2)[stride], 22
                else:
                    x, sole = 7 + 2 * side, 22 - 2 * (side == stride)
                pen.rectangle((x, 18, x + 1, sole), EARTH[1])
                pen.line((x, sole, x + 1, sole), EARTH[0])
            top = 8 + abs(stride)
            frame.alpha_composite(drawing(body, colors), (1, top))
            frame.alpha_composite(cap, (1, top + 1 - cap.height))
            frames.append(outlined(PIL.ImageOps.mirror(frame) if row == 1 else frame))
    return sheet(frames, 4)


def granny() -> Picture:
    return outlined(placed(drawing(_GRANNY), 16, 24, 1))


def _inked(text: str, color: str) -> Picture:
    return outlined(PIL.ImageOps.expand(drawing(text), 1), color)


def _animal(text: str, lifts: tuple[int, ...]) -> Picture:
    return sheet([outlined(placed(drawing(text), 16, 16, 1 + lift)) for lift in lifts], 4)


def _lamb(step: int) -> Picture:
    frame, pen = paint.blank(16, 16)
    stride = (0, 1, 0, -1)[step]
    for x in (4 + stride, 9 - stride):
        pen.rectangle((x, 11, x, 14), paint.STONE[1])
    frame.alpha_composite(drawing(_LAMB), (1, 5 - step % 2))
    return outlined(frame)


def _duck(step: int) -> Picture:
    frame, pen = paint.blank(16, 16)
    pen.ellipse((1 - step // 2, 11, 13 + step // 2, 15), outline=paint.WATER[3])
    frame.alpha_composite(outlined(placed(drawing(_DUCK), 16, 16, 2 + step // 2), paint.WATER[0]))
    return frame


def _glow() -> Picture:
    picture, _ = paint.blank(40, 40)
    x, y = paint.grid(40, 40)
    for radius in (20, 15, 11, 7):
        paint.fill(picture, np.hypot(x - 20, y - 20) < radius, "#ffffff22")
    return picture


def _logo() -> Picture:
    word, _ = paint.blank(46, 7)
    left = 0
    for text in _LOGO:
        letter = drawing(text, {"x": INK})
        word.paste(letter, (left, 0))
        left += letter.width + 1
    big = PIL.ImageOps.expand(word.resize((184, 28), PIL.Image.Resampling.NEAREST), 6)
    padded = np.pad(np.asarray(big)[..., 3] > 0, 2)
    # A vote among each pixel's neighbours rounds the letters' corners.
    votes = np.lib.stride_tricks.sliding_window_view(padded, (5, 5)).sum(axis=(2, 3))
    picture, _ = paint.blank(*big.size)
    x, y = paint.grid(*big.size)
    paint.fill(picture, np.roll(votes > 12, 3, axis=0), AMBER[1])
    light = 3.6 - y / 11 + 0.2 * ((x + y) % 2)
    paint.shade(picture, votes > 12, light, (AMBER[3], AMBER[4], paint.CREAM))
    return outlined(outlined(picture, EARTH[0]), LEAF[0])
