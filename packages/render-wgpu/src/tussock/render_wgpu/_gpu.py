"""Everything that lives on one device, and the commands that draw with it."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import lru_cache

import numpy as np
import wgpu
from numpy.typing import NDArray

from tussock.draw import Frame, RenderStats, Shading
from tussock.values import BackendLostError, Color, TussockError

from ._alpha import unpremultiply
from ._dither import Ditherer
from ._effects import EffectTargets
from ._loss import LossMonitor
from ._pipelines import Pipelines
from ._plan import Plan, PlannedPass, Retained
from ._shading import CustomShaders
from ._stream import Stream
from ._textures import FORMAT, Textures
from ._weak import WeakStore
from ._window import Window

_HIDDEN_PAUSE_SECONDS = 0.01
_NO_SCREEN = PlannedPass(0, 0, None, [])


class Gpu:
    """Draws frames to a window, or to an offscreen texture if there is none."""

    def __init__(self, device: wgpu.GPUDevice, window: Window | None) -> None:
        self._device, self.window = device, window
        self.loss = LossMonitor(device)
        self._pipelines = Pipelines(device, FORMAT if window is None else window.format)
        self._textures = Textures(device, self._pipelines)
        self.shaders = CustomShaders(device, self._pipelines, self._textures)
        self._effects = EffectTargets()
        self._stream = Stream(device)
        self._ditherer = Ditherer(device)
        self._retained: WeakStore[Retained] = WeakStore()
        self._bound: tuple[object, ...] = ()
        self._picture: wgpu.GPUTextureView | None = None
        self._screen = _NO_SCREEN
        self._cancelled = False

    def render(self, frame: Frame) -> RenderStats:
        width, height = max(frame.width, 0), max(frame.height, 0)
        longest = self._device.limits["max-texture-dimension-2d"]
        if max(width, height) > longest:
            raise TussockError(
                f"The frame is {width}x{height}, but this GPU draws at most {longest} pixels a "
                "side. Make the window or the picture smaller."
            )
        encoder = self.loss.new_encoder()
        # The last pass cannot be drawn again once the atlas and the stream have moved on.
        self._screen = screen = _NO_SCREEN
        self._cancelled = False
        # First, as it drops textures and makes others, which may then have the same ids.
        plain_passes = self._effects.passes_of(frame)
        self._textures.begin_frame()
        self._retained.remove_dead()
        self.shaders.begin_frame(frame.time)
        plan = Plan(self._device, self._textures, self._retained, self.shaders)
        passes = []
        for each in plain_passes:
            if each.target is not None:
                own = self._textures.get(each.target).own
                if own is None or each.target.pixels is not None:
                    raise TypeError("Only a RenderTarget's texture can be drawn into.")
                planned = plan.add(each, each.target.width, each.target.height, own)
                passes.append((planned, own, each.dither))
            else:
                shown = each if width and height else each._replace(draws=())
                screen = plan.add(shown, width, height, None)

        self._stream.send(plan.data)
        for planned, own, dither in passes:
            self._encode(encoder, planned, own.view, FORMAT)
            if dither is not None:
                self._ditherer.encode(encoder, dither, own.texture)
        if width and height:
            if self.window is None:
                self._encode(encoder, screen, self._picture_for(screen), FORMAT)
            else:
                self._encode_for_window(encoder, screen, self.window)
        commands = encoder.finish()
        uploaded_bytes = plan.uploaded_bytes + self._textures.uploaded_bytes
        self._stream.pace(plan.data.size + uploaded_bytes)
        self.loss.check()
        self._device.queue.submit([commands])
        self._screen = screen
        resources = self._textures.resources + len(self._retained.by_id) + 1
        return RenderStats(plan.draw_calls, plan.quads, uploaded_bytes, resources)

    def compile_shader(self, shader: Shading) -> None:
        self.loss.check()
        program = self.shaders.programs.get(shader)
        program.pipeline(("quad", False, True, False), FORMAT, shader.margin > 0, False)

    def present(self) -> bool:
        """Shows the last frame. Returns False if the window cannot be drawn to now."""
        if self.window is None:
            return True
        if self._cancelled:
            encoder = self.loss.new_encoder()
            self._encode_for_window(encoder, self._screen, self.window)
            self._device.queue.submit([encoder.finish()])
        if self._cancelled:
            time.sleep(_HIDDEN_PAUSE_SECONDS)  # Vertical sync no longer holds the loop back.
        else:
            self.window.present()
            self._stream.restart_count()
        return not self._cancelled

    def read_pixels(self) -> NDArray[np.uint8]:
        encoder = self.loss.new_encoder()
        screen = self._screen
        shape = screen.height, screen.width, 4
        if 0 in shape:
            return np.zeros(shape, np.uint8)
        picture = self._picture_for(screen)
        if self.window is not None:
            # Not every surface can be read. All that the pass used is still on the device.
            self._encode(encoder, screen, picture, FORMAT)
            self._device.queue.submit([encoder.finish()])
        data = self._device.queue.read_texture(
            {"texture": picture.texture}, {"bytes_per_row": 4 * screen.width}, picture.size
        )
        return unpremultiply(np.frombuffer(data, np.uint8).reshape(shape))

    def catching_aborts(
        self, stop: Callable[[BackendLostError], None]
    ) -> AbstractContextManager[None]:
        return self.loss.catching_aborts(stop, self._stream.abandon)

    def close(self) -> None:
        if self.loss.is_lost():
            if self.window is not None:
                self.window.abandon()
            return
        try:
            self._stream.drain()
        finally:
            if self.window is not None:
                self.window.close()
            self._device.destroy()

    def _encode_for_window(
        self, encoder: wgpu.GPUCommandEncoder, screen: PlannedPass, window: Window
    ) -> None:
        view = window.acquire(screen.width, screen.height)
        self._cancelled = view is None
        if view is not None:
            self._encode(encoder, screen, view, window.format)

    def _picture_for(self, screen: PlannedPass) -> wgpu.GPUTextureView:
        size = screen.width, screen.height, 1
        if self._picture is None or self._picture.size != size:
            self._picture = self._device.create_texture(
                size=size, format=FORMAT, usage="RENDER_ATTACHMENT|COPY_SRC"
            ).create_view()
        return self._picture

    def _shared_group(self) -> wgpu.GPUBindGroup:
        resources = self._stream.buffer, self._textures.atlas_view
        if resources != self._bound:
            self._shared, self._bound = self._pipelines.bind_shared(*resources), resources
        return self._shared

    def _encode(
        self,
        encoder: wgpu.GPUCommandEncoder,
        planned: PlannedPass,
        view: wgpu.GPUTextureView,
        format: str,
    ) -> None:
        """Encodes a pass. It sets only state that changes, as a wgpu call costs microseconds."""
        attachment = {"view": view, **_load_options(planned.clear)}
        commands = encoder.begin_render_pass(color_attachments=[attachment])
        shared, blank, streamed = self._shared_group(), self._textures.blank, self._stream.buffer
        last_style = last_own = last_vertices = last_uniform = last_custom = None
        last_clip = 0, 0, planned.width, planned.height
        for style, own, retained, uniform, clip, first, count, custom in planned.calls:
            if custom:
                commands.set_pipeline(custom.program.pipeline(style, format, *custom[3:]))
                if custom is not last_custom:
                    group, last_custom = self.shaders.group(custom, streamed), custom
                    commands.set_bind_group(2, group, (custom.offset,))
            elif style != last_style or last_custom:
                last_custom = None
                commands.set_pipeline(self._pipelines.get(style, format))
            if uniform != last_uniform:
                commands.set_bind_group(0, shared, (uniform,))
            if (own := own or last_own or blank) is not last_own:
                commands.set_bind_group(1, own.group)
            if style[0] == "quad" and (vertices := retained or streamed) is not last_vertices:
                commands.set_vertex_buffer(0, vertices)
                last_vertices = vertices
            if clip != last_clip:
                commands.set_scissor_rect(*clip)
            commands.draw(4, count, 0, first)
            last_style, last_own, last_uniform, last_clip = style, own, uniform, clip
        commands.end()


@lru_cache(maxsize=64)
def _load_options(clear: Color | None) -> dict[str, object]:
    """Returns the part of a pass's attachment that says how it begins and ends."""
    if clear is None:
        return {"load_op": "load", "store_op": "store"}
    *color, alpha = clear
    premultiplied = [(channel * alpha + 127) // 255 / 255 for channel in color]
    return {"load_op": "clear", "store_op": "store", "clear_value": (*premultiplied, alpha / 255)}
