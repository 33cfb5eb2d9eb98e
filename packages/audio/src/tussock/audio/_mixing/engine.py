"""Runs the tracks: takes the game's commands, keeps to the voice limit, and renders."""

import math
from collections import deque
from collections.abc import Callable

from tussock.audio._files.frames import Frames
from tussock.audio._mixing.block import Block, Workspace
from tussock.audio._mixing.limiter import Limiter
from tussock.audio._mixing.track import Group, Track

Command = Callable[[int], object]
"""A change to make on the rendering thread. It is given the frame on which it takes effect."""

_SMOOTH_SECONDS = 0.01
"""Too short to be heard as a fade, and long enough not to be heard as a click."""
MAX_BLOCK_FRAMES = 1024
"""A larger block would not fit in the processor's cache."""


class Engine:
    """Renders the tracks. Other threads only append to `commands`, so it never waits for a lock."""

    def __init__(self, rate: int, max_voices: int) -> None:
        self.rate = rate
        self.max_voices = max_voices
        self.smooth = round(_SMOOTH_SECONDS * rate)
        self.now = 0
        self.commands: deque[Command] = deque()
        self._tracks: list[Track] = []
        self._waiting: list[Track] = []
        self._limiter = Limiter(rate)
        self._workspace = Workspace(MAX_BLOCK_FRAMES + self._limiter.ahead, self.smooth)

    def run(self, count: int, out: Frames | None) -> None:
        """Moves on by `count` frames, and mixes them into `out`, which holds zeros, if given."""
        for _ in range(len(self.commands)):
            self.commands.popleft()(self.now)
        for start in range(0, count, MAX_BLOCK_FRAMES):
            advance = min(MAX_BLOCK_FRAMES, count - start)
            block = Block(self._workspace, self.now, advance + self._limiter.ahead)
            if self._waiting:
                self._admit(block.now + block.count)
            over = [track for track in self._tracks if not track.play(block, advance)]
            over += [track for track in self._waiting if track.end <= self.now + advance]
            if over:
                self._finish(over)
            if out is not None and (channels := block.mix()):
                self._limiter.process(*channels, out[start : start + advance])
            else:
                self._limiter.skip(advance)
            self.now += advance

    def add(self, track: Track) -> None:
        self._waiting.append(track)

    def set_volume(self, now: int, group: Group, volume: float, frames: int) -> None:
        for track in self._within(group):
            track.invalidate_gain()
            if track.is_audible(now):
                frames = max(frames, self.smooth)
        group.volume.move(volume, now, frames, self.smooth)

    def set_paused(self, now: int, group: Group, paused: bool, fade: int) -> None:
        group.paused = paused
        for track in self._within(group):
            track.update_pause(now, fade)

    def close(self) -> None:
        self.run(0, None)
        self._finish(self._tracks + self._waiting)

    def _within(self, group: Group) -> list[Track]:
        return [track for track in self._tracks + self._waiting if group in track.groups]

    def _finish(self, over: list[Track]) -> None:
        for track in over:
            track.progress.done = True
            track.source.close()
        self._tracks = [track for track in self._tracks if not track.progress.done]
        self._waiting = [track for track in self._waiting if not track.progress.done]

    def _admit(self, horizon: int) -> None:
        """Lets in the tracks that start before a frame. Until then, they use up no voice."""
        due = [track for track in self._waiting if track.due(horizon)]
        if not due:
            return
        self._waiting = [track for track in self._waiting if not track.due(horizon)]
        frame, candidates = -1, []
        for track in sorted(due, key=lambda track: track.start):
            self._tracks.append(track)
            if len(self._tracks) <= self.max_voices:
                continue
            if frame != (frame := max(track.start, self.now)):
                candidates = self._ranked(frame, self._tracks[:-1])
            candidates.append((self._importance(track, frame), track))
            if len(candidates) > self.max_voices:
                self._steal(frame, candidates, track)

    def _ranked(self, frame: int, tracks: list[Track]) -> list[tuple[tuple[float, ...], Track]]:
        """Returns the tracks that still need a voice on a frame, oldest first, with their ranks."""
        return [
            (self._importance(track, frame), track)
            for track in tracks
            if track.end > frame + self.smooth and track.position_at(frame) < track.source.length
        ]

    def _importance(self, track: Track, frame: int) -> tuple[float, ...]:
        return track.priority, track.end == math.inf, track.loops, track.loudness(frame)

    def _steal(
        self, frame: int, candidates: list[tuple[tuple[float, ...], Track]], new: Track
    ) -> None:
        """Stops the least important older track, or the new one if they all outrank it."""
        importance, victim = weakest = min(candidates[:-1], key=lambda candidate: candidate[0])
        if importance[0] > new.priority:
            _, victim = weakest = candidates[-1]
        if victim.priority < math.inf:
            victim.stop(self.now, frame, 0)
            candidates.remove(weakest)
