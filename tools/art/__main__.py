"""Writes the apps' images and maps into the repository."""

from pathlib import Path

from . import files

if __name__ == "__main__":
    for path, file in files().items():
        target = Path(__file__).parents[2] / path
        target.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(file, str):
            target.write_text(file, encoding="utf-8", newline="\n")
        elif isinstance(file, bytes):
            target.write_bytes(file)
        else:
            file.save(target, optimize=True)
        print(path)
