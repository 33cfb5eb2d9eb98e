"""A PNG's tRNS chunk, at each depth and colour type."""

import shutil
import struct
import subprocess
import zlib

import numpy as np
import PIL.Image
import pytest

from tussock.draw import Image, ImageFileError

GREY, RGB, INDEXED = 0, 2, 3
KINDS = [(GREY, d) for d in (1, 2, 4, 8, 16)] + [(RGB, 8), (RGB, 16)]
KINDS += [(INDEXED, d) for d in (1, 2, 4, 8)]
ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2)]
ADAM7 += [(0, 1, 1, 2)]


def chunk(name, data):
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def write_png(path, kind, depth, interlaced, key, extra=b""):
    """Returns where the key is. Beside it are black, and colours that differ from it by a bit."""
    top = (1 << depth) - 1
    key = np.array([key & top, 0, key & top] if kind == RGB else [key & top])
    choices = np.array([key, key ^ 1, key ^ (1 << depth - 1), key >> 8, key & 255, key * 0])
    samples = choices[np.random.default_rng(depth).integers(0, 6, (9, 11))]
    data = b""
    for x, y, across, down in ADAM7 if interlaced else [(0, 0, 1, 1)]:
        for row in samples[y::down, x::across]:
            bits = row.reshape(-1, 1) >> np.arange(depth)[::-1] & 1
            data += b"\0" + np.packbits(bits).tobytes()
    keys = chunk(b"tRNS", key.astype(">u2").tobytes())
    if kind == INDEXED:
        keys = chunk(b"PLTE", bytes(n % 251 for n in range(3 << depth)))
        keys += chunk(b"tRNS", b"\xff" * key[0] + b"\0")
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 11, 9, depth, kind, 0, 0, interlaced))
    body = keys + extra + chunk(b"IDAT", zlib.compress(data)) + chunk(b"IEND", b"")
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + header + body)
    return (samples == key).all(axis=-1)


every_png = pytest.mark.parametrize(
    ("kind", "depth", "interlaced", "key"),
    [(*each, n, key) for each in KINDS for n in (0, 1) for key in (0, 0x8000, 0x0041, 0xFFFE)],
)


@every_png
def test_only_the_key_is_transparent(tmp_path, kind, depth, interlaced, key):
    keyed = write_png(path := tmp_path / "a.png", kind, depth, interlaced, key)
    with PIL.Image.open(path) as picture:
        for image in (Image.load(path), Image.from_pil(picture)):
            assert np.array_equal(image.pixels[..., 3], np.where(keyed, 0, 255))


@every_png
@pytest.mark.skipif(not shutil.which("identify"), reason="needs system package: imagemagick")
def test_a_png_reads_as_in_imagemagick(tmp_path, kind, depth, interlaced, key):
    write_png(path := tmp_path / "a.png", kind, depth, interlaced, key)
    command = ["convert", path, "-depth", "16", "-endian", "MSB", "rgba:-"]
    raw = subprocess.run(command, capture_output=True, check=True).stdout
    assert np.array_equal(Image.load(path).pixels.ravel(), np.frombuffer(raw, ">u2") >> 8)


def test_a_key_turns_with_its_picture(tmp_path):
    exif = PIL.Image.Exif()
    exif[274] = 6
    keyed = write_png(tmp_path / "a.png", GREY, 2, 0, 2, chunk(b"eXIf", exif.tobytes()[6:]))
    assert np.array_equal(Image.load(tmp_path / "a.png").pixels[..., 3] == 0, np.rot90(keyed, -1))


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        (b"\x80\0\0\0\xe0\xa5" + bytes(122), "Aseprite"),
        (b'<?xml version="1.0"?><svg/>', "SVG.*PNG"),
        (b"gimp xcf v011", "GIMP"),
        (b"\x89PNG\r\n\x1a\n", "damaged.*Export it again"),
    ],
)
def test_a_file_that_is_no_image_is_named(tmp_path, content, says):
    (tmp_path / "a.png").write_bytes(content)
    with pytest.raises(ImageFileError, match=says):
        Image.load(tmp_path / "a.png")
