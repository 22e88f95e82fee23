// Conquian's table. A move is picked in steps: the melds to lay, then the card to give up, then where it goes.

import { action, backs, box, cardButton, element, nameplate, others, picture, pile } from "./parts.js";

export const staysOnCard = true; // several cards may be picked in a row
export const title = (view) => (view.rules.exchange ? "Conquian, Mexican rules" : "Conquian");

const deck = (view) => (view.rules.exchange ? "spanish" : "french");
const key = (melds) => melds.join("/");

function spell(view, [rank, suit]) {
  if (deck(view) === "french") return rank + { C: "♣", D: "♦", H: "♥", S: "♠" }[suit];
  const name = { A: "as", J: "sota", Q: "caballo", K: "rey" }[rank] ?? rank;
  return `${name} de ${{ C: "bastos", D: "oros", H: "copas", S: "espadas" }[suit]}`;
}

export function draw(scene, choice) {
  const { view, names, play, choose } = scene, { picked = [], melds, card } = choice;
  const face = (one) => picture(deck(view), one, spell(view, one));
  const fans = (groups) => groups.map((group) => box("fan", group.map(face)));
  const offer = (move) => action(label(move, names), () => play(move));
  const moves = view.legal_moves;
  let prompt, actions, click;

  if (view.phase === "exchange") {
    prompt = `Click a card to give to ${names[others(view)[0]]}.`;
    click = (one) => play(moves.find((move) => move.card === one));
  } else if (melds) {
    const ways = (one) => moves.filter((move) => key(move.melds) === key(melds) && move.card === one);
    prompt = card ? `${spell(view, card)} fits another table.` : "Click a card to discard.";
    actions = card ? ways(card).map(offer) : [];
    actions.push(action("Back", () => choose({})));
    click = (one) => (ways(one).length === 1 ? play(ways(one)[0]) : choose({ melds, card: one }));
  } else if (moves.length) {
    const out = moves.find((move) => move.kind === "out");
    const lays = (move) => move.melds.length && key(move.melds) !== key(view.melds[view.seat]);
    const layouts = [...new Map(moves.filter(lays).map((move) => [key(move.melds), move])).values()]
      .filter((move) => move.kind !== "out" && picked.every((one) => move.melds.flat().includes(one)))
      .sort((a, b) => (a.kind === "pass") - (b.kind === "pass") || a.melds.flat().length - b.melds.flat().length)
      .map((move) => {
        const onclick = () => (move.kind === "pass" ? play(move) : choose({ melds: move.melds }));
        const words = move.kind === "pass" ? "Lay and pass" : "Take";
        return element("button", { className: "layout", onclick }, fans(move.melds), words);
      });
    const source = { drawn: "You turned", offered: "You are offered", forced: "You must use" }[view.phase];
    const hint = layouts.length > 1 ? " Click cards to narrow the layouts." : "";
    prompt = `${source} ${spell(view, view.upcard)}.${picked.length && !layouts.length ? " No layout has those cards." : hint}`;
    actions = [...(out ? [out] : []), ...moves.filter((move) => !lays(move))].map(offer);
    actions.push(box("layouts", layouts));
    click = (one) => choose({ picked: picked.includes(one) ? picked.filter((other) => other !== one) : [...picked, one] });
  }

  const table = melds ?? view.melds[view.seat], laid = table.flat();
  const hand = view.hand.filter((one) => !laid.includes(one)).map((one) => {
    const onclick = moves.length ? () => click(one) : null;
    return cardButton(`card-${one}`, face(one), { pressed: picked.includes(one) || one === card, onclick });
  });
  const cloth = [
    ...others(view).map((seat) =>
      box("seat", nameplate(scene, seat, `${view.hand_sizes[seat]} in hand`), backs(view.hand_sizes[seat]), fans(view.melds[seat]))),
    box("middle",
      pile(`Stock: ${view.stock_size}`, view.stock_size && box("card back")),
      pile("Upcard", view.upcard && !laid.includes(view.upcard) && face(view.upcard)),
      view.dead.length && pile("Dead", box("fan dead", view.dead.map(face)))),
    box("seat", nameplate(scene, view.seat, "you"), fans(table)),
    box("hand", hand),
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
  const melds = fresh?.map((meld) => meld.map((one) => spell(view, one)).join(" ")).join(" / ");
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
