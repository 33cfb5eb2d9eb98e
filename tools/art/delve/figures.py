"""The hero, the monsters and the items, a letter to a pixel. Rows with a `|` are mirrored there."""

FIGURES = {
    "hero": """
        ......rr......
        .....swws.....
        ....swwsss..w.
        ....sssssS..w.
        ....skffkS..w.
        ....SffffS..w.
        .....ffff...w.
        .yyybbbbbb.yyy
        .ybybbyybbbff.
        .ybyBbbbbB..N.
        .yyyNNyyNN....
        ..y.bbBBbb....
        ....SS..SS....
        ...NNN..NNN...""",
    "rat": """
        ..pp..........
        .nppn.nnnn....
        .nnnnnnnnnn..p
        nnknnnnnnnnn.p
        pnnnnnnnnnnn.p
        ..wNnnnnnNnnp.
        ....NNNNNNN...
        ...pp....pp...""",
    "bat": """
        v....v.|
        vv...vv|
        vVv..ev|
        vVVvvvv|
        vVVVVwv|
        vV.VVvv|
        v...V.v|
        .......|
        .......|
        .......|""",
    "goblin": """
        g...ggg|
        gg.gggg|
        .ggGkgg|
        ..ggegg|
        ...gggg|
        ...gwkk|
        ....ggg|
        ..gnnnn|
        .ggNnnn|
        .g.NNNy|
        ...nnnn|
        ....G..|
        ...gg..|""",
    "slime": """
        .....cc|
        ...cccc|
        ..cwwcc|
        .ccwccc|
        .ccckcc|
        cccckcc|
        cccccck|
        Ccccccc|
        CCCcccC|
        .CCCCCC|""",
    "archer": """
        .....wwwww....
        ..n.wwwwwww...
        .n.swkkwkkw...
        .n.swkewkew...
        n..s.wwkww....
        n..s.wswsw....
        n..s...w......
        nwwwwwwwwww...
        n..s.kkwkkw...
        n..s.wwwww.w..
        .n.s..kwk..w..
        .n.s.wwwww....
        ..n..w...w....
        ....ww...ww...""",
    "ogre": """
        nn...oooo.....
        nnn.oooooo....
        nNn.okooko....
        nnn.oooooo....
        .nNoowkkwooo..
        .nooOooooOooo.
        .nooooooooooo.
        .ooOooooooOooo
        .ooOooooooO.oo
        .N.OooOOooO.oo
        ...NNNyyNNN...
        ...nnnnnnnn...
        ...ooO..Ooo...
        ..oooO..Oooo..""",
    "wraith": """
        .....ii|
        ....iii|
        ...iikk|
        ...ikek|
        ...ikkk|
        i..iikk|
        ii.Iiik|
        .iiiiii|
        ..iIiii|
        ...Iiii|
        ...Iiii|
        ..IiIii|
        ..I.I.i|
        ....I..|""",
    "dragon": """
        R..w...|
        RR.wwrr|
        RrR.rrr|
        RrRrkrr|
        RrRrerr|
        RrrRrrr|
        RrrRrkr|
        RrrRwrr|
        RrRrrww|
        RR.rryy|
        R.rrryy|
        ..rRroo|
        ..rrryy|
        .wrwr..|""",
    "potion": """
        .....nn|
        .....ww|
        ......s|
        .....ss|
        ....srr|
        ...swrr|
        ...srrr|
        ...sRrr|
        ....sRR|
        .....ss|
        .......|""",
    "elixir": """
        ......n|
        .....ww|
        .....sk|
        .....sy|
        .....sy|
        ....syy|
        ....syw|
        ...syyy|
        ...sooo|
        ...ssss|
        .......|""",
    "dagger": """
        .........ww...
        ........wws...
        .......wws....
        ....y.wws.....
        .....yws......
        .....ny.......
        ....n..y......
        ..............
        ..............""",
    "sword": """
        ..........ww..
        .........wws..
        ........wws...
        .......wws....
        ......wws.....
        ..y..wws......
        ..yywws.......
        ...yys........
        ...nyy........
        ..nn.yy.......
        .yy...........
        ..............""",
    "axe": """
        ..w...n|
        .wws..n|
        .wsssSn|
        .wsssSn|
        .wsssSn|
        .wws..n|
        ..w...n|
        ......n|
        ......n|
        ......N|
        ......y|
        .......|""",
    "leather": """
        ...nn..|
        ..nnnn.|
        .nnnnnN|
        .n.nnnn|
        ...nnnN|
        ...nnnn|
        ...NNNy|
        ...nnnn|
        .......|
        .......|""",
    "mail": """
        ...ss..|
        .wwsss.|
        .ssSsSs|
        .s.sSsS|
        .s.SsSs|
        ...sSsS|
        ...NNNy|
        ...sSsS|
        ...ssss|
        .......|""",
    "gold": """
        ......yy......
        .....ywyy.....
        .....OyyO.....
        ...yy.OO.yy...
        ..ywyy..ywyy..
        ..OyyOyyOyyO..
        ...OOywyyOO...
        ......OO......
        ..............""",
    "ember": """
        ......r|
        .r...rr|
        ....rro|
        ...rroo|
        ...rooy|
        r.rroyy|
        ..rooyw|
        ..rooyw|
        ...rooy|
        ....rro|
        .......|
        .......|""",
    "spring": """
        ......w|
        ....b.b|
        ...b..b|
        ...b..s|
        ..sssss|
        .sbbbbs|
        sbwbbbs|
        sbbbbbb|
        ssbbwbb|
        Sssssss|
        SSSSSSS|
        .SSSSSS|""",
    "dry_spring": """
        ......s|
        ..sssss|
        .skkkks|
        skkkkks|
        skkkkkk|
        sskkkkk|
        Sssssss|
        SSSSSSS|
        .SSSSSS|""",
}

_SCROLL = """
    ...ttttttttt..
    ..tTttttttTTt.
    ...tttttttt...
    ...tt{}tt...
    ...tt{}tt...
    ...tt{}tt...
    ...tt{}tt...
    ...tttttttt...
    .tTTttttttT...
    ..ttttttttt...
    .............."""
_RUNES = {
    "fire": "tRtt tRRt RRRR tRRt",
    "frost": "BttB tBBt tBBt BttB",
    "blink": "VVVV tttV VVtV VttV",
    "chart": "GGtt tGtt tGGG tttG",
}
FIGURES |= {name: _SCROLL.format(*rune.split()) for name, rune in _RUNES.items()}

COLOURS = {
    "k": "#14121c",
    "e": "#ff4a3c",
    "w": "#f4f0e6",
    "s": "#b4bccc",
    "S": "#6c748c",
    "f": "#f2c094",
    "r": "#e04838",
    "R": "#8c2434",
    "o": "#e8964c",
    "O": "#a85c30",
    "y": "#ffd858",
    "g": "#7cc44c",
    "G": "#3c7c3c",
    "c": "#50d8b0",
    "C": "#28907c",
    "b": "#58a0f0",
    "B": "#3058b0",
    "i": "#c4dcf8",
    "I": "#7888c0",
    "v": "#b484e4",
    "V": "#6c4098",
    "n": "#b08458",
    "N": "#6c4830",
    "p": "#f09ca4",
    "t": "#ecdcb0",
    "T": "#b09868",
}
UNLIT = "kRGCBVNOTS"
"""The letters that are black in the one-bit sheet."""
