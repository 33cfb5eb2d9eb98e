"""The screens, and what is drawn over the world."""
