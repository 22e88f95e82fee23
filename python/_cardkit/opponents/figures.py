"""Sampled figures as text."""


def with_error(value: float, error: float, decimals: int, *, sign: str = "", mark: str = " +/- ") -> str:
    """A figure and its error. An error that would show as 0 is rounded up, since 0 says that the figure is proved."""
    shown = max(error, 10.0**-decimals) if error else 0.0
    return f"{value:{sign}z.{decimals}f}{mark}{shown:.{decimals}f}"
