// The table of Mille Bornes and Thousand Miler. A move is a card, and then what to do with it.

import { action, backs, box, cardButton, element, nameplate, others, picture, pile, stock } from "./parts.js";

export const title = (view) => (view.rules.scoring ? "Mille Bornes" : "Thousand Miler");

const spell = (card) => (Number(card) ? `${card} miles` : card.replaceAll("_", " "));
const face = (card) => picture("miles", card, spell(card));
const team = ({ view, names }, side) => names.filter((_, seat) => seat % view.cars.length === side).join(" & ");

export function draw(scene, { place }) {
  const { view, cars, play, choose } = scene, moves = view.legal_moves, playing = view.phase === "play" && moves.length;
  const own = view.seat % cars.length, card = view.hand[place];

  function side(number) {
    const seats = [...others(view), view.seat].filter((seat) => seat % cars.length === number);
    const plates = seats.map((seat) =>
      seat === view.seat
        ? nameplate(scene, seat, "you")
        : box("seat", nameplate(scene, seat, number === own ? "partner" : ""), backs(view.hand_sizes[seat])));
    const alt = new DOMParser().parseFromString(cars[number], "image/svg+xml").querySelector("title").textContent;
    const src = `data:image/svg+xml,${encodeURIComponent(cars[number])}`;
    return box("side", box("team", plates), element("img", { className: "road", src, alt }));
  }

  const hand = view.hand.map((one, index) => {
    const onclick = playing ? () => choose({ place: index }) : null;
    const button = cardButton(`card-${index}`, face(one), index === place, onclick);
    button.classList.toggle("playable", moves.some((move) => move.kind !== "discard" && move.card === one));
    return button;
  });
  const top = view.discards.at(-1);
  const cloth = [
    ...cars.map((_, number) => number).filter((number) => number !== own).map(side),
    box("middle", stock(view), pile("Discards", top && face(top))),
    side(own),
    box("hand", hand),
  ];
  const prompt = {
    play: `${view.drawn ? `You drew ${spell(view.drawn)}. ` : ""}Click a card. Those that can be played are outlined.`,
    respond: moves.length > 1 ? "You can answer with a coup fourré." : "You are attacked, and have no coup fourré.",
    extend: "You have arrived. Finish here, or race on to 1,000?",
  }[view.phase];
  const offered = moves.filter((move) => !playing || move.card === card);
  return { cloth, prompt, actions: offered.map((move) => action(label(scene, move), () => play(move))) };
}

function label(scene, { kind, target }) {
  if (target !== null) return `Play on ${team(scene, target)}`;
  return { coup_fourre: "Coup fourré!", pass: "Go on" }[kind] ?? kind[0].toUpperCase() + kind.slice(1);
}

export function ending(scene) {
  const { winner, rules, scores } = scene.view;
  const points = scores.map(({ total }, side) => `${team(scene, side)} ${total.toLocaleString("en")}`).join(", ");
  const result = winner === null ? "Nobody completed the trip." : `${team(scene, winner)} completed the trip.`;
  return rules.scoring ? `${result} Points: ${points}.` : result;
}

export function tell(scene, { kind, seat, cards, move }) {
  const name = scene.names[seat], card = cards.length && spell(cards[0]);
  return {
    safety: `${name} drew ${card} and laid it.`,
    play: `${name} played ${card}${move?.target == null ? "" : ` on ${team(scene, move.target)}`}.`,
    discard: `${name} discarded ${card}.`,
    coup_fourre: `Coup fourré! ${name} answered with ${card}.`,
    extend: `${name} extended the trip.`,
    reshuffle: "The discards were shuffled into a new stock.",
    end: ending(scene),
  }[move?.kind ?? kind];
}
