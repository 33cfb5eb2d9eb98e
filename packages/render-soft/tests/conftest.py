"""A slow and plain statement of the pixel rules, to check the fast renderer against."""

import numpy as np
import pytest

from tussock.draw import Blend, Particles, QuadKind


def premultiplied(rgba):
    result = np.array(rgba, float) / 255
    result[..., :3] *= result[..., 3:]
    return result


def box_coverage(s, t, inverse, source):
    width, height, radius, outline = source
    point = np.stack([(s - 0.5) * width, (t - 0.5) * height], axis=-1)
    beyond = abs(point) - (width / 2 - radius, height / 2 - radius)
    corner = (beyond > 0).all(axis=-1, keepdims=True)
    normal = np.where(corner, beyond, np.eye(2)[1 - beyond[..., ::-1].argmax(axis=-1)])
    normal /= np.linalg.norm(normal, axis=-1, keepdims=True)
    distance = (normal * beyond).sum(axis=-1) - radius
    k = 1 / np.linalg.norm(np.copysign(normal, point) * (width, height) @ inverse, axis=-1)
    coverage = (0.5 - distance * k).clip(0, 1)
    if outline > 0:
        coverage -= (0.5 - (distance + outline) * k).clip(0, 1)
    pixel = np.linalg.norm(inverse, axis=1)
    near = (abs(s - 0.5) < 0.5 + pixel[0] / 2) & (abs(t - 0.5) < 0.5 + pixel[1] / 2)
    return coverage * near * min(1, 1 / pixel.max())


def texels_at(s, t, quad, pixels):
    left, top, width, height = quad["source"].astype(float)
    texels, x, y = premultiplied(pixels), left + s * width, top + t * height
    if quad["kind"] == QuadKind.NEAREST:
        x = np.floor(x).clip(np.floor(left), np.ceil(left + width) - 1)
        y = np.floor(y).clip(np.floor(top), np.ceil(top + height) - 1)
        return texels[y.astype(int), x.astype(int)]
    x, y = (x - 0.5).clip(left, left + width - 1), (y - 0.5).clip(top, top + height - 1)
    return sum(
        texels[row(y).astype(int), column(x).astype(int)] * (across * down)[..., None]
        for column, across in ((np.floor, 1 - x % 1), (np.ceil, x % 1))
        for row, down in ((np.floor, 1 - y % 1), (np.ceil, y % 1))
    )


def paint(screen, draw, quad, textures):
    origin, u, v = (np.array([quad[f].real, quad[f].imag], float) for f in ("origin", "u", "v"))
    matrix = np.reshape(draw.transform[2:], (2, 2)).T
    origin, u, v = matrix @ origin + draw.transform[:2], matrix @ u, matrix @ v
    inverse = np.linalg.inv(np.stack([u, v], axis=1))
    corners = origin + np.array([0 * u, u, v, u + v])
    low, high = np.array(draw.clip[:2]), np.add(draw.clip[:2], draw.clip[2:])
    left, top = (corners.min(axis=0) - 8).clip(low, high).astype(int)
    right, bottom = (corners.max(axis=0) + 8).clip(low, high).astype(int)
    centres = np.stack(np.mgrid[top:bottom, left:right][::-1], axis=-1) + 0.5
    true = np.moveaxis((centres - origin) @ inverse.T, -1, 0)
    s, t = np.moveaxis((centres + 1 / 128 - origin) @ inverse.T, -1, 0)
    if quad["kind"] == QuadKind.ROUNDED:
        coverage = box_coverage(*true, inverse, quad["source"].astype(float))
    else:
        far = s + t if quad["kind"] == QuadKind.TRIANGLE else np.maximum(s, t)
        coverage = (s >= 0) & (t >= 0) & (far < 1)
    source = premultiplied(quad["color"] * (np.array(draw.tint) / 255)) * coverage[..., None]
    if quad["kind"] >= QuadKind.NEAREST:
        point = true if quad["kind"] == QuadKind.LINEAR else (s, t)
        source = source * texels_at(*point, quad, textures[quad["texture"]].pixels)
    under, clear = screen[top:bottom, left:right, :3], 1 - source[..., 3:]
    result = {
        Blend.ALPHA: source[..., :3] + under * clear,
        Blend.ADD: source[..., :3] + under,
        Blend.MULTIPLY: under * (source[..., :3] + clear),
    }[quad["blend"] or draw.blend]
    under[:] = (result.clip(0, 1) * 255).round() / 255


@pytest.fixture(scope="session")
def ideal():
    """Draws a frame that has an opaque clear colour and no render targets."""

    def render(frame):
        (only,) = frame.passes
        screen = np.full((frame.height, frame.width, 4), premultiplied(only.clear))
        for draw in only.draws:
            batch = draw.batch.to_quads() if isinstance(draw.batch, Particles) else draw.batch
            for quad in batch.array[draw.start : draw.stop]:
                paint(screen, draw, quad, batch.textures)
        return (screen * 255).round()

    return render
