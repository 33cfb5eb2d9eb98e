"""The maps, and all that lives on them."""
