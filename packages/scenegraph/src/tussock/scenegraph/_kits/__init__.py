"""The kits: stock behaviour that is built on the public API of nodes and components alone."""
