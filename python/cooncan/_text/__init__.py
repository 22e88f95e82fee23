"""Cards, moves and games as text, read and written."""
