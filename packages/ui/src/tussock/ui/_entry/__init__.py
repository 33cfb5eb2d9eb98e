"""Typing: the editing model, the field, and the keyboard for pads."""
