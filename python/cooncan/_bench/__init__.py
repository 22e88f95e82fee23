"""The sections of `cooncan bench`. Each has `measure`, which yields the results of `_cardkit.harness`."""
