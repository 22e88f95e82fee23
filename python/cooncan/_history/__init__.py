"""Positions as they are stored, and as a seat follows them."""
