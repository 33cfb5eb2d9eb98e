"""Bitmap fonts: BMFont files and image grids. It is imported when a game first loads one."""
