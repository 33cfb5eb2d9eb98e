"""Shaders and effects, as data that a renderer compiles."""
