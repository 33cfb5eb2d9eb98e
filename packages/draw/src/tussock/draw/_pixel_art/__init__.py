"""Drawing at a low resolution, on grids of large pixels."""
