"""An Output on mocks of PortAudio 19.7's macOS and Windows host APIs, on a simulated clock."""

import ctypes
import gc
import math
import sys
import threading
import time
from contextlib import ExitStack
from types import SimpleNamespace

import numpy as np
import pytest

from tussock.audio import DeviceSpeaker, Mixer, Output, Sample

RATE = 48_000
CORE_AUDIO, WASAPI, MME = APIS = "Core Audio", "Windows WASAPI", "MME"
real_sleep, real_time = time.sleep, time.monotonic


class PortAudioError(Exception):
    pass


class Stream:
    """A buffer of `size` frames, from which the device takes `period` at a time."""

    channels = 2

    def __init__(self, system, *, device, latency, blocksize, **_):
        self.system, self.device, self.latency = system, device, latency
        self.api = system.apis[device]["name"]
        if not system.plugged or (self.api == WASAPI and not system.wasapi_opens()):
            raise PortAudioError("Invalid device")
        frames = int(latency * RATE)
        if self.api == CORE_AUDIO:
            # CalculateOptimalBufferSize, computeRingBufferSize and resetBlioRingBuffers.
            self.period = blocksize * math.ceil(max(frames - system.fixed_latency, 1) / blocksize)
            self.period = min(max(self.period, system.min_period), 4096)
            self.size = 2 ** math.ceil(math.log2(max(2 * frames, 3 * self.period)))
        elif self.api == WASAPI:
            self.period, self.size = 480, blocksize + max(blocksize, frames)
        else:
            self.period = blocksize * math.ceil(math.ceil(frames / blocksize) / 7)
            self.size = self.period * (math.ceil(frames / self.period) + 1)
        self.queued = self.size if self.api == CORE_AUDIO else 0
        self.alive, self.stopping, self.closed, self.underflow = True, False, False, False
        self.written, self.levels, self.gaps, self.blocking_writes = [], [], 0, 0
        system.streams.append(self)

    def start(self):
        self.due = self.system.now + self.period / RATE

    def stop(self):
        self.stopping = True

    def close(self):
        self.closed = True

    @property
    def write_available(self):
        self.system.now += 0.0001
        if not self.alive and self.api == WASAPI:
            raise PortAudioError("Unanticipated host error")
        while self.alive and self.due <= self.system.now:
            if self.queued < self.period:
                self.underflow = True
                self.gaps += bool(self.written)
            self.queued, self.due = max(0, self.queued - self.period), self.due + self.period / RATE
        return self.size - self.queued

    def write(self, frames):
        left = len(frames)
        if left > self.write_available:
            self.blocking_writes += 1
            self.system.on_blocking_write()
        while left:
            if self.stopping:
                raise PortAudioError("Internal PortAudio error")
            taken = min(left, self.write_available)
            self.queued, left = self.queued + taken, left - taken
            if left:
                time.sleep(0.005)
        self.written.append(frames[:, 0].copy())
        self.levels.append(self.queued)
        reported, self.underflow = self.underflow and self.api == CORE_AUDIO, False
        return reported


class System:
    """Stands in for the sounddevice module and Windows' libraries, and keeps the clock."""

    PortAudioError = PortAudioError
    default = SimpleNamespace(hostapi=0)
    WasapiSettings = dict

    def __init__(self, api):
        names = [api] if api == CORE_AUDIO else [MME, WASAPI]
        self.apis = [{"name": name, "default_output_device": n} for n, name in enumerate(names)]
        self.api, self.now, self.streams, self._initialized = api, 100.0, [], 1
        self.plugged, self.fixed_latency, self.min_period = True, 100, 0
        self.com_threads, self.fine_timers = [], []
        self.on_blocking_write = lambda: None
        self.ole32 = SimpleNamespace(
            CoInitializeEx=lambda *_: self.com_threads.append(threading.current_thread()) or 0,
            CoUninitialize=lambda: self.com_threads.remove(threading.current_thread()),
        )
        self.winmm = SimpleNamespace(
            timeBeginPeriod=lambda ms: self.fine_timers.append(ms) or 0,
            timeEndPeriod=self.fine_timers.remove,
        )
        self.OutputStream = lambda **options: Stream(self, **options)

    def _initialize(self):
        self._initialized += 1

    def _terminate(self):
        self._initialized -= 1

    def query_hostapis(self, index=None):
        return self.apis if index is None else self.apis[index]

    def query_devices(self, device):
        return {"name": "Speakers", "hostapi": device, "max_output_channels": 2}

    def wasapi_opens(self):
        return self.api == WASAPI and threading.current_thread() in self.com_threads

    def unplug(self):
        self.plugged = self.streams[-1].alive = False

    def sleep(self, seconds):
        if threading.current_thread().name == "tussock-output":
            self.now += seconds
        real_sleep(0.00001)

    def monotonic(self):
        if all(stream.closed for stream in self.streams):
            self.now += 0.02
        return self.now

    def play_for(self, seconds):
        end = self.now + seconds
        until(lambda: self.now > end)


def until(probe):
    deadline = real_time() + 20
    while not probe():
        assert real_time() < deadline
        real_sleep(0.001)


@pytest.fixture
def system(api, monkeypatch):
    system = System(api)
    monkeypatch.setitem(sys.modules, "sounddevice", system)
    monkeypatch.setattr(sys, "platform", "darwin" if api == CORE_AUDIO else "win32")
    monkeypatch.setattr(ctypes, "windll", None if api == CORE_AUDIO else system, raising=False)
    monkeypatch.setattr(time, "sleep", system.sleep)
    monkeypatch.setattr(time, "monotonic", system.monotonic)
    gc.disable()
    yield system
    gc.enable()


