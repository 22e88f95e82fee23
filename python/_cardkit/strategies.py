"""What the `testing` modules of both games share."""

from contextlib import suppress
from typing import Any

from hypothesis import strategies as st

from _cardkit.options import RulesT


def rule_sets_of(kind: type[RulesT]) -> st.SearchStrategy[RulesT]:
    """Each option takes each of its values, wherever that makes a game with the options before it."""

    def build(drawn: dict[str, Any]) -> RulesT:
        kept: dict[str, Any] = {}
        for name in options:
            with suppress(ValueError):
                kind(**kept, **{name: drawn[name]})
                kept[name] = drawn[name]
        return kind(**kept)

    options = kind._OPTIONS
    return st.fixed_dictionaries({name: st.sampled_from(one.values) for name, one in options.items()}).map(build)
