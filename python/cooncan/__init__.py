"""Conquian (Coon Can)."""
