"""Decodes and mixes sound. Importing it opens no device."""
