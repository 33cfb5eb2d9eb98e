"""The dialogue box, and the conversations that it shows."""
