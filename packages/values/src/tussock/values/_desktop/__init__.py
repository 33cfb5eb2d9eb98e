"""What the platforms that open a desktop window have in common."""
