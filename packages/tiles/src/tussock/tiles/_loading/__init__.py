"""Reads TMX and JSON files into TiledMaps."""
