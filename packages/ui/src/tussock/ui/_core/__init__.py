"""What every widget stands on: layout, painting and the routing of input."""
