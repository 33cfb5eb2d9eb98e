"""Solid cells: sweeping boxes, routes and sight."""
