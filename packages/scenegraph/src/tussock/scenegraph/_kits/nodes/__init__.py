"""The stock nodes that animate sprites and draw many at once."""
