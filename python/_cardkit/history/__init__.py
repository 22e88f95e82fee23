"""A deal's events: their text, how they follow from a state, and how a seat follows them."""
