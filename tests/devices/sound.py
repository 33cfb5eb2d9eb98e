"""A private sound server whose only output is recorded. The benchmark uses it too."""

import os
import socket
import subprocess
import threading
import time
from pathlib import Path

import numpy as np

RATE = 48_000
_FORMAT = f"rate={RATE} format=float32le channels=2"
_FRAME_BYTES = 8
TIMEOUT = 20.0


class SoundServer:
    """A program run with `env` has this server as its only device, while it is started."""

    def __init__(self, folder):
        self._socket = Path(folder, "socket")
        alsa, client = Path(folder, "alsa.conf"), Path(folder, "client.conf")
        alsa.write_text("pcm.!default { type pulse }\n")
        client.write_text("autospawn = no\nenable-shm = no\n")
        ours = ("PULSE_", "ALSA_", "JACK_", "PIPEWIRE_", "DBUS_", "XDG_", "DISPLAY")
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(ours)} | {
            "HOME": str(folder),
            "XDG_RUNTIME_DIR": str(folder),
            "ALSA_CONFIG_PATH": str(alsa),
            "PULSE_CLIENTCONFIG": str(client),
            "PULSE_SERVER": f"unix:{self._socket}",
            "JACK_DEFAULT_SERVER": Path(folder).name,
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={folder}/no-bus",
            "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={folder}/no-bus",
        }
        self.process = self._recorder = self._reader = None
        self._chunks = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        """Returns once a new recording is under way."""
        self._socket.unlink(missing_ok=True)
        self.process = self._run(
            *("pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--disable-shm"),
            "--use-pid-file=no",
            *("-L", f"module-null-sink sink_name=out {_FORMAT} norewinds=1"),
            *("-L", f"module-native-protocol-unix socket={self._socket} auth-anonymous=1"),
        )
        _wait(self._listening)
        self._chunks = []
        self._recorder = self._run(
            *("parec", "--device=out.monitor", "--format=float32le", f"--rate={RATE}"),
            *("--channels=2", "--latency-msec=5"),
            stdout=subprocess.PIPE,
        )
        self._reader = threading.Thread(target=self._record)
        self._reader.start()
        _wait(lambda: self._chunks)

    def stop(self):
        """As abrupt as a pulled plug."""
        for process in filter(None, (self.process, self._recorder)):
            process.kill()
            process.wait()
        if self._reader:
            self._reader.join()
            self._recorder.stdout.close()
        self.process = self._recorder = self._reader = None

    def recording(self):
        """Every frame so far, shape (count, 2)."""
        data = b"".join(chunk for _, chunk in self._chunks[:])
        return np.frombuffer(data, "<f4", len(data) // _FRAME_BYTES * 2).reshape(-1, 2)

    def arrivals(self, frames):
        """When each of these frames of the recording reached us, by `time.monotonic`."""
        times, chunks = zip(*self._chunks[:], strict=True)
        ends = np.cumsum([len(chunk) for chunk in chunks]) // _FRAME_BYTES
        return np.array(times)[np.searchsorted(ends, frames, side="right")]

    def _run(self, *command, stdout=subprocess.DEVNULL):
        quiet = dict.fromkeys(("stdin", "stderr"), subprocess.DEVNULL)
        return subprocess.Popen(command, env=self.env, stdout=stdout, **quiet)

    def _listening(self):
        with socket.socket(socket.AF_UNIX) as probe:
            return probe.connect_ex(str(self._socket)) == 0

    def _record(self):
        while chunk := self._recorder.stdout.read1():
            self._chunks.append((time.monotonic(), chunk))


def _wait(probe):
    deadline = time.monotonic() + TIMEOUT
    while not probe():
        if time.monotonic() > deadline:
            raise TimeoutError("The sound server did not start.")
        time.sleep(0.01)
