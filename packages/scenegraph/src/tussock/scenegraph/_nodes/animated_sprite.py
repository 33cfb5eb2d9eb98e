"""AnimatedSprite: a sprite that plays a sheet's animations."""

from __future__ import annotations

from typing import Unpack, cast

from tussock.draw import Animation, SpriteSheet
from tussock.values import Signal

from .._tree.component import Component
from .sprite import Sprite, SpriteOptions


class AnimatedSprite(Sprite):
    """Shows the sheet's first frame until an animation is played. `speed` scales time."""

    def __init__(
        self, sheet: SpriteSheet, animation: str | None = None, **sprite: Unpack[SpriteOptions]
    ) -> None:
        if not isinstance(sheet, SpriteSheet):
            raise TypeError(f"An AnimatedSprite plays a SpriteSheet, not {sheet!r}.")
        super().__init__(sheet.frames[0], **sprite)
        self.speed = 1.0
        self.finished: Signal[str] = Signal()
        """Emits the name of an animation that does not loop, once, when it has ended."""
        self._sprite_playback = self.add_component(_Playback(sheet))
        if animation is not None:
            self.play(animation)

    @property
    def sheet(self) -> SpriteSheet:
        return self._sprite_playback.sheet

    @property
    def animation(self) -> str | None:
        """The name of the animation last played."""
        return self._sprite_playback.name

    @property
    def playing(self) -> bool:
        return self._sprite_playback.playing is not None

    def play(self, animation: str, *, restart: bool = False) -> None:
        """Starts an animation. The current one, even if it has ended, only starts on `restart`."""
        playback, wanted = self._sprite_playback, self.sheet.animation(animation)
        if restart or animation != playback.name:
            playback.name, playback.elapsed = animation, 0.0
            if self._sprite_mirrored != wanted.flip_x:
                self._sprite_mirrored = wanted.flip_x
                self._node_restyle()
            self.image = self.sheet.frames[wanted.frames[0]]
        if not wanted.finished_at(playback.elapsed):
            playback.playing = wanted

    def stop(self) -> None:
        """Rests on the frame that is showing. Playing the same animation goes on from there."""
        self._sprite_playback.playing = None


class _Playback(Component):
    """A component, so that subclasses of the sprite have `on_update` to themselves."""

    def __init__(self, sheet: SpriteSheet) -> None:
        self.sheet = sheet
        self.name: str | None = None
        self.playing: Animation | None = None
        self.elapsed = 0.0

    def on_update(self, dt: float) -> None:
        if animation := self.playing:
            sprite = cast(AnimatedSprite, self.node)
            self.elapsed += dt * sprite.speed
            sprite.image = self.sheet.frames[animation.frame_at(self.elapsed)]
            if self.name is not None and animation.finished_at(self.elapsed):
                self.playing = None
                sprite.finished.emit(self.name)
