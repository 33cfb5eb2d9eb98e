"""The grid kit: a view of a map of cells, and the skins that paint it."""
