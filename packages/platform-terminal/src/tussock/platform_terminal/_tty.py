"""The terminal as a device: setting it up, restoring it, reading it and writing to it."""

import atexit
import codecs
import os
import select
import sys
import time
from contextlib import ExitStack, suppress

from tussock.values import BackendLostError, BackendUnavailableError

from ._held_output import holding_output
from ._signals import SignalGuard

if sys.platform == "win32":
    _CLOSED_ERRORS = (OSError,)
else:
    import termios

    _CLOSED_ERRORS = (OSError, termios.error)

# The title is saved. Then the second screen, no cursor, no wrapping, no reordering of right-to-left
# letters, the keypad's own codes, the mouse, focus and marked pastes.
_SET_UP = "\x1b[22;2t\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[8l\x1b=" + "".join(
    f"\x1b[?{mode}h" for mode in (1000, 1002, 1003, 1006, 1004, 2004)
)
_RESTORE = (
    "".join(f"\x1b[?{mode}l" for mode in (2026, 2004, 1004, 1006, 1003, 1002, 1000))
    # A terminal with no second screen is at least left empty.
    + "\x1b>\x1b[8h\x1b[?7h\x1b[0m\x1b[2J\x1b[H\x1b[?25h\x1b[?1049l\x1b[23;2t"
)
# A limit, so that a huge paste cannot stall a frame.
MAX_READ_BYTES = 16384


class Tty:
    """The process's standard input and output. Once they are gone, only `read` fails."""

    def __init__(self) -> None:
        stdin, stdout = sys.__stdin__, sys.__stdout__
        if not (stdin and stdin.isatty() and stdout and stdout.isatty()):
            which = "output" if stdin and stdin.isatty() else "input"
            raise BackendUnavailableError(
                f"The terminal platform needs a terminal, and standard {which} is not one. "
                "Run the game in one, with no pipe or redirection (with ssh or docker, add -t)."
            )
        if os.environ.get("TERM") == "dumb":
            raise BackendUnavailableError("This terminal cannot move its cursor: TERM is dumb.")
        import blessed  # It takes a while, and `preferred_locales` has no need of it.

        self._input, self._encoding = stdin.fileno(), stdout.encoding
        self._output = open(os.dup(stdout.fileno()), "wb", buffering=0)  # noqa: PTH123, SIM115
        # With both a keyboard and styling, blessed would question the terminal, and wait for
        # seconds on one that does not answer.
        self._keyboard = blessed.Terminal(stream=stdout, force_styling=None)
        with open(self._output.fileno(), "w", encoding=self._encoding, closefd=False) as stream:
            self.colors: int = blessed.Terminal(stream=stream).number_of_colors
        typed = os.device_encoding(self._input) or "utf-8"
        self._decoder = codecs.getincrementaldecoder(typed)("ignore")
        self._taken: ExitStack | None = None
        self._signals: SignalGuard | None = None
        self._gone = False
        self._process = os.getpid()

    @property
    def taken(self) -> bool:
        return self._taken is not None

    @property
    def size(self) -> tuple[int, int]:
        """The terminal's columns and rows, or 80 by 24 if it does not say."""
        with suppress(OSError):
            columns, rows = os.get_terminal_size(self._output.fileno())
            if columns and rows:
                return columns, rows
        return 80, 24

    @property
    def needs_setup(self) -> bool:
        """Whether `take` has anything to do."""
        stale = not self.taken or bool(self._signals and self._signals.continued)
        return stale and not self._gone and self._in_foreground()

    def take(self) -> bool:
        """Sets the terminal up, at first and after a suspension. Returns whether it did."""
        if not self.needs_setup:
            return False
        if not os.isatty(self._input):  # A closing terminal sends SIGCONT too.
            self._gone = True
            return False
        if self._signals is None:
            self._signals = SignalGuard(self._restore)
            atexit.register(self._restore)
        self._signals.continued = False
        self._restore()
        self._taken = taken = ExitStack()
        taken.enter_context(holding_output(self._output, self._encoding))
        taken.enter_context(self._keyboard.cbreak())
        if sys.platform != "win32":
            # Ctrl-S, Ctrl-Q and Ctrl-V are the game's. Ctrl-C stays a signal, which can end a hang.
            modes = termios.tcgetattr(self._input)
            modes[0] &= ~termios.IXON
            modes[3] &= ~termios.IEXTEN
            termios.tcsetattr(self._input, termios.TCSANOW, modes)
            # Unread keys and mouse reports must not become the shell's next command.
            taken.callback(termios.tcflush, self._input, termios.TCIFLUSH)
        taken.callback(self._send, _RESTORE)
        self._send(_SET_UP)
        return True

    def close(self) -> None:
        try:
            self._restore()
        finally:
            atexit.unregister(self._restore)
            if self._signals:
                self._signals.close()
            self._output.close()

    def write(self, text: str) -> int:
        """Writes text in one piece, if the terminal is set up. Returns the bytes sent."""
        return self._send(text) if self.taken else 0

    def readable(self, seconds: float) -> bool:
        """Waits up to `seconds` for input, and returns whether there is any."""
        if self.taken and not self._gone:
            return bool(self._keyboard.kbhit(seconds))
        time.sleep(seconds)
        return False

    def read(self) -> str:
        data = bytearray()
        try:
            while len(data) < MAX_READ_BYTES and self.readable(0):
                data += self._keyboard.getch(decode_latin1=True).encode("latin-1", "ignore")
        except (EOFError, OSError):
            self._gone = True
        if self._gone:
            raise BackendLostError("The terminal has closed.")
        return self._decoder.decode(data)

    def _send(self, text: str) -> int:
        data = text.encode(self._encoding, "replace")
        rest = memoryview(data)
        with suppress(OSError):
            while rest:
                if (count := self._output.write(rest)) is None:
                    select.select([], [self._output], [])
                rest = rest[count or 0 :]
        return len(data)

    def _restore(self) -> None:
        # A forked worker has this object and its signal handlers too, but not the terminal.
        if self._taken and os.getpid() == self._process:
            taken, self._taken = self._taken, None
            with suppress(*_CLOSED_ERRORS):
                taken.close()

    def _in_foreground(self) -> bool:
        if sys.platform != "win32":
            # It fails on a terminal that is not the process's own, which has no jobs to control.
            with suppress(OSError):
                return os.tcgetpgrp(self._input) == os.getpgrp()
        return True
