"""The test suites that every speaker backend must pass, real or muted.

Subclass `SpeakerContract` under a name that starts with `Test`, and give it a `backend` fixture.
A backend that makes sound also takes `AudibleSpeakerContract`, with a `listen` fixture: a function
from seconds to the next that much of its output, as float32 of shape (n, 2) at 48 kHz.
"""

import wave
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pytest
from numpy.typing import NDArray

from tussock.values import Sound, Speaker, SpeakerBackend, TussockError

_RATE = 48_000
_TICK = 1 / 60
_LEVEL = 0.25

_Samples: TypeAlias = NDArray[np.float32]
_Listen: TypeAlias = Callable[[float], _Samples]


def _write(path: Path, seconds: float) -> Path:
    """Writes a WAV file of one steady level, so that any sample of the output shows the gain."""
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, _RATE, 0, "NONE", ""))
        file.writeframes(np.full(round(seconds * _RATE), _LEVEL * 32768, "<i2").tobytes())
    return path


def _run(speaker: Speaker, ticks: int) -> None:
    for _ in range(ticks):
        speaker.advance(_TICK)


class _Fixtures:
    @pytest.fixture
    def speaker(self, backend: SpeakerBackend) -> Iterator[Speaker]:
        with closing(Speaker(backend)) as speaker:
            yield speaker

    @pytest.fixture
    def sound(self, backend: SpeakerBackend, tmp_path: Path) -> Sound:
        return backend.load(_write(tmp_path / "half ś.wav", 0.5))

    @pytest.fixture
    def song(self, backend: SpeakerBackend, tmp_path: Path) -> Sound:
        return backend.load(_write(tmp_path / "song.wav", 1), stream=True)


class SpeakerContract(_Fixtures):
    """The tests of loading and playing sounds. A subclass supplies the fixture `backend`."""

    def test_a_sound_knows_its_file_and_length(
        self, sound: Sound, song: Sound, tmp_path: Path
    ) -> None:
        assert (sound.duration, song.duration) == (0.5, 1)
        assert (sound.path, song.path) == (tmp_path / "half ś.wav", tmp_path / "song.wav")

    @pytest.mark.parametrize("stream", [False, True])
    @pytest.mark.parametrize("content", [None, b"", b"RIFF\x24\x00", b"not a sound at all" * 9])
    def test_a_missing_or_broken_file_is_named(
        self, backend: SpeakerBackend, tmp_path: Path, content: bytes | None, stream: bool
    ) -> None:
        if content is not None:
            (tmp_path / "bad.wav").write_bytes(content)
        with pytest.raises(
            (TussockError, OSError) if content is None else TussockError, match=r"bad\.wav"
        ):
            backend.load(tmp_path / "bad.wav", stream=stream)

    @pytest.mark.parametrize(("pitch", "delay", "ticks"), [(1, 0, 30), (2, 0, 15), (0.5, 0.5, 90)])
    def test_a_voice_finishes_on_the_tick_that_its_length_gives(
        self, speaker: Speaker, sound: Sound, pitch: float, delay: float, ticks: int
    ) -> None:
        voice, ends = speaker.play(sound, pitch=pitch, delay=delay), list[int]()
        voice.finished.connect(lambda: ends.append(speaker.ticks))
        _run(speaker, ticks + 5)
        assert (ends, voice.playing, voice.done) == ([ticks], False, True)

    def test_a_loop_returns_to_its_loop_start(self, speaker: Speaker, sound: Sound) -> None:
        voice = speaker.play(sound, loop=True, loop_start=0.1, loop_end=0.3)
        _run(speaker, 45)
        assert voice.playing
        assert voice.position == pytest.approx(0.15)

    def test_a_paused_voice_keeps_its_place(self, speaker: Speaker, sound: Sound) -> None:
        voice = speaker.play(sound)
        _run(speaker, 6)
        voice.pause()
        _run(speaker, 60)
        assert (voice.playing, voice.paused) == (False, True)
        voice.resume()
        _run(speaker, 6)
        assert voice.playing
        assert voice.position == pytest.approx(0.2)

    def test_the_same_song_carries_on_and_another_crossfades(
        self, speaker: Speaker, song: Sound, sound: Sound
    ) -> None:
        first = speaker.play_music(song)
        _run(speaker, 90)
        assert speaker.play_music(song) is first
        second = speaker.play_music(sound, fade=0.5)
        _run(speaker, 29)
        assert speaker.bus("music").voices == (first, second)
        _run(speaker, 1)
        assert speaker.bus("music").voices == (second,)

    def test_a_voice_that_is_done_is_harmless(self, speaker: Speaker, sound: Sound) -> None:
        voice = speaker.play(sound)
        voice.stop()
        _run(speaker, 1)
        voice.pause()
        voice.resume()
        voice.fade_to(0.5, 1)
        voice.stop(1)
        _run(speaker, 1)
        assert (voice.playing, voice.paused, voice.done) == (False, False, True)

    def test_closing_ends_everything_for_good(self, speaker: Speaker, sound: Sound) -> None:
        voice = speaker.play(sound, loop=True)
        _run(speaker, 1)
        speaker.close()
        speaker.close()
        assert (voice.done, speaker.play(sound).done) == (True, True)


