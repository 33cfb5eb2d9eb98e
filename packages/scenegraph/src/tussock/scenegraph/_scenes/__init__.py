"""The scene stack, its named scenes, and the edges between them."""
