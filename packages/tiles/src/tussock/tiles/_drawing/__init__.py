"""The nodes that draw a map."""
