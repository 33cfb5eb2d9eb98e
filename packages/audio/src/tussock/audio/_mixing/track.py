"""The rendering thread's state of one voice, as a function of the frame.

Nothing here accumulates from block to block. So a stretch can be mixed twice, which gives the
limiter its look ahead without delay, and where the blocks are cut makes no difference.
"""

import math
from dataclasses import dataclass, field

from tussock.audio._mixing.block import Block, Gains, glide_offset
from tussock.audio._mixing.ramp import Level, Ramp
from tussock.audio._mixing.source import Source

_EQUAL_POWER = 2 * 2**0.5 - 1
"""A linear fade times a ramp from this to 1 is at -3 dB halfway: equal power, within 0.1 dB."""


@dataclass(slots=True, eq=False)
class Group:
    """The state of a bus."""

    volume: Level = field(default_factory=Level)
    paused: bool = False


@dataclass(slots=True, eq=False)
class Progress:
    """A track's progress, which the rendering thread writes and the game's thread reads."""

    position: float
    """The frame of the source that has been reached."""
    done: bool = False


class Track:
    """The rendering thread's side of a voice: its gains, pitch and place in its source."""

    def __init__(
        self,
        source: Source,
        groups: tuple[Group, ...],
        smooth: int,
        *,
        position: int,
        priority: float,
        loops: bool,
    ) -> None:
        """`smooth` is the fewest frames that any audible change takes."""
        self.source = source
        self.groups = groups
        self.priority = priority
        self.loops = loops
        self.progress = Progress(position)
        self.start = 0
        self.end = math.inf
        """The frame by which it has been stopped."""
        self._smooth = smooth
        self._volume = Level()
        # The volume is either in `_volume`, for a fade, or else in the slide's `_scale`. The slide
        # is the straight line that both channels' gains take after a change of volume or pan.
        # Positional sound changes those all the time, so it is plain floats, and cheap to mix.
        self._fading = False
        self._slide_start = -smooth
        self._scale = self._left = self._right = self._pan_left = self._pan_right = 1.0
        self._slide_from = 1.0, 1.0, 1.0
        self._gate = Ramp.steady(1)
        self._fades: list[Ramp] = []
        self._gain: float | None = None
        """The product of all but the slide, while that stays the same."""
        self._paused = self._is_paused = self._starved = False
        self._paused_at = math.inf
        # The source is at `_position` on the frame `_anchor`, and runs at `_pitch`. Each glide, a
        # frame and a change of pitch, adds to that until it is over and is folded in.
        self._anchor = 0
        self._position: float = position
        self._pitch = self._goal = 1.0
        self._glides: list[tuple[int, float]] = []

    def begin(self, now: int, start: int, fade: int, equal_power: bool) -> None:
        self.start = self._anchor = start
        if fade:
            self._fades.append(Ramp(0, 1, start, start + fade))
            if equal_power:
                self._fades.append(Ramp(_EQUAL_POWER, 1, start, start + fade))
        elif start > now:  # Or interpolation would let the first frame be heard early.
            self._fades.append(Ramp(0, 1, start - 1, start))
        self.update_pause(now, 0)

    def is_audible(self, now: int) -> bool:
        """Whether it has been sounding up to this frame, so that a jump would click."""
        return self.start < now < self._paused_at

    def due(self, horizon: int) -> bool:
        """Whether it starts before a frame. A pause holds up its wait."""
        return self.start < horizon and self.start <= self._paused_at and self.start < self.end

    def set_volume(self, now: int, volume: float) -> None:
        if now != self._slide_start:
            self._restart_slide(now)
        if self._fading:
            level, (scale, left, right) = self._volume.at(now), self._slide_from
            self._slide_from = scale * level, left * level, right * level
            self._volume, self._fading, self._gain = Level(), False, None
        self._scale = volume
        self._left, self._right = volume * self._pan_left, volume * self._pan_right
        if not self.start < now < self._paused_at:
            self._slide_start = -self._smooth

    def set_pan(self, now: int, pan: float) -> None:
        if now != self._slide_start:
            self._restart_slide(now)
        self._pan_left, self._pan_right = left, right = (
            (1 - pan, 1.0) if pan > 0 else (1.0, 1 + pan)
        )
        self._left, self._right = self._scale * left, self._scale * right
        if not self.start < now < self._paused_at:
            self._slide_start = -self._smooth

    def fade_to(self, now: int, volume: float, frames: int) -> None:
        if not frames:
            self.set_volume(now, volume)
            return
        if not self._fading:
            end = self._slide_start + self._smooth
            self._restart_slide(now)
            scale, left, right = self._slide_from
            self._volume.move(scale, now, 0, self._smooth)
            self._volume.move(self._scale, now, max(end - now, 0), self._smooth)
            self._scale, self._left, self._right = 1.0, self._pan_left, self._pan_right
            left, right = (left / scale, right / scale) if scale else (self._left, self._right)
            self._slide_from, self._fading = (1.0, left, right), True
        frames = max(frames, self._smooth) if self.is_audible(now) else frames
        self._volume.move(volume, now, frames, self._smooth)
        self._gain = None

    def set_pitch(self, now: int, pitch: float) -> None:
        change, self._goal = pitch - self._goal, pitch
        if not self.is_audible(now):
            self._rebase(int(min(now, self._paused_at)))
        elif change:
            if self._glides and self._glides[-1][0] == now:
                change += self._glides.pop()[1]
            self._glides.append((now, change))

    def set_paused(self, now: int, paused: bool, fade: int) -> None:
        self._paused = paused
        self.update_pause(now, fade)

    def update_pause(self, now: int, fade: int) -> None:
        """Pauses or resumes, as its own pause and those of its buses now require."""
        is_paused = self._paused or any(group.paused for group in self.groups)
        if is_paused == self._is_paused:
            return
        self._is_paused, self._gain = is_paused, None
        frames = max(fade, self._smooth)
        if is_paused:
            frames = frames if self.start < now else 0
            self._gate = self._gate.toward(0, now, frames)
            self._paused_at = now + frames
            return
        if self.start >= self._paused_at:
            frames = fade
        if now >= self._paused_at:
            self._postpone(int(self._paused_at), now - int(self._paused_at))
        self._gate = self._gate.toward(1, now, frames)
        self._paused_at = math.inf

    def stop(self, now: int, at: int, fade: int, equal_power: bool = False) -> None:
        at = max(at, now)
        end = at + max(fade, self._smooth)
        if now == at >= self._paused_at or (at <= self.start and (not fade or end <= self.start)):
            self.end = min(self.end, at)
        elif end < self.end:
            self.end, self._gain = end, None
            self._fades.append(Ramp(1, 0, at, end))
            if equal_power:
                self._fades.append(Ramp(1, _EQUAL_POWER, at, end))

    def invalidate_gain(self) -> None:
        """Drops the cached gain, after the volume of one of its buses has changed."""
        self._gain = None

    def loudness(self, frame: int) -> float:
        goal = self._scale * self._volume.goal
        return math.prod((group.volume.at(frame) for group in self.groups), start=goal)

    def position_at(self, frame: int) -> float:
        if frame > self._paused_at:
            frame = int(self._paused_at)
        position = self._position + (frame - self._anchor) * self._pitch
        for start, change in self._glides:
            position += change * glide_offset(frame - start, self._smooth)
        return position

    def play(self, block: Block, advance: int) -> bool:
        """Adds itself to a block, of which `advance` frames are kept. False once it is over."""
        now, count = block.now, block.count
        if now >= self.end:
            return False
        if now >= self._paused_at or self.start >= now + count or self.start >= self.end:
            return now + advance < self.end
        gain = self._gain
        if gain is not None and not self._glides and not self._starved:
            position = self._position + (now - self._anchor) * self._pitch
            ready = block.add(self.source, position, self._pitch, self._gains(now, gain))
            position += advance * self._pitch
        else:
            ready = self._play_changing(block)
            position = self.position_at(now + advance)
        if not ready:
            # The decoder is late. Wait for it, rather than skip what it has yet to deliver.
            self._starved = self.start < now
            if now < self._paused_at - advance:
                self._postpone(now, advance)
        elif now + advance > self.start:
            self.progress.position = position
            if position >= self.source.length:
                return False
        return now + advance < self.end

    def _play_changing(self, block: Block) -> bool:
        now, end = block.now, block.now + block.count
        while self._glides and now >= self._glides[0][0] + self._smooth:
            start, change = self._glides.pop(0)
            self._position += change * (self._anchor - start - self._smooth / 2)
            self._pitch = self._pitch + change if self._glides else self._goal
        if self._fades:
            self._fades = [fade for fade in self._fades if fade.end > now or fade.after != 1]
        ramps = [*self._volume.ramps, self._gate, *self._fades]
        for group in self.groups:
            ramps += group.volume.ramps
        if self._starved:
            ramps.append(fade_in := Ramp(0, 1, now, now + self._smooth))
        gain, moving, settled = 1.0, [], True
        for ramp in ramps:
            if ramp.end <= now:
                gain *= ramp.after
            elif ramp.start >= end:
                gain, settled = gain * ramp.before, False
            else:
                moving.append(ramp)
        self._gain = gain if settled and not moving else None
        position = self._position + (now - self._anchor) * self._pitch
        gains = self._gains(now, gain)
        ready = block.add(self.source, position, self._pitch, gains, moving, self._glides)
        if ready and self._starved:
            self._starved = False
            self._fades.append(fade_in)
        return ready

    def _gains(self, now: int, gain: float) -> Gains:
        left, right = gain * self._left, gain * self._right
        if now >= self._slide_start + self._smooth:
            return left, right, 0.0, 0.0, -1
        _, from_left, from_right = self._slide_from
        return (
            left,
            right,
            gain * from_left - left,
            gain * from_right - right,
            now - self._slide_start,
        )

    def _restart_slide(self, now: int) -> None:
        """Starts the slide again from its present gains."""
        if now >= self._slide_start + self._smooth:
            self._slide_from = self._scale, self._left, self._right
        else:
            done, (scale, left, right) = (now - self._slide_start) / self._smooth, self._slide_from
            self._slide_from = (
                scale + (self._scale - scale) * done,
                left + (self._left - left) * done,
                right + (self._right - right) * done,
            )
        self._slide_start = now

    def _rebase(self, frame: int) -> None:
        """Ends every glide at once."""
        if frame > self._anchor or self._glides:
            self._position, self._anchor = self.position_at(frame), frame
        self._pitch = self._goal
        self._glides = []

    def _postpone(self, since: int, frames: int) -> None:
        self._rebase(since)
        self._anchor += frames
        if self.start >= since:
            self.start += frames
            self._fades = [
                fade._replace(start=fade.start + frames, end=fade.end + frames)
                if fade.after == 1
                else fade
                for fade in self._fades
            ]
