"""Golden images: a picture that is checked in, and that a test's must match."""

import io
import os
from pathlib import Path

import numpy as np
import PIL.Image

from tussock.data import write_atomically

UPDATE_VARIABLE = "TUSSOCK_UPDATE_GOLDEN"


def assert_matches_golden(
    picture: PIL.Image.Image,
    path: str | os.PathLike[str],
    *,
    tolerance: int = 2,
    allowed: float = 0.0,
) -> None:
    """Fails if more than the `allowed` share of pixels is off by over `tolerance` in a channel.

    A failure writes NAME.actual.png beside the golden image, and NAME.diff.png: the golden, the
    actual and the differences in red, side by side. A missing golden image fails too, unless
    TUSSOCK_UPDATE_GOLDEN=1, which writes every one that is missing or differs.
    """
    __tracebackhide__ = True
    path = Path(path)
    actual_path, diff_path = path.with_suffix(".actual.png"), path.with_suffix(".diff.png")
    actual_path.unlink(missing_ok=True)
    diff_path.unlink(missing_ok=True)
    actual = np.asarray(picture.convert("RGBA"))
    diff = None
    try:
        with PIL.Image.open(path) as opened:
            golden = np.asarray(opened.convert("RGBA"))
    except FileNotFoundError:
        problem = "does not exist yet"
    except OSError as damage:
        problem = f"cannot be read ({damage})"
    else:
        if golden.shape != actual.shape:
            problem = f"is {opened.width}x{opened.height}, not {picture.width}x{picture.height}"
        else:
            error = np.abs(golden.astype(np.int16) - actual).max(axis=2)
            wrong = error > tolerance
            if wrong.mean() <= allowed:
                return
            problem = f"differs in {wrong.sum():,} of {wrong.size:,} pixels, by up to {error.max()}"
            marked = golden // np.array([4, 4, 4, 1], np.uint8)
            marked[wrong] = (255, 0, 0, 255)
            diff = PIL.Image.fromarray(np.hstack([golden, actual, marked]))

    path.parent.mkdir(parents=True, exist_ok=True)
    if os.environ.get(UPDATE_VARIABLE) == "1":
        content = io.BytesIO()
        picture.save(content, PIL.Image.registered_extensions().get(path.suffix.lower(), "PNG"))
        write_atomically(path, content.getvalue())
        return
    picture.save(actual_path)
    if diff:
        diff.save(diff_path)
    raise AssertionError(
        f"The golden image {path} {problem}. Look at {diff_path if diff else actual_path}. "
        f"If the new picture is right, run again with {UPDATE_VARIABLE}=1."
    )
