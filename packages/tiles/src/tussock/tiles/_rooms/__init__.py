"""Tiled worlds: their files, and the node that loads their rooms as players near them."""
