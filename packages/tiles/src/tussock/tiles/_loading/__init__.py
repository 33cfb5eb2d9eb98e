"""Reads TMX and JSON files into that data."""
