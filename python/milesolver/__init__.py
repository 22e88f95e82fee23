"""Thousand Miler and Mille Bornes."""
