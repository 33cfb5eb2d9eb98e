"""MissingShaders, which knows what a renderer without shaders has left out of its picture."""

import logging
from collections.abc import Callable
from weakref import WeakKeyDictionary

from tussock.draw import Frame, Texture

_log = logging.getLogger("tussock.game")


class MissingShaders:
    """Follows the frames of a renderer that has no `compile_shader`."""

    def __init__(self) -> None:
        self.is_announced = False
        """Whether the log has said that shaders are left out."""
        self.report: Callable[[str], object] = lambda message: _log.warning("%s", message)
        """Called with a message that names the shaders which a screenshot lacks."""
        self._on_screen: set[str] = set()
        self._in_targets: WeakKeyDictionary[Texture, set[str]] = WeakKeyDictionary()

    def note(self, frame: Frame) -> None:
        """Works out which shaders a frame lacks, also through the render targets that it shows."""
        self._on_screen = set()
        if not (frame.shaders or self._in_targets):
            return
        for target, clear, draws, _ in frame.passes:
            names = {each.shader.description for draw in draws for each in draw.shadings}
            shown = {texture for draw in draws for texture in draw.batch.textures}
            for texture, lacking in self._in_targets.items():
                if texture in shown or (texture is target and clear is None):
                    names |= lacking
            if target is None:
                self._on_screen = names
            elif names:
                self._in_targets[target] = names
            else:
                self._in_targets.pop(target, None)
        if frame.shaders and not self.is_announced:
            self.is_announced = True
            _log.warning("This renderer cannot run shaders, so the game is drawn without them.")

    def check_screenshot(self) -> None:
        if self._on_screen:
            self.report(f"The picture lacks these shaders: {'; '.join(sorted(self._on_screen))}.")
