"""A GlfwPlatform or an SdlProbe that lives in a child process, which is this file run as a script.

GLFW starts once in a process and stays with one display, so the test process never loads it.
"""

import os
import pickle
import select
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from functools import partial

from tussock.platform_glfw import GlfwPlatform
from tussock.values import Presentation, WindowSettings

TIMEOUT = 60


class Child:
    def __init__(self, process, errors):
        self._process = process
        self._errors = errors
        self.platforms = []

    def platform(self):
        self.platforms.append(RemotePlatform(self, len(self.platforms)))
        return self.platforms[-1]

    def open(self, width=320, height=200, caption="Test", presentation="pixels", **settings):
        """A platform whose window is shown."""
        platform = self.platform()
        settings = WindowSettings(width, height, caption, **settings)
        platform.open(settings, Presentation(presentation))
        platform.show()
        return platform

    def call(self, index, name, *arguments):
        arguments = [bytes(a) if isinstance(a, memoryview) else a for a in arguments]
        self._process.stdin.write(pickle.dumps((index, name, arguments)))
        self._process.stdin.flush()
        answers = self._process.stdout
        assert select.select([answers], [], [], TIMEOUT)[0], f"{name} hangs"
        assert answers.peek(1), f"{name} ended the process: {self._process.wait()} {self.output()}"
        answer = pickle.load(answers)
        if isinstance(answer, Exception):
            raise answer
        return answer

    def output(self):
        """What the child has printed since the last call."""
        return self._errors.read().decode(errors="replace")


class RemotePlatform:
    """Has every member of a Platform. `events` keeps all that `poll` has returned."""

    def __init__(self, child, index):
        self._call = partial(child.call, index)
        self.events = []

    def __getattr__(self, name):
        is_property = isinstance(getattr(GlfwPlatform, name, None), property)
        return self._call(name) if is_property else partial(self._call, name)

    def poll(self):
        events = self._call("poll")
        self.events += events
        return events

    def seen(self, *kinds):
        self.poll()
        return [event for event in self.events if isinstance(event, kinds)]


@contextmanager
def child_process(env, library="glfw"):
    """Fails unless the child ends well, with nothing printed that the test has not read."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    command = [sys.executable, "-W", "error", "-X", "faulthandler", __file__, library]
    with (
        tempfile.NamedTemporaryFile() as log,
        open(log.name, "rb") as errors,  # noqa: PTH123
        subprocess.Popen(command, env=env, stderr=log, **pipes) as process,
    ):
        try:
            child = Child(process, errors)
            yield child
            process.stdin.close()
            assert (process.wait(TIMEOUT), child.output()) == (0, "")
        finally:
            process.kill()


def serve():
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    platforms, kind = {}, GlfwPlatform
    if sys.argv[1] == "sdl":
        from sdl_probe import SdlProbe as kind  # noqa: N813
    with answers:
        while sys.stdin.buffer.peek(1):
            index, name, arguments = pickle.load(sys.stdin.buffer)
            arguments = [
                memoryview(a) if isinstance(a, bytes | bytearray) else a for a in arguments
            ]
            try:
                member = getattr(platforms.setdefault(index, kind()), name)
                answer = member(*arguments) if callable(member) else member
            except Exception as error:
                answer = error
            pickle.dump(answer, answers)
            answers.flush()


if __name__ == "__main__":
    serve()
