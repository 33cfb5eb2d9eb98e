"""Components that move their node, and those that steer them."""
