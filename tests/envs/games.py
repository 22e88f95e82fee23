"""The rules that the environments are tested under, and ways to walk a game by its actions."""

import importlib
import random

import pytest

import cooncan
import milesolver

PRESETS = [
    cooncan.STANDARD,
    *map(cooncan.mexican, (2, 3, 4)),
    milesolver.THOUSAND_MILER,
    *map(milesolver.mille_bornes, (2, 3, 4, 6)),
]
# A coup fourre that draws across a reshuffle, reshuffles among three, and safeties that run the stock out.
HOUSE_RULES = [
    cooncan.Rules(hand_size=10, players=3),
    milesolver.dujardin(4),
    milesolver.asmodee(2, max_turns=200),
    milesolver.asmodee(4, max_turns=200),
    milesolver.mille_bornes(2, reshuffle=True, max_turns=200),
    milesolver.Rules(players=3, max_turns=200),
    milesolver.Rules(players=6, reshuffle=False),
]
COMPILED_LEVELS = ["random", "beginner", "casual", "greedy"]


def _label(rules):
    return f"{type(rules).__module__.split('.')[0]}-{rules.players}-{[*PRESETS, *HOUSE_RULES, rules].index(rules)}"


def under(some_rules):
    return pytest.mark.parametrize("rules", some_rules, ids=_label)


under_presets = under(PRESETS)
under_all_rules = under(PRESETS + HOUSE_RULES)
in_both_games = under([cooncan.STANDARD, milesolver.THOUSAND_MILER])


def package_of(rules):
    return cooncan if isinstance(rules, cooncan.Rules) else milesolver


def envs_of(rules):
    return package_of(rules).envs


def encoding_of(rules):
    return importlib.import_module(f"{package_of(rules).__name__}._encoding").ENCODING


def walk(rules, seed, choose=None):
    """Each `(state, actions of the move so far, next action)` of a game, and last `(state, (), None)`."""
    choose = choose or random.Random(seed).choice
    state, actions = package_of(rules).State.deal(seed, rules), ()
    while not state.is_over:
        draft = encoding_of(rules).draft(state.view(state.to_move), actions)
        action = choose(draft.legal_actions())
        yield state, actions, action
        move = draft.move(action)
        state, actions = (state, (*actions, action)) if move is None else (state.play(move), ())
    yield state, (), None


def eager(seed):
    """Melds and plays much more often than chance would, so that games are won."""
    rng = random.Random(seed)
    return lambda actions: actions[0] if rng.random() < 0.7 else rng.choice(actions)


def random_actions(masks, rng):
    return (rng.random(masks.shape) * masks).argmax(axis=1)
