"""Sound sent through PortAudio to a private server, and judged by what that records."""

import ctypes.util
import os
import signal
import subprocess
import sys
import textwrap
import wave
from contextlib import ExitStack, closing
from pathlib import Path
from unittest import mock

import numpy as np
import pytest

from tussock.audio import DeviceSpeaker, Mixer, MixerSpeaker
from tussock.testing.contracts.speaker import AudibleSpeakerContract, SpeakerContract

from .processes import TIMEOUT, need, running, skip_for, wait_until
from .sound import RATE, SoundServer

PRELUDE = """
import gc, sys, threading, time
import numpy as np
from tussock.audio import DeviceSpeaker, Mixer, Output, Sample
from tussock.values import StartVoice

def level(left, right, seconds=0.1):
    return Sample(np.tile(np.float32([left, right]), (int(seconds * 48_000), 1)), 48_000)

def until(probe):
    while not probe():
        time.sleep(0.005)

def state():
    return sys.getswitchinterval(), gc.callbacks[:], threading.active_count()
"""


class Program:
    def __init__(self, process, log):
        self.process, self._log = process, log

    def errors(self):
        return self._log.read_text()

    def go_on(self):
        """Answers an `input()`."""
        self.process.stdin.write(b"\n")
        self.process.stdin.flush()

    def finish(self):
        printed, _ = self.process.communicate(b"\n", timeout=TIMEOUT)
        assert self.process.returncode == 0, self.errors()
        assert "Traceback" not in self.errors()
        return printed.decode().strip()


@pytest.fixture
def server(tmp_path_factory):
    """Not started yet."""
    need("pulseaudio")
    need("parec")
    if not ctypes.util.find_library("portaudio"):
        skip_for("libportaudio2")
    need_alsa_plugin()
    with SoundServer(tmp_path_factory.mktemp("sound")) as server:
        yield server


def need_alsa_plugin():
    if not any(Path("/usr/lib").glob("*/alsa-lib/libasound_module_pcm_pulse.so")):
        skip_for("libasound2-plugins")


@pytest.fixture
def run(server, tmp_path):
    with ExitStack() as stack:

        def run(source, **env):
            script, log = tmp_path / "main.py", tmp_path / "log"
            script.write_text(PRELUDE + textwrap.dedent(source))
            started = running(
                *(sys.executable, "-W", "error", script),
                env=server.env | {"TUSSOCK_HOME": str(tmp_path)} | env,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=stack.enter_context(log.open("w")),
            )
            return Program(stack.enter_context(started), log)

        yield run


def sounding(server):
    """The recording without its silences, which a busy machine may add anywhere."""
    frames = server.recording()
    return frames[frames.any(axis=1)]


def hear(server, program, left, right):
    def heard():
        assert program.process.poll() is None, program.errors()
        return np.isclose(server.recording(), (left, right), atol=1e-4).all(axis=1).sum() > 500

    wait_until(heard, lambda: f"{left, right}; {program.errors()}")


def test_the_device_gets_exactly_what_the_mixer_renders_from_the_first_sample(
    server, run, tmp_path
):
    server.start()
    program = run(f"""
        noise = np.random.default_rng(1).uniform(0.1, 0.5, (12_000, 2)).astype(np.float32)
        mixer, twin = Mixer(), Mixer()
        twin.play(Sample(noise, 48_000))
        np.save({str(tmp_path / "mix.npy")!r}, twin.render(12_000))
        voice = mixer.play(Sample(noise, 48_000))
        with Output(mixer, latency=0.3):
            until(lambda: not voice.playing)
    """)
    program.finish()
    mix = np.load(tmp_path / "mix.npy")
    mix = mix[mix.any(axis=1)]
    assert len(mix) > 11_900
    wait_until(lambda: len(sounding(server)) >= len(mix), "the whole sound")
    np.testing.assert_allclose(sounding(server), mix, atol=1e-5)
    assert program.errors() == ""


def test_closing_fades_out_and_leaves_the_process_as_it_was(server, run):
    server.start()
    program = run("""
        sys.setswitchinterval(0.007)
        before = state()
        mixer = Mixer()
        mixer.play(level(0.5, 0.5), loop=True)
        with Output(mixer, latency=0.3):
            input()
            assert sys.getswitchinterval() < 0.001
        assert state() == before, (state(), before)
    """)
    hear(server, program, 0.5, 0.5)
    program.finish()
    wait_until(lambda: sounding(server)[-1, 0] < 0.001, "the end of the fade")
    assert np.abs(np.diff(sounding(server)[-2000:, 0])).max() < 0.001


def test_two_speakers_sound_together_and_one_outlives_the_other(server, run):
    server.start()
    program = run("""
        before = state()
        first, second = DeviceSpeaker(), DeviceSpeaker()
        assert "sounddevice" not in sys.modules
        first.submit([StartVoice(1, level(0.25, 0), loop=True)])
        second.submit([StartVoice(1, level(0, 0.5), loop=True)])
        input()
        first.close()
        second.submit([StartVoice(2, level(0.125, 0), loop=True)])
        input()
        assert sys.getswitchinterval() < 0.001
        second.close()
        assert state() == before, (state(), before)
    """)
    hear(server, program, 0.25, 0.5)
    program.go_on()
    hear(server, program, 0.125, 0.5)
    program.finish()


