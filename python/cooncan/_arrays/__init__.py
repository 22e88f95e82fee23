"""The arrays and data frames that `batch` is given."""
