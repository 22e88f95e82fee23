"""`milesolver play` and `milesolver replay`."""
