"""The rooms, and all that lives in them."""
