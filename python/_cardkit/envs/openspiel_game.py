"""A game as OpenSpiel sees it."""

import importlib
import re
from collections.abc import Callable
from random import Random
from typing import Any, ClassVar, NoReturn

import numpy as np
import pyspiel

from _cardkit.arguments import whole_number
from _cardkit.envs.chance_tree import Node
from _cardkit.envs.encoding import VERSION, Encoding, check_version
from _cardkit.game import AnyGame

_NO_LIMIT = -1  # for an option that is None, which OpenSpiel's parameters cannot hold
_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)


def register(encoding: Encoding, game: AnyGame) -> None:
    """Register the game with OpenSpiel. Its parameters are the options of its rules, and `encoding`."""
    name = f"python_{encoding.name}"
    if name not in pyspiel.registered_names():
        options = game.rules_class._OPTIONS
        defaults = {name: _NO_LIMIT if option.default is None else option.default for name, option in options.items()}
        game_type = pyspiel.GameType(
            short_name=name,
            long_name=game.title,
            dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
            chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
            information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
            utility=pyspiel.GameType.Utility.ZERO_SUM,
            reward_model=pyspiel.GameType.RewardModel.TERMINAL,
            min_num_players=options["players"].least,
            max_num_players=options["players"].most,
            provides_information_state_string=True,
            provides_information_state_tensor=False,
            provides_observation_string=True,
            provides_observation_tensor=True,
            parameter_specification=defaults | {"encoding": 1},
        )
        pyspiel.register_game(game_type, type(name, (CardGame,), {"_kind": (game_type, encoding, game)}))


def _register_named(stored: str) -> None:
    """A process that opens a pickle may not have registered the game that it names, or even imported its package."""
    if named := re.search(r"^python_(\w+)\(", stored, re.MULTILINE):
        importlib.import_module(f"{named[1]}.envs").register_openspiel()


def _load_game(stored: str) -> Any:
    _register_named(stored)
    return pyspiel.load_game(stored)


def _no_tensor(*arguments: object, **options: object) -> NoReturn:
    """Refuse an information-state tensor, where OpenSpiel's own methods would give an empty one."""
    raise pyspiel.SpielError(
        "this game has no information-state tensor: use information_state_string or observation_tensor"
    )


class CardGame(pyspiel.Game):  # type: ignore[misc]
    _kind: ClassVar[tuple[Any, Encoding, AnyGame]]

    information_state_tensor_shape = information_state_tensor_size = _no_tensor

    def __init__(self, params: dict[str, Any]) -> None:
        game_type, encoding, game = self._kind
        options = dict(params)
        check_version(options.pop("encoding", VERSION))
        for option, value in options.items():
            if value == _NO_LIMIT and getattr(game.rules_class, option) is None:
                options[option] = None
        self.rules = game.rules_class(**options)
        self._root = Node.root(encoding, game, self.rules)
        (lowest, highest), (actions, self._draws) = game.return_bounds(self.rules), game.longest(self.rules)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(encoding.action_names(self.rules)),
            max_chance_outcomes=len(game.card_names),
            num_players=self.rules.players,
            min_utility=lowest,
            max_utility=highest,
            utility_sum=0.0,
            max_game_length=actions,
        )
        super().__init__(game_type, info, params)

    def new_initial_state(self) -> "CardState":
        return CardState(self)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the game by its name, since OpenSpiel's own way would lose the attributes set above."""
        return _load_game, (str(self),)

    def max_chance_nodes_in_history(self) -> int:
        return self._draws

    def make_py_observer(self, iig_obs_type: Any = None, params: dict[str, Any] | None = None) -> "Observer | None":
        """There are two observers, both of one seat: its observation, and its information state."""
        if isinstance(iig_obs_type, dict):  # OpenSpiel leaves the type out when it wants the default
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise ValueError(f"observers take no parameters, but got {params}")
        if iig_obs_type is None:
            return Observer(self._root, recall=False)
        if iig_obs_type.public_info and iig_obs_type.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER:
            return Observer(self._root, recall=iig_obs_type.perfect_recall)
        return None


class _Cache(tuple[Node, ...]):
    """Holds a state's node. OpenSpiel deep-copies a state's attributes to clone it, and pickles them to store it.

    A clone shares the node. A stored state leaves it out, so that it holds only its history and outlasts this release.
    """

    def __deepcopy__(self, memo: object) -> "_Cache":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, ()


class CardState(pyspiel.State):  # type: ignore[misc]
    information_state_tensor = _no_tensor

    def __init__(self, game: CardGame) -> None:
        super().__init__(game)
        self._cache = _Cache([game._root])

    def __setstate__(self, stored: str) -> None:
        _register_named(stored)
        super().__setstate__(stored)

    @property
    def _node(self) -> Node:
        if not self._cache:
            node = self.get_game()._root
            for action in self.history():
                node = node.after(action)
            self._cache = _Cache([node])
        return self._cache[0]

    def current_player(self) -> int:
        node = self._node
        return _CHANCE if node.copies else _TERMINAL if node.state.is_over else int(node.state.to_move)

    def is_terminal(self) -> bool:
        return self.current_player() == _TERMINAL

    def returns(self) -> list[float]:
        node = self._node
        return list(map(float, node.state.returns)) if node.state else [0.0] * node.rules.players

    def chance_outcomes(self) -> list[tuple[int, float]]:
        copies = self._node.copies
        total = sum(copies)
        return [(card, count / total) for card, count in enumerate(copies) if count]

    def resample_from_infostate(self, player_id: int, probability_sampler: Callable[[], float]) -> "CardState":
        seat = whole_number("player_id", player_id, 0, self._node.rules.players - 1)
        state = CardState(self.get_game())
        for action in self._node.resampled(seat, Random(probability_sampler())):
            state.apply_action(action)
        return state

    def _legal_actions(self, player: int) -> list[int]:
        return self._node.draft(player).legal_actions()

    def _apply_action(self, action: int) -> None:
        self._cache = _Cache([self._node.after(action)])

    def _action_to_string(self, player: int, action: int) -> str:
        node = self._node
        names = node.game.card_names if player == _CHANCE else node.encoding.action_names(node.rules)
        return names[whole_number("an action", action, 0, len(names) - 1)]

    def __str__(self) -> str:
        node = self._node
        lines = [node.encoding.text(node.state, node.actions)] if node.state else []
        if node.copies:
            lines.append(" ".join(["drawing:", *(node.game.card_names[card] for card in node.cards)]))
        return "\n".join(lines)


class Observer:
    """A seat sees a turn only once its cards are all drawn, and so sees nothing during the deal."""

    def __init__(self, root: Node, *, recall: bool) -> None:
        slices = {} if recall else root.encoding.slices(root.rules)
        self._row = np.zeros(max((part.stop for part in slices.values()), default=0), np.float32)
        self.tensor = None if recall else self._row
        self.dict = {name: self._row[part] for name, part in slices.items()}

    def set_from(self, state: CardState, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = (
                np.frombuffer(state._node.draft(player).observation(), np.uint8) if state._node.state else 0
            )

    def string_from(self, state: CardState, player: int) -> str:
        node = state._node
        if self.tensor is None:
            return node.recall(player)
        return node.encoding.text(node.state.view(player), node.own_actions(player)) if node.state else ""
