"""Advice, bots and matches, for any game."""
