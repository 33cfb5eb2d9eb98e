"""Views, and how the screen is shared between players."""