def write_level(path, left, right, seconds):
    with wave.open(str(path), "wb") as file:
        file.setparams((2, 2, RATE, 0, "NONE", ""))
        frame = (np.array([left, right]) * 32768).astype("<i2")
        file.writeframes(frame.tobytes() * int(seconds * RATE))
    return str(path)


def test_a_song_is_heard_whenever_there_is_a_device_and_silence_is_mentioned_once(
    server, run, tmp_path
):
    song = write_level(tmp_path / "song.wav", 0.25, 0.5, seconds=2)
    program = run(f"""
        speaker = DeviceSpeaker()
        speaker.submit([StartVoice(1, speaker.load({song!r}, stream=True), loop=True)])
        input()
    """)
    wait_until(lambda: "Playing silently" in program.errors(), "the warning")
    for _ in range(2):
        server.start()
        hear(server, program, 0.25, 0.5)
        server.stop()
    server.start()
    hear(server, program, 0.25, 0.5)
    program.finish()  # The speaker is still open at exit.
    assert program.errors().count("Playing silently") == 1


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ("", "no sound device"),
        ("import ctypes.util; ctypes.util.find_library = lambda name: None", "libportaudio2"),
    ],
    ids=["no device", "no PortAudio"],
)
def test_in_silence_voices_still_take_their_time_and_end(run, setup, cause):
    program = run(f"""
        {setup}
        before, began = state(), time.monotonic()
        mixer = Mixer()
        voice = mixer.play(level(0.5, 0.5, seconds=0.3))
        with Output(mixer) as output:
            until(lambda: not voice.playing)
            assert not output.audible
        assert mixer.time <= time.monotonic() - began
        assert state() == before
    """)
    program.finish()
    (line,) = program.errors().splitlines()
    assert cause in line


def test_a_stall_is_counted_prints_nothing_and_ends(server, run):
    server.start()
    program = run("""
        import ctypes
        mixer = Mixer()
        with Output(mixer) as output:
            until(lambda: mixer.time)
            ctypes.PyDLL(None).usleep(300_000)  # With the GIL.
            mixer.play(level(0.5, 0.25), loop=True)
            input()
        assert output.underruns
    """)
    hear(server, program, 0.5, 0.25)
    program.finish()
    assert program.errors() == ""


def test_a_device_that_takes_everything_at_once_does_not_hurry_the_voices(run, tmp_path):
    (tmp_path / "null.conf").write_text("pcm.!default { type null }")
    program = run(
        """
        mixer, began = Mixer(), time.monotonic()
        with Output(mixer) as output:
            until(lambda: mixer.time > 1.4)
            assert output.audible
            assert mixer.time < (time.monotonic() - began) * 1.02 + 1.1
        """,
        ALSA_CONFIG_PATH=str(tmp_path / "null.conf"),
    )
    program.finish()


def test_a_frozen_server_stalls_neither_the_first_sound_nor_the_exit(server, run):
    server.start()
    server.process.send_signal(signal.SIGSTOP)
    program = run("""
        speaker = DeviceSpeaker()
        speaker.submit([StartVoice(1, level(0.5, 0.5))])
        time.sleep(0.3)
        print("went on")
    """)
    assert program.finish() == "went on"


def test_sound_goes_on_while_a_collection_holds_the_interpreter(server, run):
    server.start()
    program = run("""
        import ctypes
        class Slow:
            def __del__(self):
                ctypes.PyDLL(None).getchar()  # Keeps the GIL until the test is satisfied.
        gc.disable()
        heap = [[n] for n in range(1_500_000)]
        mixer = Mixer()
        voice = mixer.play(level(0.25, 0.25), loop=True)
        with Output(mixer) as output:
            input()
            slow = Slow()
            slow.cycle = slow
            del slow
            # The level rises only in what is mixed for the collection.
            gc.callbacks.insert(0, lambda *_: setattr(voice, "volume", 2))
            gc.collect()
    """)
    hear(server, program, 0.25, 0.25)
    program.go_on()
    wait_until(lambda: (server.recording()[:, 0] > 0.49).sum() > 0.2 * RATE, "200 ms more")
    program.finish()


def test_a_whole_game_is_heard_and_leaves_no_thread(server, run, desktop, tmp_path):
    song = write_level(tmp_path / "song.wav", 0.25, 0.125, seconds=1)
    server.start()
    program = run(
        f"""
        import select
        from tussock.game import Game
        from tussock.scenegraph import Node2D
        from tussock.values import Speaker

        class Band(Node2D):
            def on_update(self, dt):
                self.system(Speaker).play_music({song!r})
                if select.select([sys.stdin], [], [], 0)[0]:
                    game.close()

        before = state()
        game = Game(Band(), width=64, height=64)
        game.run(renderer="soft")
        assert state() == before, (state(), before)
        """,
        **{name: desktop.env[name] for name in ("DISPLAY", "XAUTHORITY") if name in desktop.env},
    )
    hear(server, program, 0.25, 0.125)
    program.finish()


class TestDeviceSpeaker(SpeakerContract):
    @pytest.fixture
    def backend(self, server):
        server.start()
        with mock.patch.dict(os.environ, server.env, clear=True), closing(DeviceSpeaker()) as real:
            yield real


class TestWhatItMixes(AudibleSpeakerContract):
    """On the half that has no thread, since these tests step through the output exactly."""

    @pytest.fixture
    def backend(self):
        return MixerSpeaker(Mixer())

    @pytest.fixture
    def listen(self, backend):
        return lambda seconds: backend.mixer.render(round(seconds * RATE))
