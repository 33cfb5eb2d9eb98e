"""Drops files on an X11 window, as a file manager does: `drag.py WINDOW URI...`.

`drag.py WINDOW --text LINE...` drops text.
"""

import ctypes
import sys
from ctypes import c_char_p, c_int, c_long, c_ulong, c_void_p

SELECTION_REQUEST, SELECTION_NOTIFY, CLIENT_MESSAGE = 30, 31, 33


class Event(ctypes.Structure):
    """An XEvent. Past their common head, those used here have fields the size of a long."""

    _fields_ = (
        ("type", c_int),
        ("serial", c_ulong),
        ("sent", c_int),
        ("display", c_void_p),
        ("fields", c_long * 24),
    )


def drop(target, uris):
    form, uris = ("text/plain", uris[1:]) if uris[0] == "--text" else ("text/uri-list", uris)
    xlib = ctypes.CDLL("libX11.so.6")

    def call(name, *arguments):
        function = getattr(xlib, name)
        function.restype = c_long
        return function(*(c_long(a) if isinstance(a, int) else a for a in arguments))

    display = call("XOpenDisplay", None)
    root = call("XDefaultRootWindow", display)
    source = call("XCreateSimpleWindow", display, root, 0, 0, 1, 1, 0, 0, 0)

    def atom(name):
        return call("XInternAtom", display, c_char_p(name.encode()), 0)

    def send(window, kind, *fields):
        event = Event(type=kind, fields=fields)
        call("XSendEvent", display, window, 0, 0, ctypes.byref(event))

    def tell(message, *data):
        send(target, CLIENT_MESSAGE, target, atom(message), 32, source, *data)

    call("XSetSelectionOwner", display, atom("XdndSelection"), source, 0)
    tell("XdndEnter", 5 << 24, atom(form))
    tell("XdndPosition", 0, 0, 0, atom("XdndActionCopy"))
    tell("XdndDrop", 0, 0)
    text = "".join(f"{uri}\r\n" for uri in uris).encode()
    event = Event()
    while not (event.type == CLIENT_MESSAGE and event.fields[1] == atom("XdndFinished")):
        call("XNextEvent", display, ctypes.byref(event))
        if event.type == SELECTION_REQUEST:
            _, asker, selection, form, place, time = event.fields[:6]
            call("XChangeProperty", display, asker, place, form, 8, 0, c_char_p(text), len(text))
            send(asker, SELECTION_NOTIFY, asker, selection, form, place, time)


if __name__ == "__main__":
    drop(int(sys.argv[1]), sys.argv[2:])
