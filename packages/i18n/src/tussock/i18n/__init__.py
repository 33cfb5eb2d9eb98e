"""Catalogs, locale matching, plurals and formats."""
