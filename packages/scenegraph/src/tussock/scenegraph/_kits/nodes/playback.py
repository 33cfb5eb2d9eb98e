"""Playback, which is an AnimatedSprite's place in its animations, and the system that steps it."""

from __future__ import annotations

from collections.abc import Callable, Generator
from os import PathLike
from typing import Any

from tussock.draw import Animation, SpriteSheet
from tussock.values import Signal

from ..._tree.component import Component
from ..._tree.system import ComponentSystem
from .frame_signals import FrameSignals
from .pivots import CENTER, Pivots

_ROUNDING = 1e-9
NOT_LOADED = Animation([0])
"""Stands for an animation that is played before its sheet is loaded."""


class _Animations(ComponentSystem["Playback"]):
    """Advances every animation, and makes a call only for one whose frame changes."""

    order = 10
    replaces = ("on_update",)

    def on_update(self, dt: float) -> None:
        _advance(self.due, dt, is_due=True)


def _advance(playbacks: list[Playback], dt: float, is_due: bool) -> None:
    """Advances the playbacks whose `is_due` is still as given."""
    is_awake = False
    for each in playbacks:
        animation = each.playing
        if animation is None or animation is NOT_LOADED or each.is_due is not is_due:
            continue
        sprite = each.node_ref()
        speed = sprite.speed
        elapsed = each.elapsed = each.elapsed + dt * speed
        if not (each.span_start < elapsed < each.span_stop and speed == each.span_speed):
            each.choose_frame(sprite, animation, speed)
        if not is_awake and each.stays_awake and each.in_tree:
            is_awake = each.awake_timer.requested = True


