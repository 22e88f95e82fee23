"""The brief lines that a player would type into `table`. Run it to count their characters."""

import statistics

import cooncan
import milesolver

PRESETS = [
    (cooncan, cooncan.STANDARD, ()),
    (cooncan, cooncan.mexican(2), ("--rules", "mexican")),
    (cooncan, cooncan.mexican(4), ("--rules", "mexican", "--players", 4)),
    (milesolver, milesolver.mille_bornes(3), ("--rules", "mille-bornes", "--players", 3)),
    (milesolver, milesolver.THOUSAND_MILER, ()),
    (milesolver, milesolver.mille_bornes(4), ("--rules", "mille-bornes", "--players", 4)),
    (milesolver, milesolver.dujardin(4), ("--rules", "dujardin", "--players", 4)),
    (milesolver, milesolver.asmodee(2), ("--rules", "asmodee")),
    (milesolver, milesolver.asmodee(4), ("--rules", "asmodee", "--players", 4)),
    (milesolver, milesolver.mille_bornes(2), ("--rules", "mille-bornes")),
]


def greedy_game(package, rules, seed):
    state, player = package.State.deal(seed, rules), package.bot("greedy", seed)
    while not state.is_over:
        state = state.play(player(state.view()))
    return state


def typed(package, view):
    """Own moves are written out too, though their number in the advice would be shorter."""
    pairs = iter(view._earlier_views())
    name = (lambda card: str(card).lower()) if package is cooncan else _short
    lines = []
    for event in view.events:
        if event.move:
            before, move = next(pairs)
            unseen = event.seat != view.seat and (move.kind == "give" or before.phase == "respond")
            if move.kind == "coup_fourre" or not (unseen or move.kind == "draw" or len(before.legal_moves()) == 1):
                lines.append((_conquian_line if package is cooncan else _mileage_line)(before, move, event))
        elif event.cards and event.kind not in ("dead", "take") and (event.kind != "safety" or event.seat != view.seat):
            dealt_to_another = event.kind == "safety" and not any(
                e.move for e in view.events[: view.events.index(event)]
            )
            lines.append(str(event) if dealt_to_another else " ".join(map(name, event.cards)))
    return lines


def _short(card):
    return str(card).replace("_", "")[:3] if str(card) != "roll" else "go"


def _mileage_line(before, move, event):
    if move.kind == "coup_fourre":
        return "coup" if before.rules.players <= 3 else str(event)
    target = f"@{move.target}" if move.target is not None and len(before.cars) > 2 else ""
    return f"{'x' * (move.kind == 'discard')}{_short(move.card)}{target}" if move.card else move.kind.value


def _conquian_line(before, move, event):
    old = before.melds[event.seat]
    cards = cooncan.CardSet([card for meld in move.melds for card in meld])
    laid = [card for card in cards if card != before.upcard and not any(card in meld for meld in old)]
    if (laid or move.melds != old) and cards and len(cooncan.partitions(cards)) > 1:
        return str(move).lower()
    verb = {"discard": "", "give": "", "pass": "-", "decline": "-"}.get(move.kind, move.kind)
    target = f"@{move.target}" if move.target is not None and before.rules.players > 2 else ""
    return " ".join(filter(None, [verb, *map(str, laid), move.card and str(move.card), target])).lower()


if __name__ == "__main__":
    for package, rules, _ in PRESETS:
        views = [greedy_game(package, rules, seed).view(seed % rules.players) for seed in range(200)]
        counts = [sum(len(line) + 1 for line in typed(package, view)) for view in views]
        print(f"{rules!r}: median {statistics.median(counts):.0f}, most {max(counts)}")