class AudibleSpeakerContract(_Fixtures):
    """The tests of a backend's output. A subclass supplies the fixtures `backend` and `listen`."""

    @pytest.fixture
    def hear(self, speaker: Speaker, listen: _Listen) -> Callable[[int], _Samples]:
        """Runs ticks and returns their output, where 1 is one centred voice at full volume."""

        def tick() -> _Samples:
            speaker.advance(_TICK)
            return listen(_TICK)

        return lambda ticks: np.concatenate([tick() for _ in range(ticks)]) / np.float32(_LEVEL)

    def test_the_voice_bus_master_and_player_volumes_multiply(
        self, speaker: Speaker, sound: Sound, hear: Callable[[int], _Samples]
    ) -> None:
        voice = speaker.play(sound, loop=True)
        full = hear(6)[-1, 0]
        assert full > 0.5
        voice.volume = speaker.bus("effects").volume = speaker.bus("master").volume = 0.5
        speaker.player_volumes = {"effects": 0.5, "music": 0}
        assert hear(6)[-1] == pytest.approx([full / 16] * 2, abs=1e-3)

    def test_a_muted_bus_lets_out_not_even_the_start_of_its_first_sound(
        self, speaker: Speaker, sound: Sound, hear: Callable[[int], _Samples]
    ) -> None:
        speaker.player_volumes = {"effects": 0}
        speaker.play(sound)
        assert not hear(6).any()

    @pytest.mark.parametrize(
        "settings",
        [{"delay": 1e308}, {"fade_in": 1e308}, {"loop_start": 0.1, "loop_end": 0.1 + 1e-7}],
        ids=str,
    )
    def test_an_extreme_time_does_not_cost_the_ticks_other_sounds(
        self,
        speaker: Speaker,
        sound: Sound,
        hear: Callable[[int], _Samples],
        settings: dict[str, Any],
    ) -> None:
        speaker.play(sound, pan=-1, loop=True, **settings)
        speaker.play(sound, pan=1)
        heard = hear(12)
        assert np.isfinite(heard).all()
        assert heard[-1, 1] > 0.5

    def test_delays_of_one_tick_are_exact_to_the_sample(
        self, speaker: Speaker, sound: Sound, hear: Callable[[int], _Samples]
    ) -> None:
        speaker.play(sound, pan=-1, delay=0.05)
        speaker.play(sound, pan=1, delay=0.05 + 1234 / _RATE)
        left, right = (hear(12) > 0.1).argmax(axis=0)
        assert right - left == 1234

    def test_fades_take_their_time(
        self, speaker: Speaker, sound: Sound, hear: Callable[[int], _Samples]
    ) -> None:
        voice = speaker.play(sound, loop=True, fade_in=0.5)
        half, full = hear(15)[-1, 0], hear(20)[-1, 0]
        assert 0.4 < half / full < 0.75
        speaker.bus("effects").volume = 0.5
        speaker.bus("effects").fade_to(0, 1)
        assert hear(30)[-1, 0] / full == pytest.approx(0.25, abs=0.03)
        voice.stop(0.2)
        assert hear(6)[-1, 0] > 0.01
        assert not hear(9)[-1].any()

    def test_no_change_clicks_and_a_pause_is_silent(
        self, speaker: Speaker, sound: Sound, hear: Callable[[int], _Samples]
    ) -> None:
        voice = speaker.play(sound, loop=True)
        heard = [hear(6)[-1:]]
        for name, value in (("pan", 1), ("volume", 0.2), ("pitch", 2), ("volume", 1)):
            setattr(voice, name, value)
            heard.append(hear(3))
        for change in (voice.pause, voice.resume, voice.stop):
            change()
            heard.append(hear(3))
        assert [bool(each[-1].any()) for each in heard[-3:]] == [False, True, False]
        assert np.abs(np.diff(np.concatenate(heard), axis=0)).max() < 0.05
