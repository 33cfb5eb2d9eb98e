"""What the readers of files share: advice on a file that is refused, and lenient values."""
