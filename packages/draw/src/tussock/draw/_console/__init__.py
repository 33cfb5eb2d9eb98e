"""The Console: a grid of glyphs, and what it takes to print on one and draw it."""
