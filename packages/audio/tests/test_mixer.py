import itertools
import threading

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.audio import Mixer, Sample
from tussock.values import UnknownNameError

RATE = 48_000
CLICK = Sample([0.5])


def level(value=0.5):
    return Sample(np.full(RATE, value))


def ramp():
    return Sample(np.arange(RATE) / RATE)


def left(mixer, frames):
    return mixer.render(frames)[:, 0]


@pytest.fixture
def mixer():
    return Mixer(rate=RATE)


def test_silence_is_float32_stereo(mixer):
    out = mixer.render(512)
    assert (out.dtype, out.shape, out.any()) == (np.float32, (512, 2), False)
    assert mixer.render(0).shape == (0, 2)
    assert mixer.time == 512 / RATE


def test_a_sample_comes_out_bit_for_bit_and_at_once(mixer):
    frames = np.random.default_rng(1).uniform(-1, 1, (3000, 2)).astype(np.float32)
    mixer.render(77)
    voice = mixer.play(Sample(frames))
    out = mixer.render(4000)
    assert np.array_equal(out[:3000], frames)
    assert not out[3000:].any()
    assert (voice.playing, mixer.voices) == (False, [])


@pytest.mark.parametrize(
    ("options", "heard"),
    [
        ({"volume": 0.5}, (0.25, 0.25)),
        ({"volume": -1}, (0, 0)),
        ({"volume": 1.5}, (0.75, 0.75)),
        ({"pan": -1}, (0.5, 0)),
        ({"pan": 0.5}, (0.25, 0.5)),
        ({"pan": 7}, (0, 0.5)),
    ],
)
def test_volume_and_pan_apply_from_the_first_frame(options, heard):
    given, set_later = Mixer(), Mixer()
    given.play(level(), **options)
    setattr(set_later.play(level()), *next(iter(options.items())))
    assert (given.render(9) == heard).all()
    assert (set_later.render(9) == heard).all()


@pytest.mark.parametrize("rate", [44_100, 48_000])
def test_a_440_hz_tone_at_pitch_one_and_a_half_peaks_at_660_hz(mixer, tone, rate):
    voice = mixer.play(Sample(tone(440, 1.5, rate), rate), pitch=1.5)
    assert np.abs(np.fft.rfft(left(mixer, RATE))).argmax() == 660
    assert not voice.playing


