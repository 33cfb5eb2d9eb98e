"""A console game that knows nothing of terminals, for the tests to play in one."""

import logging
import os
import sys
import time
from pathlib import Path

from tussock.draw import Console
from tussock.game import App
from tussock.values import Key

logging.basicConfig()
app = App(
    stats_key=None, width=320, height=160, caption="Notebook", pacing="turns", renderer="soft"
)
console, typed = Console(40, 10), []


@app.on.text_entered
def write(text):
    typed.append(text)


@app.on.key_pressed
def act(key):
    if key is Key.ESCAPE:
        app.close()
    elif key is Key.F1:
        print("a print")
        logging.warning("a log line")
        os.write(2, b"from a library\n")
    elif key is Key.F2:
        raise ValueError("the game's own fault")
    elif key is Key.F3:
        Path("hanging").touch()
        time.sleep(60)


@app.on.draw
def draw(canvas):
    console.clear()
    console.print(0, 0, f"Notes: {''.join(typed)}")
    canvas.console(console)


@app.on.stop
def save():
    Path("saved").write_text("".join(typed))
    print("devices:", sorted({"glfw", "wgpu"} & set(sys.modules)))


app.run()
