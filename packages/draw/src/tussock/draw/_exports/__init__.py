"""Sheets in the JSON that Aseprite, TexturePacker and programs like them export."""
