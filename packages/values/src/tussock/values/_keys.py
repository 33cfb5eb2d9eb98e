"""The keys of a keyboard."""

from enum import IntEnum


class Key(IntEnum):
    """A key by its physical position, named for the US layout and numbered as in USB HID.

    `Key.W` is the key above `Key.S` on every layout, whatever letter is printed on it.
    """

    A = 4
    B = 5
    C = 6
    D = 7
    E = 8
    F = 9
    G = 10
    H = 11
    I = 12  # noqa: E741
    J = 13
    K = 14
    L = 15
    M = 16
    N = 17
    O = 18  # noqa: E741
    P = 19
    Q = 20
    R = 21
    S = 22
    T = 23
    U = 24
    V = 25
    W = 26
    X = 27
    Y = 28
    Z = 29
    DIGIT_1 = 30
    DIGIT_2 = 31
    DIGIT_3 = 32
    DIGIT_4 = 33
    DIGIT_5 = 34
    DIGIT_6 = 35
    DIGIT_7 = 36
    DIGIT_8 = 37
    DIGIT_9 = 38
    DIGIT_0 = 39
    ENTER = 40
    ESCAPE = 41
    BACKSPACE = 42
    TAB = 43
    SPACE = 44
    MINUS = 45
    EQUALS = 46
    LEFT_BRACKET = 47
    RIGHT_BRACKET = 48
    BACKSLASH = 49
    SEMICOLON = 51
    APOSTROPHE = 52
    GRAVE = 53
    COMMA = 54
    PERIOD = 55
    SLASH = 56
    CAPS_LOCK = 57
    F1 = 58
    F2 = 59
    F3 = 60
    F4 = 61
    F5 = 62
    F6 = 63
    F7 = 64
    F8 = 65
    F9 = 66
    F10 = 67
    F11 = 68
    F12 = 69
    PRINT_SCREEN = 70
    SCROLL_LOCK = 71
    PAUSE = 72
    INSERT = 73
    HOME = 74
    PAGE_UP = 75
    DELETE = 76
    END = 77
    PAGE_DOWN = 78
    RIGHT = 79
    LEFT = 80
    DOWN = 81
    UP = 82
    NUM_LOCK = 83
    NUMPAD_DIVIDE = 84
    NUMPAD_MULTIPLY = 85
    NUMPAD_MINUS = 86
    NUMPAD_PLUS = 87
    NUMPAD_ENTER = 88
    NUMPAD_1 = 89
    NUMPAD_2 = 90
    NUMPAD_3 = 91
    NUMPAD_4 = 92
    NUMPAD_5 = 93
    NUMPAD_6 = 94
    NUMPAD_7 = 95
    NUMPAD_8 = 96
    NUMPAD_9 = 97
    NUMPAD_0 = 98
    NUMPAD_PERIOD = 99
    ISO_BACKSLASH = 100
    MENU = 101
    NUMPAD_EQUALS = 103
    LEFT_CTRL = 224
    LEFT_SHIFT = 225
    LEFT_ALT = 226
    LEFT_SUPER = 227
    RIGHT_CTRL = 228
    RIGHT_SHIFT = 229
    RIGHT_ALT = 230
    RIGHT_SUPER = 231
