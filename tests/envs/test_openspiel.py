import collections
import copy
import pickle
import random
import subprocess
import sys
from dataclasses import asdict, replace

import numpy as np
import pyspiel
import pytest
from open_spiel.python import observation
from open_spiel.python.algorithms import ismcts, mcts

import cooncan
import milesolver
from _cardkit.chance import Generator
from milesolver._core.steps import Step
from tests.envs.games import (
    eager,
    encoding_of,
    envs_of,
    in_both_games,
    package_of,
    under,
    under_all_rules,
    under_presets,
    walk,
)


def load(rules):
    envs_of(rules).register_openspiel()
    options = {name: -1 if value is None else value for name, value in asdict(rules).items()}
    return pyspiel.load_game(f"python_{package_of(rules).__name__}", options)


def play_on(state, rng):
    """Yields the state at each decision of a random game, and at its end."""
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(rng.choices(*zip(*state.chance_outcomes(), strict=True))[0])
        else:
            yield state
            state.apply_action(rng.choice(state.legal_actions()))
    yield state


def decision(rules, number, seed=0):
    states = play_on(load(rules).new_initial_state(), random.Random(seed))
    return next(state for place, state in enumerate(states) if place == number)


@under_presets
def test_openspiel_accepts_it(rules):
    pyspiel.random_sim_test(load(rules), num_sims=1, serialize=rules.players == 2, verbose=False)


@under([cooncan.STANDARD, cooncan.mexican(3), milesolver.THOUSAND_MILER, milesolver.mille_bornes(2)])
def test_ismcts_plays_a_game(rules):
    game = load(replace(rules, goal=200, max_turns=60) if isinstance(rules, milesolver.Rules) else rules)
    rng = np.random.RandomState(0)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 1.5, max_simulations=3, random_state=rng)
    assert bot.step(decision(game.rules, 0)) in decision(game.rules, 0).legal_actions()
    rng.seed(0)  # its own sampler has no seed, so the game uses one that has
    bot.set_resampler(lambda state, seat: state.resample_from_infostate(seat, rng.uniform))
    state = game.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            cards, odds = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(rng.choice(cards, p=odds))
        else:
            state.apply_action(bot.step(state) if state.current_player() == 0 else rng.choice(state.legal_actions()))
    assert sum(state.returns()) == pytest.approx(0)
    assert any(step.player == 0 for step in state.full_history())


def deck_of(seed, rules):
    """The cards of `State.deal(seed)`, in the order that they come."""
    if isinstance(rules, cooncan.Rules):
        return [str(cooncan.Card(card)) for card in Generator(seed).shuffled(range(40))]
    copies = [10, 10, 10, 12, 4, 6, 6, 6, 6, 14, 1, 1, 1, 1, *(count - rules.short_deck for count in (3, 3, 3, 4, 5))]
    names = milesolver.batch.CARDS
    return Generator(seed).shuffled(str(name) for name, count in zip(names, copies, strict=True) for _ in range(count))


def next_cards(before, after):
    """The cards to come when a move is made, in order, with those of a reshuffle that it causes."""
    cards = list(before.stock)
    if isinstance(before, milesolver.State) and len(after.discards) < len(before.discards) + is_discard(after):
        pile = collections.Counter(before.discards + (after.history[-1][1].card,) * is_discard(after))
        drawn = sorted((pile - collections.Counter(after.stock)).elements(), key=lambda card: card == after.drawn)
        cards += [*drawn, *after.stock]
    return list(map(str, cards))


def is_discard(after):
    return after.history[-1][1].kind == "discard"


@under_all_rules
@pytest.mark.parametrize("style", [eager, lambda seed: None], ids=["eager", "random"])
def test_it_plays_the_game_that_a_state_does_with_true_odds(rules, style):
    spiel, before, recalled = load(rules).new_initial_state(), None, [""] * rules.players
    for state, actions, action in walk(rules, 4, style(4)):
        coming = deck_of(4, rules) if before is None else next_cards(before, state) if state is not before else []
        while spiel.is_chance_node():
            odds = {spiel.action_to_string(card): chance for card, chance in spiel.chance_outcomes()}
            pile = coming[: len(before.stock)] if before and before.stock else coming
            if len(pile) == len(coming):
                assert odds == {card: pile.count(card) / len(pile) for card in pile}
            spiel.apply_action(spiel.string_to_action(coming.pop(0)))
        assert str(spiel) == encoding_of(rules).text(state, actions)
        assert spiel.returns() == list(state.returns)
        assert spiel.is_terminal() == state.is_over
        seat = len(spiel.history()) % rules.players
        draft = encoding_of(rules).draft(state.view(seat), actions if seat == state.to_move else ())
        assert spiel.observation_tensor(seat) == list(draft.observation())
        assert spiel.legal_actions(seat) == draft.legal_actions()
        assert spiel.information_state_string(seat).startswith(recalled[seat])
        recalled[seat], before = spiel.information_state_string(seat), state
        if action is not None:
            assert spiel.current_player() == state.to_move
            spiel.apply_action(action)