@pytest.fixture
def start(system):
    """Opens an Output that plays a ramp, and returns it with its mixer and its stream."""
    with ExitStack() as stack:

        def start(**options):
            mixer, count = Mixer(), len(system.streams)
            mixer.play(Sample(np.arange(1, 1001) / 2000), loop=True)
            output = stack.enter_context(Output(mixer, **options))
            until(lambda: mixer.time > 0.5)
            return output, mixer, system.streams[count]

        yield start


def is_unbroken(stream):
    written = np.concatenate(stream.written[:])
    sound = written[np.argmax(written > 0) :]
    return np.allclose(sound, np.resize(np.arange(1, 1001) / 2000, len(sound)))


@pytest.mark.parametrize(("api", "stall"), [(CORE_AUDIO, 0.012), (WASAPI, 0.04), (MME, 0.06)])
def test_no_write_blocks_and_a_short_stall_is_not_heard(system, start, api, stall):
    output, _, stream = start()
    for _ in range(20):
        output.call(lambda: time.sleep(stall))
        system.play_for(0.2)
    assert (stream.api, stream.blocking_writes, stream.gaps, output.underruns) == (api, 0, 0, 0)
    assert is_unbroken(stream)


@pytest.mark.parametrize("api", APIS)
def test_a_long_stall_is_one_underrun_and_no_lost_device(system, start):
    output, _, stream = start()
    output.call(lambda: time.sleep(3))
    until(lambda: output.underruns)
    system.play_for(0.5)
    assert (output.underruns, system.streams, output.audible) == (1, [stream], True)


@pytest.mark.parametrize("api", [CORE_AUDIO])
@pytest.mark.parametrize(
    ("latency", "fixed_latency", "min_period", "most"),
    [(None, 0, 0, 1650), (None, 300, 0, 1650), (None, 9000, 2048, 3000), (0.2, 0, 0, 9900)],
    ids=["no fixed latency", "built in", "bluetooth", "asked for more"],
)
def test_core_audio_is_filled_only_to_the_latency(
    system, start, latency, fixed_latency, min_period, most
):
    system.fixed_latency, system.min_period = fixed_latency, min_period
    _, _, stream = start(latency=latency)
    assert (latency or 0.027) * RATE <= max(stream.levels) <= most < stream.size
    assert not stream.gaps


@pytest.mark.parametrize("api", APIS)
def test_an_unplugged_device_is_let_go_and_the_next_is_used(system, start, caplog):
    output, mixer, stream = start()
    behind = system.now - mixer.time
    system.unplug()
    until(lambda: stream.closed)
    called = threading.Event()
    output.call(called.set)
    assert called.wait(10)
    assert not output.audible
    system.plugged = True
    until(lambda: any(block.any() for block in system.streams[-1].written) and output.audible)
    assert system.now - mixer.time == pytest.approx(behind, abs=0.5)
    assert (stream.blocking_writes, caplog.text.count("the sound device was lost")) == (0, 1)


@pytest.mark.parametrize("api", APIS)
def test_closing_on_a_device_that_has_just_gone_ends_the_thread(system, start):
    output, _, stream = start()
    output.call(system.unplug)
    until(lambda: not system.plugged)
    output.close()
    assert stream.closed


@pytest.mark.parametrize("api", APIS)
@pytest.mark.parametrize("unplugged", [False, True])
def test_a_long_collection_is_covered_even_if_the_device_goes_meanwhile(
    system, start, monkeypatch, unplugged
):
    _, _, stream = start()
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: 3_000_000)
    if unplugged:
        system.on_blocking_write = system.unplug
    gc.collect()
    if unplugged:
        until(lambda: stream.closed)
    else:
        until(lambda: max(map(len, stream.written[:])) > 0.25 * RATE)
        system.play_for(0.3)
        assert (stream.gaps, stream.stopping, is_unbroken(stream)) == (0, False, True)
    assert stream.blocking_writes == 1


@pytest.mark.parametrize("api", [WASAPI])
def test_every_output_on_windows_has_com_and_a_fine_timer_until_it_closes(system, start):
    usual = sys.getswitchinterval()
    (first, _, one), (second, _, two) = start(), start()
    assert (one.api, two.api, system.fine_timers) == (WASAPI, WASAPI, [1, 1])
    assert sys.getswitchinterval() == 0.001
    first.close()
    second.close()
    assert (system.com_threads, system.fine_timers, sys.getswitchinterval()) == ([], [], usual)


@pytest.mark.parametrize("api", [MME])
def test_mme_gets_the_buffer_that_it_needs_whatever_is_asked(start):
    assert start(latency=0.027)[2].latency == 0.09


@pytest.mark.parametrize(("api", "buffer"), [(CORE_AUDIO, 27), (WASAPI, 60), (MME, 90)])
def test_the_doctor_names_the_host_api_and_its_buffer(system, api, buffer):
    (diagnosis,) = DeviceSpeaker.diagnose()
    assert diagnosis.detail == f"Speakers via {api}, {buffer} ms of buffer"


@pytest.mark.parametrize("api", [CORE_AUDIO, WASAPI])
@pytest.mark.parametrize(("library", "advice"), [(True, "sound settings"), (False, "pip install")])
def test_advice_fits_the_system(system, monkeypatch, caplog, library, advice):
    system.plugged = False
    if not library:
        monkeypatch.setitem(sys.modules, "sounddevice", None)
    (diagnosis,) = DeviceSpeaker.diagnose()
    with Output(Mixer()):
        until(lambda: caplog.records)
    assert advice in diagnosis.fix
    assert library or advice in caplog.text
    assert "Debian" not in diagnosis.fix + caplog.text
