"""AnimatedSprite, a sprite that plays a sheet's animations."""

from __future__ import annotations

from os import PathLike
from typing import Any, Unpack, cast

from tussock.draw import Animation, Image, SpriteSheet
from tussock.values import Signal, TussockError

from ..._tree.component import Component
from ..._tree.sprite import Sprite, SpriteOptions
from ..._tree.system import ComponentSystem

_ROUNDING = 1e-9
_CENTER: tuple[float, float] = (0.5, 0.5)
_NOT_LOADED = Animation([0])
"""Stands for an animation that is played before its sheet is loaded."""


class AnimatedSprite(Sprite):
    """A Sprite that plays the animations of a SpriteSheet, and until then shows its first frame.

    An asset path in place of a sheet is loaded when the node enters the tree. `play` works before
    that. Unless it is given an `anchor`, it follows the pivots that an atlas gives its frames.
    """

    _sprite_follows_pivots = True
    _sprite_pivots: _Pivots | None = None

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
        if "anchor" in sprite:
            self._sprite_follows_pivots = False
        self._sprite_playback = self.add_component(_Playback(sheet))
        if isinstance(sheet, SpriteSheet) and sheet.frame_pivots:
            self._sprite_find_pivots()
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

    def play(self, animation: str, *, restart: bool = False) -> None:
        """Starts an animation. The current one, even if it has ended, only starts on `restart`."""
        playback = self._sprite_playback
        if animation == playback.name and playback.span_speed and playback.playing and not restart:
            return  # It is under way, and games ask for it again in every tick.
        if not isinstance(playback.sheet, SpriteSheet):
            playback.name, playback.playing = animation, _NOT_LOADED
            playback.backward = self.speed < 0
            return
        wanted = playback.sheet.animation(animation)
        if restart or animation != playback.name:
            playback.name, playback.backward = animation, self.speed < 0
            playback.rewind(wanted)
            self._sprite_show(wanted)
        if not playback.at_end(wanted, self.speed):
            playback.playing = wanted
            playback.stay_awake()

    def stop(self) -> None:
        """Stops on the frame that is showing. Playing the same animation goes on from there."""
        self._sprite_playback.playing = self._sprite_playback.span_speed = None

    def _sprite_load_sheet(self) -> None:
        playback = self._sprite_playback
        if not isinstance(playback.sheet, SpriteSheet):
            playback.sheet = self.load_asset("sheet", playback.sheet)
            if playback.name is not None:
                playback.rewind(self.sheet.animation(playback.name))
            self._sprite_resume()

    def _sprite_resume(self) -> None:
        """Goes on from the same time, in the sheet as it is now."""
        playback = self._sprite_playback
        if playback.name is None:
            self.image = self.sheet.frames[0]
        else:
            animation = self.sheet.animation(playback.name)
            self._sprite_show(animation)
            playback.playing = playback.playing and animation
        self._sprite_find_pivots()

    def _sprite_find_pivots(self) -> None:
        """Follows the sheet's pivots, with a component that only a sprite that needs it gets."""
        is_wanted = self._sprite_pivots is None and self._sprite_follows_pivots
        if is_wanted and any(each != _CENTER for each in self.sheet.frame_pivots.values()):
            self._sprite_pivots = self.add_component(_Pivots())
        if self._sprite_pivots is not None:
            self._sprite_pivots.read(self)

    def _sprite_show(self, animation: Animation) -> None:
        self._sprite_playback.span_speed = None
        self.image_mirrored = animation.flip_x
        self.image = self.sheet.frames[animation.frame_at(self._sprite_playback.elapsed)]
        if self._sprite_pivots is not None:
            self._sprite_pivots.follow(self)


