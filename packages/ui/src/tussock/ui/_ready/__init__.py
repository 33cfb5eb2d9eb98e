"""Whole screens that most games need."""
