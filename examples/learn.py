"""Train a small network against `greedy` on `VectorEnv`, with NumPy alone, and rate it in a tournament.

python examples/learn.py cooncan        (or milesolver)
"""

import argparse
import importlib

import numpy as np

HIDDEN = 64
HORIZON = 64  # steps of each game in one round
BATCH = 1024
RATE = 0.001
TRUST = 0.9  # in what really followed an action, over what the network then expected


class Policy:
    """One hidden layer, with a score for each action, and a last output for the return that it expects."""

    def __init__(self, step, rng):
        inputs, actions = step.observations.shape[1], step.action_masks.shape[1]
        shapes = (inputs, HIDDEN), (HIDDEN, actions + 1)
        self.layers = [0.03 * rng.standard_normal(shape, np.float32) for shape in shapes]
        self.squares = [np.zeros_like(layer) for layer in self.layers]

    def think(self, observations, masks):
        inputs = np.sqrt(observations, dtype=np.float32)  # tames the counts
        hidden = np.maximum(inputs @ self.layers[0], 0)
        outputs = hidden @ self.layers[1]
        scores = np.where(masks, outputs[..., :-1], -np.inf)
        odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
        return inputs, hidden, odds / odds.sum(axis=-1, keepdims=True), outputs[..., -1]

    def explore(self, step, rng):
        """An action for each game, drawn by the odds, and the returns expected."""
        *_, odds, expected = self.think(step.observations, step.action_masks)
        totals = odds.cumsum(axis=1)
        return (totals > rng.random((len(totals), 1)) * totals[:, -1:]).argmax(axis=1), expected

    def learn(self, observations, masks, actions, returns):
        """Actor-critic with RMSProp: make each action likelier by as much as its return beat the expected one."""
        inputs, hidden, odds, expected = self.think(observations, masks)
        surprises = (returns - expected)[:, None]
        odds[np.arange(len(actions)), actions] -= 1
        errors = np.hstack([odds * surprises, -0.2 * surprises])
        slopes = inputs.T @ ((errors @ self.layers[1].T) * (hidden > 0)), hidden.T @ errors
        for layer, square, slope in zip(self.layers, self.squares, slopes, strict=True):
            square += 0.05 * (slope**2 - square)
            layer -= RATE * slope / (np.sqrt(square) + 1e-3)

    def __call__(self, observation, mask):
        return self.think(observation, mask)[2].argmax()


def train(env, rounds):
    """`env` must have an opponent, so that every step of a game is the learner's."""
    rng, step = np.random.default_rng(0), env.reset()
    policy, rows = Policy(step, rng), np.arange(len(step.to_move))
    for _ in range(rounds):
        played, lessons = [], []
        for _ in range(HORIZON):
            actions, expected = policy.explore(step, rng)
            played.append((step, actions, expected, step := env.step(actions)))

        # Carry each game's return back to its moves. For a game that is still in play, start from the expected one.
        returns = policy.explore(step, rng)[1]
        for before, actions, expected, after in reversed(played):
            returns = np.where(after.terminated, after.rewards[rows, before.to_move].astype(np.float32), returns)
            lessons.append((before.observations, before.action_masks, actions, returns))
            returns = TRUST * returns + (1 - TRUST) * expected
        columns = [np.concatenate(column) for column in zip(*lessons, strict=True)]
        order = rng.permutation(len(columns[0]))
        for start in range(0, len(order), BATCH):
            policy.learn(*(column[order[start : start + BATCH]] for column in columns))
    return policy


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=["cooncan", "milesolver"])
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--deals", type=int, default=300, help="for each pair in the tournament")
    arguments = parser.parse_args()
    game = importlib.import_module(arguments.game)
    players = {level: level for level in ("random", "beginner", "casual", "greedy")}
    for name, rounds in (("untrained", 0), ("trained", arguments.rounds)):
        players[name] = game.envs.policy_bot(train(game.envs.VectorEnv(1024, opponent="greedy"), rounds))
    for name, rating in game.tournament(players, arguments.deals).ratings.items():
        print(f"{name:10} {rating.value:+.2f} ({rating.interval[0]:+.2f} to {rating.interval[1]:+.2f})")


if __name__ == "__main__":
    main()