@pytest.mark.parametrize("stock", [[], ["50"]])
@pytest.mark.parametrize("last", ["25", "gas"])
def test_a_coup_fourre_draws_the_chosen_cards_across_a_reshuffle(stock, last):
    state = milesolver.State.from_position(
        hands=["stop", "right_of_way"],
        cars=[milesolver.Car(), milesolver.Car(status="rolling")],
        stock=stock,
        discards=["25", "25", "gas", "roll", *([] if stock else ["50"])],
        rules=milesolver.mille_bornes(2, reshuffle=True, goal=50),
    ).play("play stop @1")
    coup, names = milesolver.Move.parse("coup_fourre right_of_way"), list(map(str, milesolver.batch.CARDS))

    def next_draw(step):
        while step.due[0] != "draw":
            step = step.take()
        return step

    step = next_draw(next_draw(Step.of(state).play(coup)).take(["50"]))
    seat, copies = step.due[1], step.copies()
    assert seat == 1
    assert {name: count for name, count in zip(names, copies, strict=True) if count} == {"25": 2, "gas": 1, "roll": 1}
    after = step.take([last]).situation()
    assert (sorted(map(str, after.hands[1])), str(after.drawn)) == (sorted(["50", last]), last)
    assert sorted([last, *map(str, after.stock)]) == ["25", "25", "gas", "roll"]


def what_is_seen(state, seat):
    texts = state.information_state_string(seat), state.observation_string(seat)
    return *texts, state.observation_tensor(seat), state.legal_actions(seat), state.current_player(), state.returns()


@under_all_rules
def test_a_resampled_state_differs_only_in_hidden_cards(rules):
    rng, changed = random.Random(1), 0
    for place, state in enumerate(play_on(load(rules).new_initial_state(), rng)):
        if place < 5 or place % 23 == 0 or state.is_terminal():
            seat = rng.randrange(rules.players)
            sample = state.resample_from_infostate(seat, rng.random)
            assert what_is_seen(sample, seat) == what_is_seen(state, seat)
            changed += str(sample) != str(state)
            if rules.players == 2 or not getattr(rules, "reshuffle", False):  # the manual gives this exception
                again = sample.resample_from_infostate(seat, lambda: 0.25)
                assert str(again) == str(state.resample_from_infostate(seat, lambda: 0.25))
    assert changed >= 5


@under([cooncan.mexican(3), milesolver.mille_bornes(2)])
def test_resampling_gives_every_unseen_card_its_chance(rules):
    state, rng = decision(rules, 3), random.Random(2)
    true = state._node.state
    unseen = collections.Counter([*true.stock, *(card for hand in true.hands[1:] for card in hand)])
    held = collections.Counter()
    for _ in range(150):
        held.update(state.resample_from_infostate(0, rng.random)._node.state.hands[-1])
    if isinstance(rules, cooncan.Rules):
        del unseen[true.history[0][1].card]  # the gift stays with seat 1
    assert held.keys() == unseen.keys()
    expected = {card: held.total() * count / unseen.total() for card, count in unseen.items()}
    assert sum((held[card] - mean) ** 2 / mean for card, mean in expected.items()) < 2.5 * len(expected)


@under([cooncan.mexican(3), milesolver.mille_bornes(3)])
def test_an_information_state_tells_apart_all_that_a_seat_has_seen_or_done(rules):
    """Perfect recall: one information state has one list of the seat's own past observations and actions."""
    start, pasts = decision(rules, 0), {}
    for seed in range(12):
        past = [(), (), ()]
        for _, state in zip(range(14), play_on(start.clone(), random.Random(seed)), strict=False):
            for seat in range(3):
                own = tuple(step.action for step in state.full_history() if step.player == seat)
                if (seen := (own, state.observation_string(seat))) not in past[seat][-1:]:
                    past[seat] += (seen,)
                assert pasts.setdefault(state.information_state_string(seat), past[seat]) == past[seat]


