"""Nodes, components, and the flat schedules that run their hooks."""
