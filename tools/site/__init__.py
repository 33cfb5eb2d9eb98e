"""Builds the manual and the API reference into one site, with Sphinx."""
