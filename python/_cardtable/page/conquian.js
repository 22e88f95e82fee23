// Conquian's table. A move is picked in steps: the melds to lay, then the card to give up, then where it goes.

import { action, backs, box, cardButton, element, nameplate, others, picture, pile, stock } from "./parts.js";
import { say } from "./words.js";

export const staysOnCard = true; // several cards may be picked in a row

export const deck = ({ rules }) => localStorage.deck ?? (rules.exchange ? "spanish" : "french");

export const rulesInForce = (rules) => [
  "go_out", "melds", rules.exchange && "exchange", "upcard", "offer",
  rules.force_drawn ? "force_any" : "force", "tableau",
];

export function spell(table, [rank, suit]) {
  const sign = { C: "♣", D: "♦", H: "♥", S: "♠" }[suit];
  if (deck(table) === "french") return (say("ranks")["JQK".indexOf(rank)] ?? rank) + sign;
  return `${Number(rank) || say(`spanish_deck.${rank}`)} ${say(`spanish_deck.${suit}`)}`;
}

const key = (melds) => melds.join("/");
const face = (scene, card) => picture(deck(scene), card, scene.spell(card));
const fans = (scene, melds) => melds.map((meld) => box("fan", meld.map((card) => face(scene, card))));
const label = ({ names }, { kind, target }) => say(`moves.cooncan.${kind}`, { name: names[target] });
const offer = (scene, move) => action(label(scene, move), () => scene.play(move));

// A move lists its seat's whole table. Words name only the melds that are new.
function newMelds(scene, melds, before) {
  const fresh = melds.filter((meld) => !before.map(String).includes(String(meld)));
  return fresh.map((meld) => meld.map(scene.spell).join(deck(scene) === "french" ? " " : ", ")).join(" / ");
}

export function describe(scene, { kind, card, target, melds }) {
  const { view, names, spell } = scene, laid = newMelds(scene, melds, view.melds[view.seat]);
  const values = { card: spell(card ?? view.upcard), melds: laid, name: names[target] };
  return say(`advice.cooncan.${kind === "pass" && laid ? "lay" : kind}`, values);
}

// Each step gives its prompt, its buttons, and what a click on a card in the hand does.

function giving({ view, names, play }) {
  const click = (card) => play(view.legal_moves.find((move) => move.card === card));
  return { prompt: say("prompts.give", { name: names[others(view)[0]] }), click };
}

function laying(scene, { picked = [] }) {
  const { view, play, choose } = scene, moves = view.legal_moves;
  const lays = (move) => move.melds.length && key(move.melds) !== key(view.melds[view.seat]);
  const layouts = [...new Map(moves.filter(lays).map((move) => [key(move.melds), move])).values()]
    .filter((move) => move.kind !== "out" && picked.every((card) => move.melds.flat().includes(card)))
    .sort((a, b) => (a.kind === "pass") - (b.kind === "pass") || a.melds.flat().length - b.melds.flat().length)
    .map((move) => {
      const onclick = () => (move.kind === "pass" ? play(move) : choose({ melds: move.melds }));
      const className = key(move.melds) === key(scene.advised?.melds ?? []) ? "layout advised" : "layout";
      const words = say(move.kind === "pass" ? "moves.cooncan.lay" : "moves.cooncan.take");
      return element("button", { className, onclick }, fans(scene, move.melds), words);
    });
  const direct = [...moves.filter((move) => move.kind === "out").slice(0, 1), ...moves.filter((move) => !lays(move))];
  const isUsable = moves.some((move) => move.melds.flat().includes(view.upcard));
  const help = picked.length && !layouts.length ? "no_layout" : !isUsable ? "no_meld" : layouts.length > 1 && "narrow";
  return {
    prompt: `${say(`prompts.${view.phase}`, { card: scene.spell(view.upcard) })} ${help ? say(`prompts.${help}`) : ""}`,
    actions: [...direct.map((move) => offer(scene, move)), box("layouts", layouts)],
    click: (card) => choose({ picked: view.hand.filter((held) => picked.includes(held) !== (held === card)) }),
  };
}

function discarding(scene, { melds, picked: [chosen] = [] }) {
  const { view, play, choose } = scene;
  const ways = (card) => view.legal_moves.filter((move) => key(move.melds) === key(melds) && move.card === card);
  return {
    prompt: chosen ? say("prompts.fits", { card: scene.spell(chosen) }) : say("prompts.discard"),
    actions: [...ways(chosen).map((move) => offer(scene, move)), action(say("page.back"), () => choose({}))],
    click: (card) => (ways(card).length === 1 ? play(ways(card)[0]) : choose({ melds, picked: [card] })),
  };
}

export function draw(scene, choice) {
  const { view, hands, pot } = scene, table = choice.melds ?? view.melds[view.seat], laid = table.flat();
  const step = view.phase === "exchange" ? giving : choice.melds ? discarding : laying;
  const { prompt, actions, click } = view.legal_moves.length && !scene.frozen ? step(scene, choice) : {};
  const rival = (seat, count = view.hand_sizes[seat]) => box(
    "seat",
    nameplate(scene, seat, say("page.in_hand", { count })),
    hands ? box("fan shown", hands[seat].map((card) => face(scene, card))) : backs(count),
    fans(scene, view.melds[seat]),
  );
  const inHand = (card) => {
    const look = { pressed: choice.picked?.includes(card), advised: card === scene.advised?.card };
    return cardButton(`card-${card}`, face(scene, card), look, click && (() => click(card)));
  };
  const cloth = [
    ...others(view).map((seat) => rival(seat)),
    box(
      "middle",
      stock(view),
      pile(say("page.upcard"), view.upcard && !laid.includes(view.upcard) && face(scene, view.upcard)),
      view.dead.length && pile(say("page.dead"), box("fan dead", view.dead.map((card) => face(scene, card)))),
    ),
    box("seat", nameplate(scene, view.seat, view.is_over ? "" : say("page.pot", { pot })), fans(scene, table)),
    box("hand", view.hand.filter((card) => !laid.includes(card)).map(inHand)),
  ];
  return { cloth, prompt, actions };
}

export const ending = ({ view, names }) =>
  view.winner === null ? say("endings.tableau") : say("endings.out", { name: names[view.winner] });

export function tell(scene, { kind, seat, cards, move }, index) {
  const { view, names } = scene;
  if (kind === "end") return ending(scene);
  if (kind === "deal" || (kind === "receive" && !cards.length)) return null;
  const before = view.events.slice(0, index).findLast((event) => event.seat === seat && event.move?.melds.length);
  const melds = move && newMelds(scene, move.melds, before?.move.melds ?? []);
  const card = cards.length ? scene.spell(cards[0]) : say("log.cooncan.a_card");
  const what = move?.kind === "pass" && melds ? "lay" : (move?.kind ?? kind);
  return say(`log.cooncan.${what}`, { name: names[seat], target: names[move?.target], card, melds });
}
