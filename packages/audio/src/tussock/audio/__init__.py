"""Decodes and mixes sound. Importing it opens no device."""

from tussock.audio._bus import Bus
from tussock.audio._files.decoder import SoundError
from tussock.audio._files.sample import Sample
from tussock.audio._files.song import Song
from tussock.audio._mixer import Mixer
from tussock.audio._voice import Voice

__all__ = ["Bus", "Mixer", "Sample", "Song", "SoundError", "Voice"]