class Playback(Component):
    """A component, so that subclasses of the sprite have `on_update` to themselves."""

    __slots__ = ("awake_timer", "is_due", "node_ref")

    system_class = _Animations

    # Most sprites keep these, and so need no room for them.
    signals: FrameSignals | None = None
    queued: tuple[str, ...] = ()
    waits: tuple[Callable[[], None], ...] = ()
    """For each script that awaits it, a function that wakes the script if its wait is over."""
    follows_pivots = True
    pivots: Pivots | None = None

    def __init__(self, sheet: SpriteSheet | str | PathLike[str]) -> None:
        self.reserve_attributes()
        self.sheet: Any = sheet
        """A path until it is loaded."""
        self.name: str | None = None
        self.playing: Animation | None = None
        self.elapsed = 0.0
        self.step = 0
        """The frame that shows, counted through every loop. With no animation, the sheet's."""
        self.is_new = False
        """Whether the frame was started or set, and its signals have yet to be emitted."""
        self.backward = False
        """Whether it was started, or last moved, with a negative speed."""
        self.span_speed: float | None = None
        """The speed at which the frame was last chosen, or None if it must be chosen again."""
        self.span_start = self.span_stop = 0.0
        """The times between which that frame goes on showing."""
        self.stays_awake = False

    def start(self, name: str, animation: Animation) -> None:
        """Shows the first frame of an animation, which for a negative speed is its last."""
        self.name, self.backward, self.is_new = name, self.node_ref().speed < 0, True
        self.elapsed = animation.duration if self.backward and not animation.loop else 0.0
        self.show(animation)

    def show(self, animation: Animation) -> None:
        """Shows the frame for `elapsed`, with no signal."""
        sprite, self.span_speed = self.node_ref(), None
        self.step = animation.step_span(self.elapsed)[0]
        sprite.image_mirrored = animation.flip_x
        sprite.image = self.sheet.frames[animation.frames[self.step % len(animation.frames)]]
        if self.pivots is not None:
            self.pivots.follow()
        if self.waits:
            self.check_waits_soon()

    def check_waits_soon(self) -> None:
        """Wakes the scripts whose wait is over in the sweep, when whatever ended it is done."""
        for check in self.waits:
            self.node.call_deferred(check)

    def at_end(self, animation: Animation, speed: float) -> bool:
        """Whether there is nothing left to play in the direction of this speed."""
        if speed < 0 or (not speed and self.backward):
            return not animation.loop and self.elapsed <= _ROUNDING
        return animation.finished_at(self.elapsed)

    def find_pivots(self) -> None:
        """Follows the sheet's pivots, with a component that only a sprite that needs it gets."""
        is_wanted = self.pivots is None and self.follows_pivots
        if is_wanted and any(each != CENTER for each in self.sheet.frame_pivots.values()):
            self.pivots = self.node.add_component(Pivots())
        if self.pivots is not None:
            self.pivots.read(self.sheet)

    def on_attach(self) -> None:
        if not isinstance(self.sheet, SpriteSheet):
            sheet = self.sheet = self.node.load_asset("sheet", self.sheet)
            for name in self.queued:
                sheet.animation(name)
            for name, index in self.signals.by_frame if self.signals else ():
                check_index(index, len(sheet.animation(name).frames), name)
            if self.name is not None:
                self.start(self.name, sheet.animation(self.name))
            self._resume()

    def on_detach(self) -> None:
        self.check_waits_soon()

    def on_assets_reloaded(self) -> None:
        if self.name is not None and self.name not in self.sheet.animations:
            self.name, self.playing, self.step = None, None, 0
        self.queued = tuple([name for name in self.queued if name in self.sheet.animations])
        self._resume()
        self.check_waits_soon()

    def on_update(self, dt: float) -> None:
        _advance([self], dt, self.is_due)

    def on_skip(self, dt: float) -> bool:
        has_end = False
        if self.has_node and self.playing is not None and self.playing is not NOT_LOADED:
            has_end = not self.playing.loop or bool(self.queued or self.waits)
            self.on_update(dt)
            has_end = has_end and bool(self.node_ref().speed)
        for check in self.waits:
            check()
        return has_end

    def __await__(self) -> Generator[Any, Any, bool]:
        """Waits for the animation to end, or end its loop. It gives False if it was cut short."""
        sprite, name, queued, ends = self.node_ref(), self.name, self.queued, list[str]()
        if sprite is None or self.playing is None:
            return sprite is not None
        if self.signals_muted:
            return False
        lap = self.step // len(self.playing.frames) if self.playing is not NOT_LOADED else 0

        def has_ended() -> bool:
            if name in ends or (queued and self.name == queued[0] != name):
                return True
            playing = self.playing
            if self.name != name or playing is None or not playing.loop:
                return False
            return self.step // len(playing.frames) != lap

        def check() -> None:
            ended = has_ended()
            if ended or self.name != name or not self.playing or self.signals_muted:
                over.emit(ended)

        self.join_script()
        over, connection = Signal[bool](), sprite.finished.connect(ends.append)
        self.waits, self.stays_awake = (*self.waits, check), True
        try:
            return bool((yield from over.__await__()))
        finally:
            self.waits = tuple([each for each in self.waits if each is not check])
            connection.disconnect()

    def choose_frame(self, sprite: Any, animation: Animation, speed: float) -> None:
        """Shows the frame for `elapsed`, and ends an animation that has played to its end."""
        step, self.span_start, self.span_stop = animation.step_span(self.elapsed)
        count, before, was_new, ended_at = len(animation.frames), self.step, self.is_new, None
        if not animation.loop:
            self.backward = speed < 0 if speed else self.backward
            if speed and self.at_end(animation, speed):
                ended_at = 0.0 if self.backward else animation.duration
        elif self.queued and step // count != before // count and (step > before or not was_new):
            laps = before // count + (step > before)
            step, ended_at = laps * count - (step > before), laps * animation.duration
        self.step, self.span_speed, self.is_new = step, speed, False
        sprite.image = self.sheet.frames[animation.frames[step % count]]
        # A loop of one frame, such as standing, has nothing more to show.
        self.stays_awake = count > 1 or not animation.loop or bool(self.queued or self.waits)
        if self.signals is not None and (was_new or step != before):
            self._announce(self.signals, animation, before, was_new)
        # A listener may have started, stopped or set it.
        if ended_at is not None and self.span_speed is not None:
            self._end(sprite, animation, ended_at)
        if self.waits:
            self.check_waits_soon()

    def _announce(
        self, signals: FrameSignals, animation: Animation, before: int, was_new: bool
    ) -> None:
        """Emits for each frame since `before`, but for no more than one loop of them."""
        way, name, frames = 1 if self.step >= before else -1, str(self.name), animation.frames
        # A loop that starts backward leaves its first frame at once.
        first = before if was_new and not (animation.loop and way < 0) else before + way
        for step in range(first, self.step + way, way)[-len(frames) :]:
            if self.span_speed is not None:
                index = step % len(frames)
                signals.emit(name, index, self.sheet.frame_info[frames[index]])

    def _end(self, sprite: Any, animation: Animation, ended_at: float) -> None:
        """Stops an animation, and gives the time that is left over to the next in the queue."""
        left_over, self.playing, self.elapsed = self.elapsed - ended_at, None, ended_at
        if not animation.loop:
            sprite.finished.emit(self.name)
        if self.queued and self.playing is None:
            name, self.queued = self.queued[0], self.queued[1:]
            following = self.playing = self.sheet.animation(name)
            self.start(name, following)
            self.elapsed += left_over
            self.choose_frame(sprite, following, sprite.speed)

    def _resume(self) -> None:
        """Goes on from the same time, in the sheet as it is now."""
        if self.name is None:
            self.step = self.step if self.step < len(self.sheet.frames) else 0
            self.node_ref().image = self.sheet.frames[self.step]
        else:
            animation = self.sheet.animation(self.name)
            self.show(animation)
            self.playing = self.playing and animation
        self.find_pivots()


def check_index(index: int, count: int, animation: str | None) -> None:
    """Raises IndexError unless a frame's index is within an animation, or else a sheet."""
    if not (isinstance(index, int) and 0 <= index < count):
        owner = "The sheet" if animation is None else f"The animation {animation!r}"
        raise IndexError(f"{owner} has the frames 0 to {count - 1}, and not {index!r}.")
