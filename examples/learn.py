"""Train a small network by self-play on `VectorEnv`, with NumPy alone, and enter it in matches.

python examples/learn.py cooncan        (or milesolver)
"""

import argparse
import importlib

import numpy as np

HIDDEN = 64
HORIZON = 128  # steps of each game in one round
BATCH = 2048
RATE = 0.002


class Policy:
    """One hidden layer, with a score for each action."""

    def __init__(self, step, rng):
        inputs, actions = step.observations.shape[1], step.action_masks.shape[1]
        shapes = (inputs, HIDDEN), (HIDDEN, actions)
        self.layers = [0.03 * rng.standard_normal(shape, np.float32) for shape in shapes]
        self.squares = [np.zeros_like(layer) for layer in self.layers]

    def think(self, observations, masks):
        inputs = np.sqrt(observations, dtype=np.float32)  # tames the counts
        hidden = np.maximum(inputs @ self.layers[0], 0)
        scores = np.where(masks, hidden @ self.layers[1], -np.inf)
        odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
        return inputs, hidden, odds / odds.sum(axis=-1, keepdims=True)

    def explore(self, step, rng):
        totals = self.think(step.observations, step.action_masks)[2].cumsum(axis=1)
        return (totals > rng.random((len(totals), 1)) * totals[:, -1:]).argmax(axis=1)

    def learn(self, observations, masks, actions, returns):
        """REINFORCE with RMSProp: make each action likelier in proportion to the return that followed it."""
        inputs, hidden, odds = self.think(observations, masks)
        odds[np.arange(len(actions)), actions] -= 1
        errors = odds * returns[:, None]
        slopes = inputs.T @ ((errors @ self.layers[1].T) * (hidden > 0)), hidden.T @ errors
        for layer, square, slope in zip(self.layers, self.squares, slopes, strict=True):
            square += 0.05 * (slope**2 - square)
            layer -= RATE * slope / (np.sqrt(square) + 1e-3)

    def __call__(self, observation, mask):
        return self.think(observation, mask)[2].argmax()


def train(env, rounds):
    rng, step = np.random.default_rng(0), env.reset()
    policy, rows = Policy(step, rng), np.arange(len(step.to_move))
    for _ in range(rounds):
        played, lessons = [], []
        for _ in range(HORIZON):
            actions = policy.explore(step, rng)
            played.append((step, actions, step := env.step(actions)))

        # Carry each game's returns back to its moves. Games that are still in play stay at 0, and teach nothing.
        final = np.zeros_like(step.rewards, np.float32)
        for before, actions, after in reversed(played):
            final[after.terminated] = after.rewards[after.terminated]
            returns = final[rows, before.to_move]
            useful = (returns != 0) & (before.action_masks.sum(axis=1) > 1)
            lessons.append([column[useful] for column in (before.observations, before.action_masks, actions, returns)])
        columns = [np.concatenate(column) for column in zip(*lessons, strict=True)]
        order = rng.permutation(len(columns[0]))
        for start in range(0, len(order), BATCH):
            policy.learn(*(column[order[start : start + BATCH]] for column in columns))
    return policy


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=["cooncan", "milesolver"])
    parser.add_argument("--rounds", type=int, default=50)
    arguments = parser.parse_args()
    game = importlib.import_module(arguments.game)
    for rounds in (0, arguments.rounds):
        bot = game.envs.policy_bot(train(game.envs.VectorEnv(1024), rounds))
        for rival in ("random", "greedy"):
            result = game.match(bot, rival, 500)
            print(
                f"{rounds} rounds, against {rival}: {result.wins} won, {result.losses} lost, {result.draws} drawn;"
                f" mean return {result.mean:+.2f} ({result.interval[0]:+.2f} to {result.interval[1]:+.2f})"
            )


if __name__ == "__main__":
    main()
