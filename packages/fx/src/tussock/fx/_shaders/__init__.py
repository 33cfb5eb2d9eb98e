"""The stock shaders and effects, which use only the public shader API."""
