"""AnimatedSprite, a sprite that plays a sheet's animations."""

from __future__ import annotations

from collections.abc import Awaitable, Generator
from functools import cached_property
from os import PathLike
from typing import Any, NamedTuple, Unpack

from tussock.draw import FrameInfo, SpriteSheet
from tussock.values import Signal, TussockError

from ..._tree.sprite import Sprite, SpriteOptions
from .frame_signals import FrameSignals
from .playback import NOT_LOADED, Playback, check_index


class _Replay(NamedTuple):
    """Plays an animation that had ended, if it is awaited."""

    sprite: AnimatedSprite
    animation: str

    def __await__(self) -> Generator[Any, Any, bool]:
        again = self.sprite.play(self.animation, restart=True)
        return True if isinstance(again, _Replay) else (yield from again.__await__())


class AnimatedSprite(Sprite):
    """A Sprite that plays the animations of a SpriteSheet, and until then shows its first frame.

    An asset path in place of a sheet is loaded when the node enters the tree. `play` works before
    that. Unless it is given an `anchor`, it follows the pivots that an atlas gives its frames.
    """

    def __init__(
        self,
        sheet: SpriteSheet | str | PathLike[str],
        animation: str | None = None,
        **sprite: Unpack[SpriteOptions],
    ) -> None:
        if not isinstance(sheet, SpriteSheet | str | PathLike):
            raise TypeError(
                f"An AnimatedSprite plays a SpriteSheet or an asset path, not {sheet!r}."
            )
        super().__init__(sheet.frames[0] if isinstance(sheet, SpriteSheet) else None, **sprite)
        self.speed = 1.0
        """The rate of play, where 1 is as drawn. A negative one plays from the end to the start."""
        self.finished: Signal[str] = Signal()
        """Emits the name of an animation that does not loop, once, when it has ended."""
        playback = self._sprite_playback = self.add_component(Playback(sheet))
        if "anchor" in sprite:
            playback.follows_pivots = False
        elif isinstance(sheet, SpriteSheet) and sheet.frame_pivots:
            playback.find_pivots()
        if animation is not None:
            self.play(animation)

    @property
    def sheet(self) -> SpriteSheet:
        """The sprite sheet. Reading it before its path is loaded is an error."""
        if not isinstance(sheet := self._sprite_playback.sheet, SpriteSheet):
            raise TussockError(
                f"{str(sheet)!r} is loaded when its AnimatedSprite enters a running game. "
                "Ask in on_add or later, or give the node assets.sheet(path) instead."
            )
        return sheet

    @property
    def animation(self) -> str | None:
        """The name of the animation last played."""
        return self._sprite_playback.name

    @property
    def playing(self) -> bool:
        """Whether an animation is under way."""
        return self._sprite_playback.playing is not None

    @property
    def frame_index(self) -> int:
        """The frame that shows, counted from 0 in its animation, or with none in the sheet.

        Setting it goes to the start of that frame.
        """
        playback = self._sprite_playback
        if playback.name is None or not isinstance(playback.sheet, SpriteSheet):
            return playback.step
        return playback.step % len(playback.sheet.animation(playback.name).frames)

    @frame_index.setter
    def frame_index(self, index: int) -> None:
        playback, sheet = self._sprite_playback, self.sheet
        if playback.name is None:
            check_index(index, len(sheet.frames), None)
            playback.step, self.image = index, sheet.frames[index]
        else:
            animation = sheet.animation(playback.name)
            check_index(index, len(animation.frames), playback.name)
            playback.elapsed, playback.is_new = animation.start_of(index), True
            playback.show(animation)

    @property
    def frame_info(self) -> FrameInfo:
        """The slices and user data of the frame that shows."""
        sheet, name, step = self.sheet, self.animation, self._sprite_playback.step
        frames = range(len(sheet.frames)) if name is None else sheet.animation(name).frames
        return sheet.frame_info[frames[step % len(frames)]]

    @cached_property
    def frame_changed(self) -> Signal[int]:
        """Emits the index of each frame that play reaches, even one that a long tick skips."""
        return self._sprite_signals().changed

    @cached_property
    def frame_event(self) -> Signal[str]:
        """Emits the text of each cel's user data at its frame. Commas separate several events."""
        return self._sprite_signals().event

    def at_frame(self, animation: str, index: int) -> Signal[()]:
        """Returns the signal that emits whenever an animation reaches one of its frames."""
        if isinstance(sheet := self._sprite_playback.sheet, SpriteSheet):
            check_index(index, len(sheet.animation(animation).frames), animation)
        return self._sprite_signals().by_frame.setdefault((animation, index), Signal())

    def play(self, animation: str, *, restart: bool = False) -> Awaitable[bool]:
        """Starts an animation. The current one, even if it has ended, only starts on `restart`.

        Starting one empties the queue. A script may await the result, which plays even one that has
        ended, and gives False if the animation is cut short.
        """
        playback = self._sprite_playback
        if animation == playback.name and playback.span_speed and playback.playing and not restart:
            return playback  # It is under way, and games ask for it again in every tick.
        is_loaded = isinstance(playback.sheet, SpriteSheet)
        wanted = playback.sheet.animation(animation) if is_loaded else NOT_LOADED
        if restart or animation != playback.name:
            if playback.queued:
                playback.queued = ()
            playback.name = animation
            if is_loaded:
                playback.start(animation, wanted)
            else:
                playback.check_waits_soon()
        if not (is_loaded and playback.at_end(wanted, self.speed)):
            playback.playing = wanted
            playback.stay_awake()
            playback.join_script()
            return playback
        return _Replay(self, animation)

    def queue(self, *animations: str) -> None:
        """Plays animations in turn once this one ends, or ends its loop. With none, it starts."""
        playback = self._sprite_playback
        if isinstance(playback.sheet, SpriteSheet):
            for name in animations:
                playback.sheet.animation(name)
        if animations and playback.playing is None:
            self.play(animations[0], restart=True)
            animations = animations[1:]
        playback.queued, playback.stays_awake = playback.queued + animations, True
        playback.stay_awake()

    def stop(self) -> None:
        """Stops on the frame that is showing. Playing the same animation goes on from there."""
        playback = self._sprite_playback
        playback.playing = playback.span_speed = None
        if playback.queued:
            playback.queued = ()
        playback.check_waits_soon()

    def _sprite_signals(self) -> FrameSignals:
        playback = self._sprite_playback
        playback.signals = playback.signals or FrameSignals()
        return playback.signals
