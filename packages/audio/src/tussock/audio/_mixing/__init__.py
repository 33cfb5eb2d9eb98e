"""The side of the mixer that only the rendering thread touches. Its times are in frames."""
