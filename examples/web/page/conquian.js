// Conquian's table. A move is picked in steps: the melds to lay, then the card to give up, then where it goes.

import { action, backs, box, cardButton, element, nameplate, others, picture, pile, stock } from "./parts.js";

export const staysOnCard = true; // several cards may be picked in a row
export const title = (view) => (view.rules.exchange ? "Mexican Conquian" : "Conquian");

const deck = (view) => (view.rules.exchange ? "spanish" : "french");
const key = (melds) => melds.join("/");

function spell(view, [rank, suit]) {
  if (deck(view) === "french") return rank + { C: "♣", D: "♦", H: "♥", S: "♠" }[suit];
  const name = { A: "as", J: "sota", Q: "caballo", K: "rey" }[rank] ?? rank;
  return `${name} de ${{ C: "bastos", D: "oros", H: "copas", S: "espadas" }[suit]}`;
}

const face = (view, card) => picture(deck(view), card, spell(view, card));
const fans = (view, melds) => melds.map((meld) => box("fan", meld.map((card) => face(view, card))));
const offer = ({ names, play }, move) => action(label(move, names), () => play(move));

// Each step gives its prompt, its buttons, and what a click on a card in the hand does.

function giving({ view, names, play }) {
  const click = (card) => play(view.legal_moves.find((move) => move.card === card));
  return { prompt: `Click a card to give to ${names[others(view)[0]]}.`, click };
}

function laying(scene, { picked = [] }) {
  const { view, play, choose } = scene, moves = view.legal_moves;
  const lays = (move) => move.melds.length && key(move.melds) !== key(view.melds[view.seat]);
  const layouts = [...new Map(moves.filter(lays).map((move) => [key(move.melds), move])).values()]
    .filter((move) => move.kind !== "out" && picked.every((card) => move.melds.flat().includes(card)))
    .sort((a, b) => (a.kind === "pass") - (b.kind === "pass") || a.melds.flat().length - b.melds.flat().length)
    .map((move) => {
      const onclick = () => (move.kind === "pass" ? play(move) : choose({ melds: move.melds }));
      const words = move.kind === "pass" ? "Lay and pass" : "Take";
      return element("button", { className: "layout", onclick }, fans(view, move.melds), words);
    });
  const direct = [...moves.filter((move) => move.kind === "out").slice(0, 1), ...moves.filter((move) => !lays(move))];
  const source = { drawn: "You turned", offered: "You are offered", forced: "You must use" }[view.phase];
  let prompt = `${source} ${spell(view, view.upcard)}.`;
  if (layouts.length > 1) prompt += " Click cards to narrow the layouts.";
  if (picked.length && !layouts.length) prompt += " No layout has those cards.";
  return {
    prompt,
    actions: [...direct.map((move) => offer(scene, move)), box("layouts", layouts)],
    click: (card) => choose({ picked: view.hand.filter((held) => picked.includes(held) !== (held === card)) }),
  };
}

function discarding(scene, { melds, picked: [chosen] = [] }) {
  const { view, play, choose } = scene;
  const ways = (card) => view.legal_moves.filter((move) => key(move.melds) === key(melds) && move.card === card);
  return {
    prompt: chosen ? `${spell(view, chosen)} fits another table.` : "Click a card to discard.",
    actions: [...ways(chosen).map((move) => offer(scene, move)), action("Back", () => choose({}))],
    click: (card) => (ways(card).length === 1 ? play(ways(card)[0]) : choose({ melds, picked: [card] })),
  };
}

export function draw(scene, choice) {
  const { view } = scene, table = choice.melds ?? view.melds[view.seat], laid = table.flat();
  const step = view.phase === "exchange" ? giving : choice.melds ? discarding : laying;
  const { prompt, actions, click } = view.legal_moves.length ? step(scene, choice) : {};
  const rival = (seat, held = view.hand_sizes[seat]) =>
    box("seat", nameplate(scene, seat, `${held} in hand`), backs(held), fans(view, view.melds[seat]));
  const inHand = (card) =>
    cardButton(`card-${card}`, face(view, card), choice.picked?.includes(card), click && (() => click(card)));
  const cloth = [
    ...others(view).map((seat) => rival(seat)),
    box(
      "middle",
      stock(view),
      pile("Upcard", view.upcard && !laid.includes(view.upcard) && face(view, view.upcard)),
      view.dead.length && pile("Dead", box("fan dead", view.dead.map((card) => face(view, card)))),
    ),
    box("seat", nameplate(scene, view.seat, "you"), fans(view, table)),
    box("hand", view.hand.filter((card) => !laid.includes(card)).map(inHand)),
  ];
  return { cloth, prompt, actions };
}

function label({ kind, target }, names) {
  const labels = { out: "Go out", pass: "Pass", decline: "Decline", discard: "Discard it" };
  return labels[kind] ?? `${kind === "hit" ? "Hit" : "Force it on"} ${names[target]}`;
}

export const ending = ({ view, names }) =>
  view.winner === null ? "The stock ran out: a tableau." : `${names[view.winner]} went out, and wins.`;

export function tell(scene, { kind, seat, cards, move }, index) {
  const { view, names } = scene, name = names[seat], target = names[move?.target];
  const card = cards.length ? spell(view, cards[0]) : "a card";
  // A move lists its seat's whole table. The log names only the melds that are new.
  const before = view.events.slice(0, index).findLast((event) => event.seat === seat && event.move?.melds.length);
  const fresh = move?.melds.filter((meld) => !before?.move.melds.map(String).includes(String(meld)));
  const gap = deck(view) === "french" ? " " : ", ";
  const melds = fresh?.map((meld) => meld.map((one) => spell(view, one)).join(gap)).join(" / ");
  return {
    give: `${name} gave ${card}.`,
    receive: cards.length && `${name} received ${card}.`,
    turn: `${name} turned ${card}.`,
    pass: `${name} ${melds ? `laid ${melds} and ` : ""}passed.`,
    decline: `${name} declined.`,
    dead: `${card} is dead.`,
    discard: `${name} laid ${melds} and discarded ${card}.`,
    hit: `${name} laid ${melds} and hit ${target} with ${card}.`,
    force: `${name} forced it on ${target}.`,
    out: `${name} laid ${melds}.`,
    end: ending(scene),
  }[move?.kind ?? kind];
}
