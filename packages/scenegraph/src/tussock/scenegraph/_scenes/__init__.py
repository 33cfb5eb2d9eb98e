"""The scene manager: a stack, named scenes, and a graph of edges between them."""
