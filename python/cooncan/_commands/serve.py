"""`serve`."""

from _cardkit.cli.serve import serve

__all__ = ["serve"]
