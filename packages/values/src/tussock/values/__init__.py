"""Colours, geometry, tweens, signals, events and the protocols of backends, with no NumPy."""

from tussock.data import (
    FileError,
    TomlError,
    TomlFile,
    TussockError,
    UnknownNameError,
    nearest_name,
)

from ._color import AnyColor, Color
from ._controls import (
    PAD_SLOTS,
    PAD_TRIGGERS,
    AnyButton,
    Control,
    Device,
    MouseButton,
    PadAxis,
    PadButton,
    control_name,
    is_stick,
    parse_button,
    parse_control,
)
from ._diagnosis import Diagnosis
from ._errors import BackendLostError, BackendUnavailableError
from ._events import (
    CloseRequested,
    Event,
    FileDropped,
    KeyPressed,
    KeyReleased,
    MouseFocused,
    MouseMoved,
    MousePressed,
    MouseReleased,
    PadConnected,
    PadDisconnected,
    PadMoved,
    PadPressed,
    PadReleased,
    TextDropped,
    TextEdited,
    TextEntered,
    WheelMoved,
    WindowExposed,
    WindowFocused,
    WindowFullscreen,
    WindowMoved,
    WindowResized,
    WindowVisible,
)
from ._hooks import hook
from ._keys import Key
from ._language import AnyText, Direction, Language, Translatable
from ._motion.ease import Ease, Steps
from ._motion.sequence import TweenGroup, TweenSequence
from ._motion.tween import Tween
from ._motion.tween_file import load_tweens
from ._pad_slots import PadSlots
from ._palette import Palette, PaletteError
from ._pattern import Pattern
from ._platform import Platform, Presentation, WindowSettings
from ._rect import Rect
from ._signal import Connection, Signal, WeakListener
from ._sound.backend import (
    ChangeBus,
    ChangeVoice,
    PauseVoice,
    Sound,
    SoundCommand,
    SoundSource,
    SpeakerBackend,
    StartVoice,
    StopVoice,
)
from ._sound.bus import Bus
from ._sound.speaker import Speaker
from ._sound.voice import Voice
from ._transform import Transform
from ._vec2 import Vec2

__all__ = [
    "PAD_SLOTS",
    "PAD_TRIGGERS",
    "AnyButton",
    "AnyColor",
    "AnyText",
    "BackendLostError",
    "BackendUnavailableError",
    "Bus",
    "ChangeBus",
    "ChangeVoice",
    "CloseRequested",
    "Color",
    "Connection",
    "Control",
    "Device",
    "Diagnosis",
    "Direction",
    "Ease",
    "Event",
    "FileDropped",
    "FileError",
    "Key",
    "KeyPressed",
    "KeyReleased",
    "Language",
    "MouseButton",
    "MouseFocused",
    "MouseMoved",
    "MousePressed",
    "MouseReleased",
    "PadAxis",
    "PadButton",
    "PadConnected",
    "PadDisconnected",
    "PadMoved",
    "PadPressed",
    "PadReleased",
    "PadSlots",
    "Palette",
    "PaletteError",
    "Pattern",
    "PauseVoice",
    "Platform",
    "Presentation",
    "Rect",
    "Signal",
    "Sound",
    "SoundCommand",
    "SoundSource",
    "Speaker",
    "SpeakerBackend",
    "StartVoice",
    "Steps",
    "StopVoice",
    "TextDropped",
    "TextEdited",
    "TextEntered",
    "TomlError",
    "TomlFile",
    "Transform",
    "Translatable",
    "TussockError",
    "Tween",
    "TweenGroup",
    "TweenSequence",
    "UnknownNameError",
    "Vec2",
    "Voice",
    "WeakListener",
    "WheelMoved",
    "WindowExposed",
    "WindowFocused",
    "WindowFullscreen",
    "WindowMoved",
    "WindowResized",
    "WindowSettings",
    "WindowVisible",
    "control_name",
    "hook",
    "is_stick",
    "load_tweens",
    "nearest_name",
    "parse_button",
    "parse_control",
]
