"""Conquian and Mille Bornes in a browser. It uses only the public names of both packages, and is there to be copied."""
