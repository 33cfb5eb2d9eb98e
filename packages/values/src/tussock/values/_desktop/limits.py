"""The window system's limits. Past them, it ends the process or the connection."""

from numbers import Integral

MAX_SIDE_PIXELS = 16384  # The largest surface that GPUs draw to.
MAX_CAPTION_LENGTH = 500  # Characters. A Wayland message holds 4096 bytes.
MAX_X11_CLIPBOARD_BYTES = 16_000_000  # It is sent as one request, of at most 16 MiB.


def check_size(width: int, height: int, scale: float = 1.0) -> None:
    """Raises ValueError unless a window can have this size in points at this content scale."""
    longest = int(MAX_SIDE_PIXELS / max(scale, 1.0))
    if not all(isinstance(side, Integral) and 1 <= side <= longest for side in (width, height)):
        raise ValueError(
            f"A window cannot be {width!r} by {height!r}. "
            f"Give its width and height as whole numbers from 1 to {longest}."
        )


def c_text(text: str) -> str:
    """Returns text that a UTF-8 C string can hold: no NUL, and U+FFFD for a lone surrogate."""
    return text.replace("\0", "").encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def caption_text(caption: str) -> str:
    """Returns as much of a caption as a window can be given."""
    return c_text(caption[:MAX_CAPTION_LENGTH])


def check_picture(rgba: memoryview, width: int, height: int) -> None:
    """Raises ValueError unless these are the bytes of an RGBA picture of this size."""
    if min(width, height) < 0 or rgba.nbytes != width * height * 4:
        raise ValueError(
            f"A {width} by {height} picture needs 4 bytes a pixel, and this has {rgba.nbytes} "
            "in all. Pass RGBA rows with no padding."
        )


def check_x11_clipboard(text: str) -> None:
    """Raises ValueError for more text than X11 can hand over."""
    if (size := len(text.encode())) > MAX_X11_CLIPBOARD_BYTES:
        raise ValueError(
            f"The X11 clipboard takes up to {MAX_X11_CLIPBOARD_BYTES:,} bytes, and this text "
            f"has {size:,}. Copy less, or write it to a file."
        )
