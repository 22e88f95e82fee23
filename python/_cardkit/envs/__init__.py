"""A game for learning agents: as rows of bytes, in PettingZoo and in OpenSpiel."""