@in_both_games
def test_clones_and_stored_states_play_on_alone(rules):
    state = decision(rules, 9)
    stored = pyspiel.serialize_game_and_state(state.get_game(), state)
    before = what_is_seen(state, 0), str(state), state.history()
    twins = [state.clone(), copy.deepcopy(state), pyspiel.deserialize_game_and_state(stored)[1]]
    for twin in [*twins, pickle.loads(pickle.dumps(state))]:
        assert (what_is_seen(twin, 0), str(twin), twin.history()) == before
        twin.apply_action(twin.legal_actions()[0])
        assert str(twin) != str(state) == before[1]


def test_a_stored_state_is_only_its_history_and_is_checked():
    game = load(cooncan.STANDARD)
    history = ",".join(f"-1:{card}" for card in range(21))
    stored = f"history={history},0:275\nmove_number=22\n__dict__=gASVDgAAAAAAAAB9lIwGX2NhY2hllClzLg=="
    assert str(game.deserialize_state(stored)).startswith("offered AH from seat 0; 19 in stock")
    with pytest.raises(cooncan.IllegalMoveError, match=r"action 276 \(decline\) is not legal"):
        str(game.deserialize_state(stored.replace("275", "276")))


@in_both_games
def test_illegal_actions_and_cards_are_refused(rules):
    state = decision(rules, 0)
    illegal = next(action for action in range(47) if action not in state.legal_actions())
    before = state.history()
    for action in (illegal, 9999):
        with pytest.raises(cooncan.IllegalMoveError, match=f"action {action}"):
            state.apply_action(action)
    assert state.history() == before
    dealing = load(rules).new_initial_state()
    dealing.apply_action(10)  # each deck has one of this card
    for card in (10, 40):
        with pytest.raises(cooncan.IllegalMoveError, match=f"card {card} cannot come next"):
            dealing.apply_action(card)
    with pytest.raises(ValueError, match="chance node cannot be resampled"):
        dealing.resample_from_infostate(0, random.random)


@in_both_games
def test_parameters_and_observers(rules):
    game = load(rules)
    name = game.get_type().short_name
    assert pyspiel.load_game(name).rules == rules
    larger = pyspiel.load_game(f"{name}(players=3)")
    for twin in (larger, copy.deepcopy(larger), pickle.loads(pickle.dumps(larger))):
        assert twin.new_initial_state().returns() == [0, 0, 0]
    with pytest.raises(ValueError, match="players"):
        pyspiel.load_game(f"{name}(players=5)")
    with pytest.raises(ValueError, match="no encoding 2"):
        pyspiel.load_game(f"{name}(encoding=2)")
    observer, state = observation.make_observation(game), decision(rules, 0)
    observer.set_from(state, 1)
    assert observer.dict["hand"].sum() == len(state._node.state.hands[1])
    everyone = pyspiel.IIGObservationType(perfect_recall=False, private_info=pyspiel.PrivateInfoType.ALL_PLAYERS)
    assert observation.make_observation(game, everyone) is None


def test_a_process_that_registered_the_games_exits_cleanly():
    script = "import cooncan, pyspiel; cooncan.envs.register_openspiel(); game = pyspiel.load_game('python_cooncan')"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@in_both_games
def test_there_is_no_information_state_tensor_and_asking_says_so(rules):
    state = decision(rules, 1)
    game = state.get_game()
    for ask in (
        state.information_state_tensor,
        game.information_state_tensor_size,
        game.information_state_tensor_shape,
    ):
        with pytest.raises(pyspiel.SpielError, match="no information-state tensor"):
            ask()


def test_a_state_and_a_game_open_in_a_process_that_has_imported_nothing():
    state, game = decision(cooncan.mexican(3), 5), load(milesolver.mille_bornes(4))
    script = "import pickle, sys; print(*pickle.load(sys.stdin.buffer), end='')"
    printed = subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps((state, game)))
    assert printed.decode().splitlines() == f"{state} {game}".splitlines()
