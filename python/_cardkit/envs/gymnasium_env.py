"""A game as a Gymnasium environment: the learner has one seat, and a bot has the others."""

from collections.abc import Callable, Mapping
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from _cardkit.arguments import MAX_SEED, whole_number
from _cardkit.chance import child_seed
from _cardkit.envs.encoding import GYM_METADATA, Draft, Encoding, action_number, checked_render_mode, rendered
from _cardkit.game import AnyGame
from _cardkit.wording import type_name

Observation = NDArray[np.uint8]
Bot = Callable[[Any], Any]


def register(ids: Mapping[str, dict[str, Any]], single: str, vector: str) -> None:
    """`ids` has each one's arguments. The entry points are text, so that a new process can follow them."""
    for name, arguments in ids.items():
        if name not in gymnasium.registry:
            gymnasium.register(name, single, vector_entry_point=vector, kwargs=arguments)


def spec_rules(game: AnyGame, rules: Any) -> Any:
    """A spec that has been through JSON has its rules as a dict of their options."""
    return game.rules_class(**rules) if isinstance(rules, Mapping) else rules


def root_seed(env: gymnasium.Env[Any, Any] | gymnasium.vector.VectorEnv[Any, Any, Any]) -> int:
    """The seed of an environment's generator or, if the user set the generator, a number drawn from it."""
    seed = env.np_random_seed
    return int(env.np_random.integers(2**63)) if seed is None or seed < 0 else seed


def deal_seed(seed: int) -> int:
    """Gymnasium's seeds may be of any size, and those that it makes itself have 128 bits. A deal's has 64."""
    return seed if seed <= MAX_SEED else child_seed(seed & MAX_SEED, (seed >> 64) % MAX_SEED)


class CardEnv(gymnasium.Env[Observation, Any]):
    """The learner's seat moves on by one with each deal. `Games` in `src/common/environment.pxi` is its compiled twin.

    Gymnasium's checkers and agents take any action of the space, so one outside the mask cannot raise: it forfeits
    the game, for the lowest return that the rules allow.
    """

    def __init__(
        self,
        encoding: Encoding,
        game: AnyGame,
        named_bot: Callable[[str], Bot],
        rules: Any,
        opponent: Bot | str,
        render_mode: str | None,
    ) -> None:
        rules = spec_rules(game, rules)
        if encoding.deal(0, rules).is_over:
            raise ValueError("these rules end the game before anyone moves")
        if not isinstance(opponent, str) and not callable(opponent):
            raise TypeError(f"opponent must be a bot or a bot's name, not {type_name(opponent)}")
        self.metadata = dict(GYM_METADATA)
        # Trainers ask every environment for pictures, in case they are wanted, so that is refused only by `render`.
        self.render_mode = render_mode if render_mode == "rgb_array" else checked_render_mode(render_mode)
        self.action_names, self.fields = encoding.action_names(rules), encoding.slices(rules)
        self.observation_space = spaces.Box(0, encoding.highest(rules), dtype=np.uint8)
        self.action_space = spaces.Discrete(len(self.action_names))
        self._encoding, self._rules, self._forfeit = encoding, rules, float(game.return_bounds(rules)[0])
        self._opponent = named_bot(opponent) if isinstance(opponent, str) else opponent
        self._built_in = isinstance(opponent, str)
        self._seed: int | None = None  # until the first reset, so that copies differ
        self._deal = -1  # the next: -1 is that of the seed itself, and the others are those of its children
        self._seat = 0
        self._state: Any = None
        self._actions: tuple[int, ...] = ()  # of the move so far
        self._in_play = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """A seed deals `State.deal(seed)`, gives the learner seat `seed % players`, and settles later resets too."""
        super().reset(seed=None if seed is None else whole_number("seed", seed, 0))
        if seed is not None or self._seed is None or self.np_random_seed < 0:
            self._seed = deal_seed(root_seed(self))
            self._deal, self._seat = -1, self._seed - 1
        self._in_play = False
        while not self._in_play:  # a game that ends before the learner's first move is passed over
            self._deal_next(self._seed)
        return self._report(illegal=False)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Take one action, and let the opponent answer if it closes a move."""
        if not self._in_play:
            raise gymnasium.error.ResetNeeded("no game is in play: call reset()")
        draft, number = self._draft(), action_number(action)
        if not 0 <= number < len(self.action_names):
            raise self._encoding.refusal(number, draft.legal_actions(), self._rules)
        if illegal := not draft.allows(number):
            self._in_play = False
        elif (move := draft.move(number)) is None:
            self._actions += (number,)
        else:
            self._play_on(self._state.play(move))
        observation, info = self._report(illegal=illegal)
        reward = self._forfeit if illegal else float(self._state.returns[self._seat])
        return observation, reward, not self._in_play, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions. Once the game is over they are all set, since a softmax over none is not a number."""
        return self._mask(self._draft())

    def render(self) -> Any:
        """The table as a spectator sees it, with every hand shown. Mode "human" prints it."""
        if self.render_mode == "rgb_array":
            raise ValueError("these games are shown as text, not as pixels: give render_mode='ansi' or 'human'")
        return rendered(self._encoding.text(self._dealt(), self._actions), self.render_mode)

    def _deal_next(self, seed: int) -> None:
        if self._deal >= 0:
            seed = child_seed(seed, self._deal)
        self._deal, self._seat = self._deal + 1, (self._seat + 1) % self._rules.players
        if hasattr(self._opponent, "reset"):
            # A user's bot gets a seed from which it cannot work back to the cards.
            own = child_seed(seed ^ MAX_SEED, 0) if self._built_in else int(self.np_random.integers(2**63))
            self._opponent.reset(own)
        self._play_on(self._encoding.deal(seed, self._rules))

    def _play_on(self, state: Any) -> None:
        while not state.is_over and state.to_move != self._seat:
            state = state.play(self._opponent(state.view(state.to_move)))
        self._state, self._actions, self._in_play = state, (), not state.is_over

    def _dealt(self) -> Any:
        if self._state is None:
            raise gymnasium.error.ResetNeeded("no game has been dealt: call reset()")
        return self._state

    def _draft(self) -> Draft:
        return self._encoding.draft(self._dealt().view(self._seat), self._actions)

    def _mask(self, draft: Draft) -> NDArray[np.bool_]:
        return np.frombuffer(draft.mask(), np.bool_) if self._in_play else np.ones(len(self.action_names), np.bool_)

    def _report(self, *, illegal: bool) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        draft = self._draft()
        info = {"action_mask": self._mask(draft).view(np.int8), "seat": self._seat, "illegal_action": illegal}
        return np.frombuffer(draft.observation(), np.uint8), info
