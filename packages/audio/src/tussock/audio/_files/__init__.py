"""Reads and checks sound files."""
