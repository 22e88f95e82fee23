"""Settings for the examples in the manual and in docstrings."""

import pytest

from _cardkit import errors


@pytest.fixture(autouse=True)
def _errors_named_by_their_package(request, monkeypatch):
    """A traceback names the first package imported, so an example is run as if its own came first."""
    if isinstance(request.node, pytest.DoctestItem) or request.node.get_closest_marker("examples"):
        package = "milesolver" if "mile" in request.node.nodeid or "mille" in request.node.nodeid else "cooncan"
        for error in errors.ERRORS:
            monkeypatch.setattr(error, "__module__", package)
