"""The device's copies of textures: small ones in an atlas, the rest on their own."""

from dataclasses import dataclass
from typing import NamedTuple

import wgpu

from tussock.draw import ImageError, Texture
from tussock.draw.backend import Silhouette

from ._alpha import premultiply
from ._packing import Packer, Region
from ._pipelines import PLACE, Pipelines
from ._weak import WeakStore

FORMAT = "rgba8unorm"

# A power of two, so that a texel's centre is an exact coordinate.
_PAGE_SIDE = 2048
MAX_ATLAS_IMAGE_SIDE = _PAGE_SIDE // 2
# OpenGL takes one layer for a plain texture, and six for a cube: the count doubles from two.
MIN_PAGES = 2
MAX_PAGES = 16
_SPARSE_FRAMES = 300
CHUNK_PIXELS = 1 << 18
_SILHOUETTE = 1 << 31
"""The bit of a place's x that has the shader take only the alpha of its texels."""


class Standalone(NamedTuple):
    """A texture outside the atlas."""

    texture: wgpu.GPUTexture
    view: wgpu.GPUTextureView
    group: wgpu.GPUBindGroup


@dataclass(slots=True)
class Upload:
    """Where a texture is on the device. It has a `region` of the atlas, or its `own` texture."""

    region: Region | None
    own: Standalone | None
    place: bytes
    revision: int = -1


class Textures:
    """Holds an upload for as long as its texture lives.

    Device objects are dropped, never destroyed: wgpu then frees them once no work needs them.
    """

    def __init__(self, device: wgpu.GPUDevice, pipelines: Pipelines) -> None:
        self._device = device
        self._pipelines = pipelines
        self._uploads: WeakStore[Upload] = WeakStore()
        self._packer = Packer(_PAGE_SIDE, MIN_PAGES)
        self._sparse_frames = 0
        self._make_atlas(MIN_PAGES)
        self.blank = self._make_standalone(1, 1, "TEXTURE_BINDING")
        self.uploaded_bytes = 0

    @property
    def resources(self) -> int:
        return len(self._uploads.by_id) + self._pages

    def begin_frame(self) -> None:
        """Frees dead textures, and starts the atlas afresh if it has long been mostly empty."""
        self.uploaded_bytes = 0
        for upload in self._uploads.remove_dead():
            if upload.region:
                self._packer.give(upload.region)
        sparse = self._pages > MIN_PAGES and self._packer.area * 8 < self._pages * _PAGE_SIDE**2
        self._sparse_frames = self._sparse_frames + 1 if sparse else 0
        if self._sparse_frames > _SPARSE_FRAMES:
            for key in [key for key, upload in self._uploads.by_id.items() if upload.region]:
                self._uploads.remove(key)
            self._packer = Packer(_PAGE_SIDE, MIN_PAGES)
            self._make_atlas(MIN_PAGES)

    def get(self, texture: Texture) -> Upload:
        """Returns the texture's upload, brought up to date."""
        upload = self._uploads.by_id.get(id(texture)) or self._add(texture)
        if upload.revision != texture.revision:
            self._update(texture, upload)
        return upload

    def _add(self, texture: Texture) -> Upload:
        if isinstance(texture, Silhouette):
            source = self.get(texture.source)
            x, *rest = PLACE.unpack(source.place)
            return Upload(None, source.own, PLACE.pack(x | _SILHOUETTE, *rest), source.revision)
        width, height = texture.width, texture.height
        shared = texture.pixels is not None and max(width, height) <= MAX_ATLAS_IMAGE_SIDE
        if shared and (region := self._find_room(width, height)):
            upload = Upload(
                region, None, PLACE.pack(region.x, region.y, region.page, width, height)
            )
        else:
            filled_by = "RENDER_ATTACHMENT|COPY_SRC" if texture.pixels is None else "COPY_DST"
            own = self._make_standalone(width, height, f"TEXTURE_BINDING|{filled_by}")
            upload = Upload(None, own, PLACE.pack(0, 0, -1, width, height))
        self._uploads.add(texture, upload)
        return upload

    def _find_room(self, width: int, height: int) -> Region | None:
        region = self._packer.take(width, height)
        if region is None and self._pages < MAX_PAGES:
            self._grow_atlas()
            region = self._packer.take(width, height)
        return region

    def _update(self, texture: Texture, upload: Upload) -> None:
        revision = texture.revision
        if texture.pixels is not None:
            whole = 0, 0, texture.width, texture.height
            x, y, width, height = (
                whole if upload.revision < 0 else texture.changed_since(upload.revision)
            )
            page, left, top = upload.region[:3] if upload.region else (0, 0, 0)
            destination = upload.own.texture if upload.own else self._atlas
            rows = CHUNK_PIXELS // max(width, 1)
            for row in range(y, y + height if width else y, rows):
                band = texture.pixels[row : min(row + rows, y + height), x : x + width]
                self._device.queue.write_texture(
                    {"texture": destination, "origin": (left + x, top + row, page)},
                    premultiply(band),
                    {"bytes_per_row": 4 * width},
                    (width, len(band), 1),
                )
                self.uploaded_bytes += band.nbytes
        upload.revision = revision

    def _make_standalone(self, width: int, height: int, usage: str) -> Standalone:
        longest = self._device.limits["max-texture-dimension-2d"]
        if max(width, height) > longest:
            raise ImageError(
                f"An image is {width}x{height}, but this GPU takes at most {longest} pixels a "
                "side. Cut it up, or choose the renderer 'soft'."
            )
        texture = self._device.create_texture(size=(width, height, 1), format=FORMAT, usage=usage)
        view = texture.create_view()
        return Standalone(texture, view, self._pipelines.bind_standalone(view))

    def _make_atlas(self, pages: int) -> None:
        self._atlas: wgpu.GPUTexture = self._device.create_texture(
            size=(_PAGE_SIDE, _PAGE_SIDE, pages),
            format=FORMAT,
            usage="TEXTURE_BINDING|COPY_DST|COPY_SRC",
        )
        self.atlas_view = self._atlas.create_view(dimension="2d-array")
        self._pages: int = pages

    def _grow_atlas(self) -> None:
        old = self._atlas
        self._make_atlas(2 * self._pages)
        self._packer.add_pages(self._pages // 2)
        encoder = self._device.create_command_encoder()
        encoder.copy_texture_to_texture({"texture": old}, {"texture": self._atlas}, old.size)
        # At once, so that the copy comes before any write to the new pages.
        self._device.queue.submit([encoder.finish()])
