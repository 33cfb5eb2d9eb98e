"""AutoRenderer, the Harness's default: soft until a frame has a shader, and wgpu from then on."""

from __future__ import annotations

from typing import Any
from weakref import WeakSet

from tussock.draw import Blend, Canvas, Frame, Image, Renderer, Texture
from tussock.game import load_backend
from tussock.render_soft import SoftRenderer
from tussock.values import BackendUnavailableError, Color, UnknownNameError
from tussock.values.backend import install_advice


class AutoRenderer:
    """Passes each call on to the renderer in use. Render targets keep their contents."""

    presentation = SoftRenderer.presentation

    def __init__(self, platform: None = None) -> None:
        self.why_no_gpu = ""
        """The reason that wgpu could not take over, once that has been tried."""
        self._current: Renderer = SoftRenderer()
        self._targets: WeakSet[Texture] = WeakSet()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._current, name)

    def render(self, frame: Frame) -> None:
        if isinstance(self._current, SoftRenderer) and not self.why_no_gpu:
            if frame.shaders:
                self._switch()
            else:
                self._targets.update(each.target for each in frame.passes if each.target)
        self._current.render(frame)

    def _switch(self) -> None:
        try:
            gpu = load_backend("renderer", "wgpu")(None)
        except UnknownNameError:
            self.why_no_gpu = f"wgpu is not installed. {install_advice('render-wgpu')}"
        except BackendUnavailableError as error:
            self.why_no_gpu = str(error)
        else:
            soft, self._current = self._current, gpu
            for target in list(self._targets):
                _copy_target(target, soft, gpu)
            soft.close()


def _copy_target(target: Texture, old: Renderer, new: Renderer) -> None:
    """Copies alpha and premultiplied colour apart, as added light has colour and no alpha."""
    planes = []
    for clear in Color.TRANSPARENT, Color.BLACK:
        canvas = Canvas(target.width, target.height)
        canvas.image(Image(target), 0, 0, anchor=(0, 0))
        old.render(canvas.finish(clear))
        planes.append(Image.from_array(old.read_pixels()))
    canvas = Canvas(target.width, target.height)
    canvas.image(planes[0], 0, 0, anchor=(0, 0), color=Color.BLACK)
    with canvas.blended(Blend.ADD):
        canvas.image(planes[1], 0, 0, anchor=(0, 0))
    screen = canvas.finish(Color.TRANSPARENT).passes[0]
    new.render(Frame(0, 0, (screen._replace(target=target), screen._replace(draws=()))))
