"""Thick lines through many points. All of a frame's are cut into quads together."""
