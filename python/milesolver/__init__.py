"""Thousand Miler and Mille Bornes: exact rules, an endgame solver, advice and opponents."""

from _cardkit.lazy import lazy_exports as _lazy_exports

__getattr__, __dir__, __all__ = _lazy_exports(__name__, __file__)
