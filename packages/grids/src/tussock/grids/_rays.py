"""Rays through a grid, which meet the whole square of a solid cell."""

from math import ceil, floor, inf

from ._solid_grid import Cell, SolidGrid


def cast(
    grid: SolidGrid, x: float, y: float, dx: float, dy: float
) -> tuple[float, Cell, Cell] | None:
    """Returns t, the cell and the normal where (x, y) + t * (dx, dy) first enters a solid cell.

    Units are cells, and t is from 0 to 1. The result is None if the ray meets nothing.

    A ray may touch a corner, or start or end on a face, but not slip between two corners.
    """
    width, height, cells = grid.width, grid.height, grid._cells
    across, down = (dx > 0) - (dx < 0), (dy > 0) - (dy < 0)
    column, row = ceil(x) - 1 if dx < 0 else floor(x), ceil(y) - 1 if dy < 0 else floor(y)
    if grid.is_solid(column, row):
        return 0.0, (column, row), (0, 0)

    # Nothing outside is solid, so the ray skips to the ring of cells around the grid.
    column, row = min(max(column, -1), width), min(max(row, -1), height)
    while (column < width or dx < 0) and (row < height or dy < 0):
        if (column < 0 and dx <= 0) or (row < 0 and dy <= 0):
            break
        next_x = (column + (dx > 0) - x) / dx if dx else inf
        next_y = (row + (dy > 0) - y) / dy if dy else inf
        t = min(next_x, next_y)
        if not t < 1:
            break
        if next_x < next_y:
            column, normal = column + across, (-across, 0)
        elif next_y < next_x:
            row, normal = row + down, (0, -down)
        else:
            beside, beyond = grid.is_solid(column + across, row), grid.is_solid(column, row + down)
            normal = (-across, 0) if beside else (0, -down)
            column, row = column + across, row if beside and beyond else row + down
        if 0 <= column < width and 0 <= row < height and cells[row * width + column]:
            return t, (column, row), normal
    return None
