"""Lights and shadows, which are drawn with plain quads and so on every renderer."""
