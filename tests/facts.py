"""What both games' tests ask of a `Fact`."""

import inspect
import re


def assert_values_are_those_told(fact, sentence, names):
    """Its values are those that its code documents, and each stands in the sentence. `names` has seats' or sides'."""
    source = inspect.getsource(type(fact.code))
    assert set(fact.values) == set(re.findall("`(\\w+)`", source.partition(f'= "{fact.code}"\n')[2].splitlines()[0]))
    told = sentence.lower().replace(",", "").replace(" ", "_")
    for name, value in fact.values.items():
        for part in value if isinstance(value, tuple) else [value]:
            shown = f"{part:.0%}" if name == "chance" else names[name][part or 0] if name in names else part
            shown = round(shown) if isinstance(shown, float) else abs(shown) if fact.code == "lead" else shown
            unsaid = (fact.code, name) in UNSAID
            assert not part or unsaid or str(shown).lower().replace(" ", "_") in told, (sentence, fact.values)


UNSAID = {("fits_table", "held"), ("melds_with_unseen", "card"), ("wins_as_nearest", "side")}