@pytest.mark.parametrize("block", [100, 512, 4096])
@pytest.mark.parametrize("pitch", [1, 0.5])
def test_clicks_scheduled_200_ms_apart_land_on_their_frames(block, pitch):
    mixer = Mixer(max_voices=1)
    for beat in range(1, 5):
        mixer.play(CLICK, when=beat * 0.2, pitch=pitch)
    out = np.concatenate([left(mixer, block) for _ in range(RATE // block)])
    starts = np.flatnonzero((out[1:] != 0) & (out[:-1] == 0)) + 1
    assert starts.tolist() == [9600, 19_200, 28_800, 38_400]
    assert (out[starts] == 0.5).all()


def test_a_delay_counts_from_now_and_a_time_that_has_passed_is_now(mixer):
    mixer.render(1000)
    mixer.play(CLICK, delay=0.01)
    mixer.play(CLICK, when=0)
    assert np.flatnonzero(left(mixer, 1000)).tolist() == [0, 480]


def test_a_loop_plays_its_introduction_once(mixer):
    mixer.play(Sample(np.arange(6) / 8), loop=True, loop_start=2 / RATE, loop_end=5 / RATE)
    assert (left(mixer, 11) * 8).tolist() == [0, 1, 2, 3, 4, 2, 3, 4, 2, 3, 4]


CHANGES = {
    "volume": lambda mixer, voice: setattr(voice, "volume", 0.1),
    "pan": lambda mixer, voice: setattr(voice, "pan", 1),
    "pitch": lambda mixer, voice: setattr(voice, "pitch", 0.25),
    "pause": lambda mixer, voice: voice.pause(),
    "stop": lambda mixer, voice: voice.stop(),
    "scheduled stop": lambda mixer, voice: voice.stop(when=mixer.time + 0.0123),
    "short fade": lambda mixer, voice: voice.fade_to(0, 1e-4),
    "bus volume": lambda mixer, voice: setattr(mixer.master, "volume", 0),
    "bus pause": lambda mixer, voice: mixer.effects.pause(),
    "steal": lambda mixer, voice: mixer.play(level(0.0)),
    "start inside": lambda mixer, voice: mixer.play(level(0.3), start=0.5, bus="music"),
    "crossfade": lambda mixer, voice: mixer.crossfade(voice, level(0.0), 0),
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("gap", [100, 2000])
def test_no_change_makes_a_click(tone, change, gap):
    mixer = Mixer(max_voices=1)
    voice = mixer.play(Sample(tone()))
    parts = [left(mixer, 1013)]
    CHANGES[change](mixer, voice)
    parts.append(left(mixer, gap))
    voice.volume, voice.pan, voice.pitch, mixer.master.volume = 1, 0, 1, 1
    voice.resume()
    mixer.effects.resume()
    out = np.concatenate([*parts, left(mixer, 2000)])
    assert np.abs(out - tone()[: len(out)]).max() > 0.01
    # The tone itself bends by 0.0017 a frame. A jump in its value, or its slope, is far more.
    assert np.abs(np.diff(out, 2)).max() < 0.004


def test_a_pitch_change_glides_and_loses_no_frames(mixer):
    voice = mixer.play(ramp())
    out = [left(mixer, 100)]
    voice.pitch = 3
    out += [left(mixer, 300), left(mixer, 700)]
    speeds = np.diff(np.concatenate(out)) * RATE
    assert speeds == pytest.approx(np.interp(np.arange(1099) + 0.5, [100, 580], [1, 3]), abs=1e-3)


def test_a_paused_voice_goes_on_from_where_it_fell_silent(mixer):
    voice = mixer.play(ramp())
    mixer.render(1000)
    voice.pause()
    assert not left(mixer, 5000)[480:].any()
    assert (voice.playing, voice.paused, voice.position) == (True, True, 1480 / RATE)
    voice.resume()
    assert left(mixer, 600)[500] == pytest.approx(1980 / RATE)


def test_a_pause_holds_up_what_is_scheduled():
    mixer = Mixer(max_voices=1)
    for beat in (1, 2, 3):
        mixer.play(CLICK, delay=beat / 100)
    mixer.render(80)
    mixer.effects.pause()
    assert not mixer.render(5000).any()
    mixer.effects.resume()
    assert np.flatnonzero(left(mixer, 2000)).tolist() == [400, 880, 1360]


def test_what_is_stopped_before_it_starts_is_never_heard(mixer):
    voices = [
        mixer.play(level()),
        mixer.play(level(), delay=0.01),
        mixer.play(level(), paused=True),
    ]
    mixer.stop()
    assert not any(voice.playing for voice in voices)
    assert not mixer.render(2000).any()


def test_fades_are_straight_and_multiply(mixer):
    voice = mixer.play(level(), fade_in=0.1)
    voice.fade_to(0.5, 0.2)
    mixer.master.fade_to(0.5, 0.05)
    voice.stop(0.1, when=0.15)
    times = np.arange(14_400) / RATE
    fades = [np.interp(times, [0, 0.1, 0.15, 0.25], [0, 1, 1, 0])]
    fades += [np.interp(times, [0, end], [1, 0.5]) for end in (0.2, 0.05)]
    assert voice.playing
    assert np.abs(left(mixer, 14_400) - 0.5 * np.prod(fades, axis=0)).max() < 1e-6
    assert not voice.playing


@pytest.mark.parametrize("jump", [0, 0.5])
@pytest.mark.parametrize("on_bus", [False, True])
def test_a_fade_starts_from_a_volume_that_was_only_just_set(mixer, jump, on_bus):
    voice = mixer.play(level(1.0))
    mixer.render(100)
    target = mixer.effects if on_bus else voice
    target.volume = jump
    target.fade_to(0.25, 0.1)
    expected = np.interp(np.arange(6000), [0, 480, 4800], [1, jump, 0.25])
    assert np.abs(left(mixer, 6000) - expected).max() < 1e-5


def test_a_crossfade_keeps_the_power_steady(mixer):
    old = mixer.play(level(), pan=-1)
    new = mixer.crossfade(old, level(), 0.2, pan=1, when=0.1)
    out = mixer.render(19_200) * 2
    assert np.abs(10 * np.log10((out**2).sum(axis=1))).max() < 0.11
    assert (out[:4800] == (1, 0)).all()
    assert (out[14_400:] == (0, 1)).all()
    assert mixer.voices == [new]


def test_buses_multiply_and_act_on_those_under_them(mixer):
    steps = mixer.add_bus("steps", parent="effects")
    mixer.master.volume = mixer.effects.volume = steps.volume = 0.5
    step, music = mixer.play(level(), bus="steps"), mixer.play(level(), bus="music")
    assert (left(mixer, 9) == 0.0625 + 0.25).all()
    step.pause()
    mixer.effects.pause()
    mixer.effects.resume()
    assert left(mixer, 600)[-1] == 0.25
    mixer.effects.stop()
    assert mixer.voices == mixer.bus("music").voices == [music]
    with pytest.raises(UnknownNameError, match="Did you mean 'steps'"):
        mixer.play(CLICK, bus="step")
    with pytest.raises(ValueError, match="already"):
        mixer.add_bus("music")


@pytest.mark.parametrize(
    ("first", "second", "new", "survivors"),
    [
        ({}, {}, {}, [1, 2]),
        ({}, {"volume": 0.5}, {}, [0, 2]),
        ({"loop": True, "volume": 0.1}, {}, {}, [0, 2]),
        ({"priority": 1}, {"loop": True}, {}, [0, 2]),
        ({}, {}, {"priority": -1}, [0, 1]),
        ({"bus": "music", "volume": 0}, {}, {"priority": 99}, [0, 2]),
        ({"bus": "music"}, {"bus": "music"}, {"priority": 99}, [0, 1]),
        ({"bus": "music"}, {"bus": "music"}, {"bus": "music"}, [0, 1, 2]),
    ],
)
def test_the_voice_limit_takes_what_will_be_missed_least(first, second, new, survivors):
    mixer, sound = Mixer(max_voices=2), level(0.1)
    voices = [mixer.play(sound, **first), mixer.play(sound, **second)]
    mixer.render(100)
    voices.append(mixer.play(sound, **new))
    mixer.render(512)
    assert mixer.voices == [voices[index] for index in survivors]


def test_a_burst_of_sounds_is_cut_down_before_it_is_heard():
    mixer, sound = Mixer(max_voices=8), level(1 / 64)
    voices = [mixer.play(sound) for _ in range(300)]
    assert (mixer.render(64) == 8 / 64).all()
    assert mixer.voices == voices[-8:]


@pytest.mark.parametrize("hertz", [60, 1000])
def test_the_limiter_turns_down_and_does_not_clip(mixer, tone, hertz):
    for _ in range(10):
        mixer.play(Sample(tone(hertz, 1.2)))
    out = left(mixer, 57_600)
    assert 0.95 < np.abs(out).max() <= 1
    power = np.abs(np.fft.rfft(out[4800:52_800])) ** 2
    assert 1 - power[hertz] / power.sum() < 0.02**2


def test_the_limiter_ducks_smoothly_before_a_peak_and_then_lets_go(mixer):
    mixer.play(level(), pan=-1, loop=True)
    mixer.play(CLICK, pan=1, volume=8, when=1030 / RATE)
    out = mixer.render(RATE)
    assert np.flatnonzero(out[:, 1]).tolist() == [1030]
    assert 0.99 < out[1030, 1] <= 1
    assert np.abs(np.diff(out[:, 0])).max() < 0.01
    assert (out[:900, 0] == 0.5).all()
    assert (out[24_000:, 0] == 0.5).all()


def test_the_limiter_holds_a_sound_that_gives_no_warning(mixer, tone):
    mixer.play(level(), pan=-1)
    before = mixer.render(512)
    mixer.play(Sample(tone()), pan=1, volume=8)
    out = np.concatenate([before, mixer.render(512)])
    assert np.abs(out).max() <= 1
    assert np.abs(np.diff(out[:, 0])).max() < 0.03


@settings(max_examples=20, deadline=None)
@given(st.integers(0, 999), st.lists(st.integers(1, 3000), min_size=1, max_size=4))
def test_where_the_blocks_are_cut_makes_no_difference(seed, sizes):
    def run(sizes):
        random, mixer, voices, out = np.random.default_rng(seed), Mixer(max_voices=4), [], []
        sound = Sample(random.uniform(-1, 1, (1500, 2)))
        for _ in range(4):
            for voice in voices:
                [
                    voice.pause,
                    voice.resume,
                    voice.stop,
                    lambda fade, voice=voice: voice.fade_to(0.2, fade),
                    lambda fade, voice=voice: setattr(voice, "pitch", 0.5 + fade * 30),
                ][random.integers(5)](random.uniform(0, 0.03))
            for pitch in (1, 1.37):
                delay, pan, fade = random.uniform(0.002, 0.02, 3)
                loop = bool(random.integers(2))
                options = {"delay": delay, "pan": pan * 40, "fade_in": fade, "loop": loop}
                voices.append(mixer.play(sound, pitch=pitch, volume=2, **options))
            remaining = 1200
            for size in itertools.cycle(sizes):
                out.append(mixer.render(min(size, remaining)))
                if not (remaining := remaining - len(out[-1])):
                    break
        return np.concatenate(out)

    assert np.abs(run([size + 20 for size in sizes]) - run([1200])).max() < 1e-4


def test_skipping_keeps_time(mixer):
    mixer.play(ramp(), pitch=0.5)
    mixer.skip(10_000)
    assert left(mixer, 1)[0] == pytest.approx(5000 / RATE)


@pytest.mark.parametrize(
    "options",
    [
        {"volume": np.nan},
        {"pan": np.inf},
        {"pitch": 0},
        {"fade_in": -1},
        {"when": np.nan},
        {"loop_start": 0.5},
        {"loop": True, "loop_start": 0.5, "loop_end": 0.5},
        {"loop": True, "loop_start": 0, "loop_end": 2},
    ],
    ids=str,
)
def test_a_bad_number_is_refused_by_name_before_it_reaches_the_mix(mixer, options):
    with pytest.raises(ValueError, match=next(iter(options))):
        mixer.play(level(), **options)
    assert not mixer.render(9).any()


def test_one_thread_can_render_while_another_plays(tone):
    mixer, sound, done, peaks = Mixer(max_voices=8), Sample(tone()), threading.Event(), []

    def render():
        while not done.is_set():
            peaks.append(np.abs(mixer.render(128)).max())

    thread = threading.Thread(target=render)
    thread.start()
    random = np.random.default_rng(1)
    try:
        for _ in range(200):
            voice = mixer.play(sound, loop=True)
            done.wait(0.0002)
            CHANGES[random.choice(list(CHANGES)[:7])](mixer, voice)
        assert thread.is_alive()
    finally:
        done.set()
        thread.join()
    assert 0 < np.max(peaks) <= 1
    mixer.stop()
    assert not mixer.render(1000)[480:].any()
