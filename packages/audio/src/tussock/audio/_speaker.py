"""The backend that a game's Speaker plays through."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from tussock.audio._bus import Bus
from tussock.audio._files.sample import Sample
from tussock.audio._files.song import Song
from tussock.audio._mixer import Mixer
from tussock.audio._output import Output
from tussock.audio._voice import Voice
from tussock.values import (
    ChangeBus,
    ChangeVoice,
    PauseVoice,
    SoundCommand,
    StartVoice,
    StopVoice,
)


class DeviceSpeaker:
    """A SpeakerBackend: a Mixer, and an Output that the first commands open."""

    def __init__(self) -> None:
        self._open: tuple[_Desk, Output] | None = None

    def load(self, path: Path, *, stream: bool = False) -> Sample | Song:
        return Song.load(path) if stream else Sample.load(path)

    def submit(self, commands: Sequence[SoundCommand]) -> None:
        if not commands:
            return
        if self._open is None:
            desk = _Desk()
            self._open = desk, Output(desk.mixer)
        desk, output = self._open
        output.call(*(partial(desk.obey, command) for command in commands), desk.forget_ended)

    def close(self) -> None:
        if self._open is not None:
            (desk, output), self._open = self._open, None
            output.close()
            desk.mixer.close()


class _Desk:
    """Turns commands into calls on a Mixer. Only the output's thread uses it."""

    def __init__(self) -> None:
        self.mixer = Mixer()
        self._voices: dict[int, Voice] = {}

    def obey(self, command: SoundCommand) -> None:
        if isinstance(command, StartVoice):
            self._voices[command.voice] = self._start(command)
        elif isinstance(command, ChangeBus):
            _set_volume(self._bus(command.bus), command.volume, command.fade)
        elif voice := self._voices.get(command.voice):
            _change(voice, command)

    def forget_ended(self) -> None:
        self._voices = {n: v for n, v in self._voices.items() if v.playing}

    def _start(self, command: StartVoice) -> Voice:
        sound = command.sound
        if not isinstance(sound, Sample | Song):
            raise TypeError(f"This speaker plays a Sample or a Song, not {sound!r}.")
        return self.mixer.play(
            sound,
            volume=command.volume,
            pan=command.pan,
            pitch=command.pitch,
            loop=command.loop and (command.loop_start, command.loop_end),
            bus=self._bus(command.bus).name,
            fade=command.fade_in,
            delay=command.delay,
        )

    def _bus(self, name: str) -> Bus:
        return self.mixer.bus(name) if name in self.mixer.buses else self.mixer.add_bus(name)


def _change(voice: Voice, command: ChangeVoice | PauseVoice | StopVoice) -> None:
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


def _set_volume(target: Voice | Bus, volume: float, fade: float) -> None:
    if fade:
        target.fade_to(volume, fade)
    else:
        target.volume = volume
