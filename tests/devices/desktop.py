"""Private desktops: an X server with a window manager, and a Wayland compositor shown on it."""

import os
import re
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
from PIL import ImageGrab

from .processes import TIMEOUT, bare_environment, need, running, wait_until

SCREEN = (1024, 768)
_OPENBOX_SETTINGS = """<openbox_config xmlns="http://openbox.org/3.4/rc">
<theme><animateIconify>no</animateIconify></theme>
<keyboard><keybind key="A-F4"><action name="Close"/></keybind></keyboard>
</openbox_config>"""


class Desktop:
    """The user's hands and eyes on one X display. `env` leads a program to it."""

    def __init__(self, env):
        self.env = env
        self._changed = False

    def run(self, *command, check=True, **options):
        need(command[0])
        options = {"capture_output": True, "timeout": TIMEOUT, "env": self.env} | options
        done = subprocess.run(list(map(str, command)), check=check, **options)
        return (done.stdout or b"").decode(errors="replace")

    def xdotool(self, *arguments):
        return self.run("xdotool", *arguments)

    def windows(self, caption):
        """The ids of the shown windows whose captions match."""
        rows = (row.split(None, 3) for row in self.run("wmctrl", "-l", check=False).splitlines())
        return [str(int(row[0], 16)) for row in rows if re.fullmatch(caption, row[-1])]

    def window(self, caption):
        return wait_until(lambda: self.windows(caption), f"the window {caption!r}")[0]

    def focus(self, caption):
        window = self.window(caption)
        self.activate(window)
        return window

    def activate(self, window):
        command = "xdotool", "windowactivate", window, "getwindowfocus", "-f"
        wait_until(lambda: self.run(*command, check=False).strip() == window, "the focus")

    def area(self, window):
        """x, y, width and height, without the frame."""
        info = self.run("xwininfo", "-id", window)
        names = "Absolute upper-left X", "Absolute upper-left Y", "Width", "Height"
        return tuple(int(re.search(rf"{name}: +(-?\d+)", info)[1]) for name in names)

    def grab(self, window=None):
        """What the screen shows there, as RGB indexed [y, x]."""
        screen = np.asarray(ImageGrab.grab(xdisplay=self.env["DISPLAY"]))
        x, y, width, height = self.area(window) if window else (0, 0, *SCREEN)
        return screen[max(y, 0) : y + height, max(x, 0) : x + width]

    def point(self, window, x, y):
        left, top, _, _ = self.area(window)
        self.xdotool("mousemove", left + x, top + y)

    def close(self, window):
        """Asks the window to close, as its title bar's button does."""
        self.run("wmctrl", "-i", "-c", window)

    def set_layout(self, layout):
        # The server copies a keyboard's own layout over this one when that keyboard first types.
        self.xdotool("key", "shift")
        self.run("setxkbmap", layout)
        self._changed = True

    def set_scale(self, scale):
        """Takes effect in programs started afterwards."""
        resources = "RESOURCE_MANAGER"
        dpi = f"Xft.dpi: {round(96 * scale)}"
        self.run("xprop", "-root", "-f", resources, "8s", "-set", resources, dpi)
        self._changed = True

    def restore(self):
        if self._changed:
            self.set_layout("us")
            self.set_scale(1)
            self._changed = False


@contextmanager
def x_server(*options):
    """A bare X server on a free display number."""
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory(prefix="tussock-"))
        screen = "-screen", "0", "{}x{}x24".format(*SCREEN)
        command = "Xvfb", "-displayfd", 1, *screen, "-nolisten", "tcp", "-noreset", *options
        server = stack.enter_context(running(*command, stdout=subprocess.PIPE))
        number = server.stdout.readline().decode().strip()
        assert number, "Xvfb did not start"
        folders = dict.fromkeys(("XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"), home)
        yield Desktop(bare_environment() | folders | {"DISPLAY": f":{number}"})


@contextmanager
def x_desktop():
    with x_server() as desktop:
        home = Path(desktop.env["XDG_CONFIG_HOME"])
        (home / "rc.xml").write_text(_OPENBOX_SETTINGS)
        # Openbox announces itself early, and misses a window that is mapped before it is ready.
        ready = "--startup", f"touch {home / 'ready'}"
        with running("openbox", "--config-file", home / "rc.xml", *ready, env=desktop.env):
            wait_until((home / "ready").exists, "openbox")
            yield desktop


@contextmanager
def weston(desktop, shell, *options):
    """A compositor that covers the X screen. Gives the environment that leads to it alone."""
    home = Path(desktop.env["XDG_RUNTIME_DIR"])
    name = f"wayland-{os.urandom(4).hex()}"
    settings = home / "weston.ini"
    effects = "".join(f"{kind}animation=none\n" for kind in ("", "startup-", "close-"))
    settings.write_text(f"[shell]\n{effects}panel-position=none\nlocking=false\n")
    backend = "--backend=x11-backend.so", "--use-pixman", "--idle-time=0", f"--config={settings}"
    command = "weston", *backend, f"--shell={shell}-shell.so", f"--socket={name}", *options
    with running(*command, env=desktop.env):
        wait_until((home / name).exists, "weston")
        env = desktop.env | {"WAYLAND_DISPLAY": name}
        del env["DISPLAY"]
        # GLFW goes without a libdecor that fails to load. A machine's own may draw or complain.
        (home / "libdecor-0.so.0").touch()
        env["LD_LIBRARY_PATH"] = f"{home}:{env.get('LD_LIBRARY_PATH', home)}"
        yield env, desktop.focus("Weston Compositor.*")
