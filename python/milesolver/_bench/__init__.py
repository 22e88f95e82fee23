"""The sections of `milesolver bench`. Each has `measure`, which yields the results of `_cardkit.harness`."""
