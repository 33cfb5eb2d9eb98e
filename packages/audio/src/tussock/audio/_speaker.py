"""The backends that carry out a Speaker's commands on a Mixer."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from tussock.audio._bus import MixerBus
from tussock.audio._device import diagnose
from tussock.audio._mixer import Mixer
from tussock.audio._output import Output
from tussock.audio._sample import Sample
from tussock.audio._song import Song
from tussock.audio._voice import MixerVoice
from tussock.values import (
    ChangeBus,
    ChangeVoice,
    Diagnosis,
    PauseVoice,
    SoundCommand,
    StartVoice,
    StopVoice,
)

_log = logging.getLogger("tussock.audio")


class MixerSpeaker:
    """A SpeakerBackend that plays into a Mixer, for its owner to render. It has no device."""

    def __init__(self, mixer: Mixer) -> None:
        self.mixer = mixer
        """The mixer that it plays into."""
        self._voices: dict[int, MixerVoice] = {}

    def load(self, path: Path, *, stream: bool = False) -> Sample | Song:
        """Returns a file as a Sample, or with `stream` as a Song."""
        return Song.load(path) if stream else Sample.load(path)

    def submit(self, commands: Sequence[SoundCommand]) -> None:
        """Carries out one tick's commands in order. A bad one is logged and left out."""
        for command in commands:
            try:
                self._apply(command)
            except (TypeError, ValueError) as error:
                _log.error("%r was left out: %s", command, error)
        # One that is fading out is no longer `playing`, but can still be paused or cut short.
        self._voices = {n: v for n, v in self._voices.items() if not v._track.progress.done}

    def close(self) -> None:
        """Ends every voice and closes the mixer."""
        self._voices.clear()
        self.mixer.close()

    def _apply(self, command: SoundCommand) -> None:
        if isinstance(command, StartVoice):
            self._voices[command.voice] = self._start(command)
        elif isinstance(command, ChangeBus):
            _set_volume(self._bus(command.bus), command.volume, command.fade)
        elif voice := self._voices.get(command.voice):
            _change(voice, command)

    def _start(self, command: StartVoice) -> MixerVoice:
        sound = command.sound
        if not isinstance(sound, Sample | Song):
            raise TypeError(f"This speaker plays a Sample or a Song, not {sound!r}.")
        return self.mixer.play(
            sound,
            volume=command.volume,
            pan=command.pan,
            pitch=command.pitch,
            loop=command.loop,
            loop_start=command.loop_start,
            loop_end=command.loop_end,
            bus=self._bus(command.bus).name,
            fade_in=command.fade_in,
            delay=command.delay,
        )

    def _bus(self, name: str) -> MixerBus:
        return self.mixer.bus(name) if name in self.mixer.buses else self.mixer.add_bus(name)


class DeviceSpeaker:
    """The SpeakerBackend that plays on the sound device, which its first commands open."""

    def __init__(self) -> None:
        self._speaker = MixerSpeaker(Mixer())
        self._output: Output | None = None

    @staticmethod
    def diagnose() -> Iterator[Diagnosis]:
        """Opens the device as a game would, for `tussock doctor`, and plays nothing."""
        yield diagnose(Mixer().rate)

    def load(self, path: Path, *, stream: bool = False) -> Sample | Song:
        """Returns a file as a Sample, or with `stream` as a Song."""
        return self._speaker.load(path, stream=stream)

    def submit(self, commands: Sequence[SoundCommand]) -> None:
        """Hands one tick's commands to the output's thread, without waiting for the device."""
        if not commands:
            return
        mixer = self._speaker.mixer
        for command in commands:
            # A sample's first play may resample it, for which the device cannot wait.
            if isinstance(command, StartVoice) and isinstance(command.sound, Sample):
                with suppress(ValueError):  # Playing it reports the bad loop points.
                    mixer.prepare(
                        command.sound,
                        loop=command.loop,
                        loop_start=command.loop_start,
                        loop_end=command.loop_end,
                    )
        if self._output is None:
            self._output = Output(mixer)
        self._output.call(partial(self._speaker.submit, tuple(commands)))

    def close(self) -> None:
        """Fades out, closes the device and ends every voice."""
        if self._output is not None:
            self._output.close()
        self._speaker.close()


def _change(voice: MixerVoice, command: ChangeVoice | PauseVoice | StopVoice) -> None:
    match command:
        case ChangeVoice(volume=volume, pan=pan, pitch=pitch, fade=fade):
            if volume is not None:
                _set_volume(voice, volume, fade)
            if pan is not None:
                voice.pan = pan
            if pitch is not None:
                voice.pitch = pitch
        case PauseVoice(paused=True):
            voice.pause()
        case PauseVoice():
            voice.resume()
        case StopVoice(fade=fade):
            voice.stop(fade=fade)


def _set_volume(target: MixerVoice | MixerBus, volume: float, fade: float) -> None:
    if fade:
        target.fade_to(volume, fade)
    else:
        target.volume = volume
