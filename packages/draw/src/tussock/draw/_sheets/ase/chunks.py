"""Reads the header, frames and chunks of an Aseprite file."""

from collections import deque
from typing import get_args

from tussock.data.backend import wrong_kind

from ..loading import Loading, SheetError, check_count
from ..timeline import MAX_DEPTH, BoxTable, DataTable, Direction, KeyTable, TagTable, Timeline
from .blending import MODES
from .cursor import Cursor
from .document import GRAY, INDEXED, RGBA, Cel, Document, Frame, Layer, Pixels, Tileset

_HEADER, _FRAME_HEADER, _CHUNK_HEADER = 128, 16, 6
_CUT_SHORT = "The file has been cut short. Save it again."
_NOT_NEEDED = (0x2006, 0x2016, 0x2017)
"""The exact bounds of a reference layer's cel, a saved selection, and a path."""


class ChunkReader:
    """Fills a Document and a Timeline from the bytes of a file."""

    def __init__(self, loading: Loading, content: bytes) -> None:
        self.timeline = Timeline([], [], [], [], {})
        self._loading, self._cursor = loading, Cursor(content)
        self._start = 0
        """The byte at which the header, frame or chunk that is being read starts."""
        self._described: deque[DataTable] = deque([self.timeline.sprite])
        """The tables that the next user data chunks belong to."""
        self._groups: list[Layer] = []
        self._extensions: dict[int, str] = {}
        self._has_new_palette = self._is_after_tileset = False
        frame = 0
        try:
            count = self._header(content)
            for frame in range(1, count + 1):  # noqa: B007  An error names it.
                self._frame()
        except ValueError as fault:
            place = f"frame {frame}, byte {self._start:,}" if frame else "header"
            raise SheetError(loading.path, str(fault), place=place) from None

    def _header(self, content: bytes) -> int:
        if other := wrong_kind(content, "a sheet"):
            raise SheetError(self._loading.path, *other)
        if len(content) < _HEADER:
            raise ValueError(_CUT_SHORT)
        fields = self._cursor.read("4x5HIH8xB5x2B92x")
        magic, count, width, height, bits, flags, self._speed, transparent, across, down = fields
        if magic != 0xA5E0:
            raise ValueError("This is not an Aseprite file, or it is still being saved.")
        if bits not in (8 * RGBA, 8 * GRAY, 8 * INDEXED):
            raise ValueError(f"It has {bits} bits in a pixel, and Aseprite has 8, 16 or 32.")
        if across and down and across != down:
            self._loading.warn(f"Its pixel ratio of {across}:{down} is not applied. Scale it.")
        check_count(count)
        self._has_opacity = bool(flags & 1)
        self.document = Document(width, height, bits // 8, transparent, bool(flags & 2))
        return int(count)

    def _frame(self) -> None:
        cursor, frames = self._cursor, self.document.frames
        self._start, cursor.end = cursor.at, len(cursor.content)
        if cursor.at + _FRAME_HEADER > cursor.end:
            raise ValueError(_CUT_SHORT)
        length, magic, old_count, milliseconds, count = cursor.read("I3H2xI")
        if magic != 0xF1FA or length < _FRAME_HEADER:
            raise ValueError("No frame starts here, so the file is damaged.")
        if (end := self._start + length) > cursor.end:
            raise ValueError(_CUT_SHORT)
        frames.append(Frame(frames[-1].palette if frames else bytes(4 * 256)))
        self.timeline.seconds.append((milliseconds or self._speed or 100) / 1000)
        for _ in cursor.count(count or old_count):
            self._start, cursor.end = cursor.at, end
            length, kind = cursor.read("IH")
            if not _CHUNK_HEADER <= length <= end - self._start:
                raise ValueError("A chunk does not fit in its frame, so the file is damaged.")
            cursor.end = self._start + length
            self._chunk(kind)
            cursor.at = cursor.end
        cursor.at = end

    def _chunk(self, kind: int) -> None:
        self._is_after_tileset = kind == 0x2023 or (kind == 0x2020 and self._is_after_tileset)
        match kind:
            case 0x0004 | 0x0011:
                self._old_palette(is_six_bit=kind == 0x0011)
            case 0x2004:
                self._layer()
            case 0x2005:
                self._cel()
            case 0x2007:
                self._color_profile()
            case 0x2008:
                for _ in self._cursor.count(self._cursor.number("I8x")):
                    key = self._cursor.number("I8x")
                    self._extensions[key] = self._cursor.text()
            case 0x2018:
                self._tags()
            case 0x2019:
                self._palette()
            case 0x2020:
                self._user_data()
            case 0x2022:
                self._slice()
            case 0x2023:
                self._tileset()
            case _ if kind not in _NOT_NEEDED:
                self._loading.warn(f"Its chunks of the unknown type {kind:#06x} are not read.")
                self._described.clear()

    def _old_palette(self, is_six_bit: bool) -> None:
        cursor, frame, index = self._cursor, self.document.frames[-1], 0
        # Old versions wrote this chunk alone for 256 colours, and else after a new one.
        self.document.is_old |= self._has_new_palette or cursor.end - cursor.at == 4 + 3 * 256
        if self._has_new_palette or self.document.depth != INDEXED:
            return
        palette = bytearray(frame.palette)
        for _ in cursor.count(cursor.number("H")):
            skip, length = cursor.read("2B")
            index, colors = index + skip, bytes(cursor.take(3 * (length or 256)))
            if is_six_bit:
                colors = colors.translate(bytes((n << 2 | n >> 4) & 255 for n in range(256)))
            for channel, plane in enumerate((*(colors[n::3] for n in range(3)), b"\xff" * 256)):
                values = plane[: min(length or 256, max(256 - index, 0))]
                palette[4 * index + channel : 4 * (index + len(values)) : 4] = values
            index += length or 256
        frame.palette = bytes(palette)

    def _palette(self) -> None:
        cursor, frame = self._cursor, self.document.frames[-1]
        self._has_new_palette = True
        if self.document.depth != INDEXED:
            return
        palette, (first, last) = bytearray(frame.palette), cursor.read("4x2I8x")
        for index in range(first, min(last + 1, 256)):
            flags, palette[4 * index : 4 * index + 4] = cursor.read("H4s")
            if flags & 1:
                cursor.text()
        frame.palette = bytes(palette)

    def _color_profile(self) -> None:
        kind, flags = self._cursor.read("2H12x")
        profile = bytes(self._cursor.rest()).replace(b"\0", b"")
        if flags & 1 or (kind == 2 and b"sRGB" not in profile):
            self._loading.warn("Its colour profile is not applied. Convert the sprite to sRGB.")

    def _layer(self) -> None:
        flags, kind, level, blend, opacity = self._cursor.read("3H4xHB3x")
        name, is_group, is_background = self._cursor.text(), kind == 1, bool(flags & 8)
        if level > MAX_DEPTH:
            raise ValueError(f"Groups are nested more than {MAX_DEPTH} deep.")
        if blend >= len(MODES):
            self._loading.warn(f"{name!r:.80} has the unknown blend mode {blend}, drawn as Normal.")
        del self._groups[level:]
        layer = Layer(
            {"name": name, "cels": []},
            self._groups[-1] if self._groups else None,
            is_group,
            bool(flags & 1),
            is_background,
            bool(flags & 64),
            0 if is_background or blend >= len(MODES) else blend,
            opacity if self._has_opacity and not is_background else 255,
            self._cursor.number("I") if kind == 2 else None,
        )
        self._groups += [layer] * is_group
        self.document.layers.append(layer)
        self.timeline.layers.append(layer.table)
        self._described = deque([layer.table])

    def _cel(self) -> None:
        cursor, document = self._cursor, self.document
        index, x, y, opacity, kind, z_index = cursor.read("H2hBHh5x")
        self._described.clear()
        if index >= len(document.layers) or document.layers[index].is_group or kind > 3:
            return self._loading.warn(f"The cel at byte {self._start:,} is not drawn.", "cel")
        layer, data = document.layers[index], DataTable()
        if kind == 1:
            linked = document.frames[(number := cursor.number("H")) : number + 1]
            if not (linked and layer in linked[0].cels):
                return self._loading.warn(f"The cel at byte {self._start:,} links to none.", "link")
            pixels, data = linked[0].cels[layer].pixels, linked[0].cel_data[layer]
        elif kind == 3:
            width, height, bits, *masks = cursor.read("3H4I10x")
            if bits not in (8, 16, 32):
                raise ValueError(f"A tilemap has {bits} bits in a tile.")
            pixels = Pixels(self._start, width, height, bits // 8, cursor.rest(), True, (*masks,))
        else:
            width, height = cursor.read("2H")
            pixels = Pixels(self._start, width, height, document.depth, cursor.rest(), kind == 2)
        document.frames[-1].cels[layer] = Cel(pixels, x, y, opacity, z_index)
        document.frames[-1].cel_data[layer] = data
        return self._described.append(data)

    def _tags(self) -> None:
        cursor, directions = self._cursor, get_args(Direction)
        self._described.clear()
        for _ in cursor.count(cursor.number("H8x")):
            first, last, way, repeat, color = cursor.read("2HBH6x3sx")
            tag = TagTable(name=cursor.text(), first=first, last=last, repeat=repeat)
            tag["direction"] = directions[way if way < len(directions) else 0]
            tag["color"] = f"#{color.hex()}"
            self.timeline.tags.append(tag)
            self._described.append(tag)

    def _user_data(self) -> None:
        if self._is_after_tileset and self._cursor.number("I"):
            self._loading.warn("The user data of its tilesets and tiles is not read.")
        elif self._described:
            try:
                self._cursor.user_data(self._described.popleft(), self._extensions)
            except LookupError as unknown:
                self._loading.warn(str(unknown))

    def _slice(self) -> None:
        cursor, keys = self._cursor, list[KeyTable]()
        count, flags = cursor.read("2I4x")
        self.timeline.slices.append({"name": cursor.text(), "keys": keys})
        self._described = deque(self.timeline.slices[-1:])
        for _ in cursor.count(count):
            keys.append({"frame": cursor.number("I"), "bounds": self._box()})
            if flags & 1:
                keys[-1]["center"] = self._box()
            if flags & 2:
                keys[-1]["pivot"] = {"x": cursor.number("i"), "y": cursor.number("i")}

    def _box(self) -> BoxTable:
        x, y, width, height = self._cursor.read("2i2I")
        return {"x": x, "y": y, "w": width, "h": height}

    def _tileset(self) -> None:
        cursor, tiles = self._cursor, None
        key, flags, count, width, height = cursor.read("3I2H16x")
        cursor.text()
        cursor.take(8 if flags & 1 else 0)
        if flags & 2 and count and width and height:
            stored = cursor.take(cursor.number("I"))
            tiles = Pixels(self._start, width, height * count, self.document.depth, stored)
        self.document.tilesets[key] = Tileset(width, height, tiles, 1 if flags & 4 else 0)
        self._described.clear()
