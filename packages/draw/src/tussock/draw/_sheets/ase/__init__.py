"""Aseprite's own files: their chunks, and the pictures that their layers make."""
