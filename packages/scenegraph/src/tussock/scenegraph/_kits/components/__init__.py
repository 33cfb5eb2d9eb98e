"""Ready-made components."""
