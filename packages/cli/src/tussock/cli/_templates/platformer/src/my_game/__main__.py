"""The entry point: `python -m my_game`."""

from .app import create


def main() -> None:
    create().run()


if __name__ == "__main__":
    main()
