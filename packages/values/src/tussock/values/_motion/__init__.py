"""Values that change with time."""
