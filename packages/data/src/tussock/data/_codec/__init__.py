"""Converts between typed values and plain data, checking both ways."""