class _Pivots(Component):
    """Keeps a sprite's anchor on its frame's pivot, flipped or not, until the game sets another."""

    def __init__(self) -> None:
        self.anchor = _CENTER
        """The anchor that it last gave the sprite."""
        self.by_image: dict[Image | None, tuple[float, float]] = {}

    def read(self, sprite: AnimatedSprite) -> None:
        frames, pivots = sprite.sheet.frames, sprite.sheet.frame_pivots
        self.by_image = {frames[number]: pivot for number, pivot in pivots.items()}
        self.follow(sprite)

    def follow(self, sprite: AnimatedSprite) -> None:
        x, y = self.by_image.get(sprite.image, _CENTER)
        is_mirrored = bool(sprite.flip_x) != sprite.image_mirrored
        anchor = 1 - x if is_mirrored else x, 1 - y if sprite.flip_y else y
        if anchor != self.anchor and sprite.anchor == self.anchor:
            sprite.anchor = self.anchor = anchor

    def on_late_update(self, dt: float) -> None:
        self.follow(cast(AnimatedSprite, self.node))


class _Animations(ComponentSystem["_Playback"]):
    """Advances every animation, and makes a call only for one whose frame changes."""

    order = 10
    replaces = ("on_update",)

    def on_update(self, dt: float) -> None:
        _advance(self.due, dt, is_due=True)


def _advance(playbacks: list[_Playback], dt: float, is_due: bool) -> None:
    """Advances the playbacks whose `is_due` is still as given."""
    is_awake = False
    for each in playbacks:
        animation = each.playing
        if animation is None or animation is _NOT_LOADED or each.is_due is not is_due:
            continue
        sprite = each.node_ref()
        speed = sprite.speed
        elapsed = each.elapsed = each.elapsed + dt * speed
        if not (each.span_start < elapsed < each.span_stop and speed == each.span_speed):
            each.choose_frame(sprite, animation, speed)
        if not is_awake and each.stays_awake and each.in_tree:
            is_awake = each.awake_timer.requested = True


class _Playback(Component):
    """A component, so that subclasses of the sprite have `on_update` to themselves."""

    __slots__ = ("awake_timer", "is_due", "node_ref")

    system_class = _Animations

    def __init__(self, sheet: SpriteSheet | str | PathLike[str]) -> None:
        self.reserve_attributes()
        self.sheet: Any = sheet
        """A path until it is loaded."""
        self.name: str | None = None
        self.playing: Animation | None = None
        self.elapsed = 0.0
        self.backward = False
        """Whether it was started, or last moved, with a negative speed."""
        self.span_speed: float | None = None
        """The speed at which the frame was last chosen, or None if it must be chosen again."""
        self.span_start = self.span_stop = 0.0
        """The times between which that frame goes on showing."""
        self.stays_awake = False

    def rewind(self, animation: Animation) -> None:
        self.elapsed = animation.duration if self.backward and not animation.loop else 0.0

    def at_end(self, animation: Animation, speed: float) -> bool:
        """Whether there is nothing left to play in the direction of this speed."""
        if speed < 0 or (not speed and self.backward):
            return not animation.loop and self.elapsed <= _ROUNDING
        return animation.finished_at(self.elapsed)

    def on_attach(self) -> None:
        cast(AnimatedSprite, self.node)._sprite_load_sheet()

    def on_assets_reloaded(self) -> None:
        if self.name not in self.sheet.animations:
            self.name = self.playing = None
        cast(AnimatedSprite, self.node)._sprite_resume()

    def on_update(self, dt: float) -> None:
        _advance([self], dt, self.is_due)

    def choose_frame(self, sprite: AnimatedSprite, animation: Animation, speed: float) -> None:
        """Shows the frame for `elapsed`, and ends an animation that has played to its end."""
        frame, self.span_start, self.span_stop = animation.frame_span(self.elapsed)
        sprite.image, self.span_speed = self.sheet.frames[frame], speed
        # A loop of one frame, such as standing, has nothing more to show.
        self.stays_awake = len(animation.frames) > 1 or not animation.loop
        if not animation.loop and speed and self.name is not None:
            self.backward = speed < 0
            if self.at_end(animation, speed):
                self.playing, self.elapsed = None, 0.0 if self.backward else animation.duration
                sprite.finished.emit(self.name)
