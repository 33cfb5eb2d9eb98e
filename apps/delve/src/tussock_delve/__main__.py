"""`python -m tussock_delve` plays the game."""

from .app import create

if __name__ == "__main__":
    create().run()
