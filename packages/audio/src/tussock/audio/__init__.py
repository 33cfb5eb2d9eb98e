"""Decodes and mixes sound. Importing it opens no device."""

from tussock.audio._bus import MixerBus
from tussock.audio._files.decoder import SoundError
from tussock.audio._mixer import Mixer
from tussock.audio._output import Output
from tussock.audio._sample import Sample
from tussock.audio._song import Song
from tussock.audio._speaker import DeviceSpeaker, MixerSpeaker
from tussock.audio._voice import MixerVoice

__all__ = [
    "DeviceSpeaker",
    "Mixer",
    "MixerBus",
    "MixerSpeaker",
    "MixerVoice",
    "Output",
    "Sample",
    "Song",
    "SoundError",
]
