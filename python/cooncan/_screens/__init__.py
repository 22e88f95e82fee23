"""`cooncan play` and `cooncan replay`."""
