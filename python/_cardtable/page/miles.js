// The table of Mille Bornes and Thousand Miler. A move is a card, and then what to do with it.

import { action, box, cardButton, element, others, picture, pile, stock } from "./parts.js";
import { language, list, number, say } from "./words.js";

const KINDS = {
  remedy: ["gas", "spare_tire", "repairs", "end_of_limit", "roll"],
  safety: ["extra_tank", "puncture_proof", "driving_ace", "right_of_way"],
};

export const rulesInForce = (rules) => [
  rules.exact ? "exact" : "at_least",
  "turn",
  rules.draw_discard && "draw_discard",
  rules.roll_after_remedy ? "hazards_then_roll" : "hazards",
  "limit",
  rules.max_two_hundreds !== null && "cap",
  rules.auto_safeties ? "automatic_safeties" : "safeties",
  rules.safety_miles && "safety_miles",
  rules.extension && "extension",
  rules.reshuffle ? "reshuffle" : rules.nearest_wins ? "nearest_wins" : "play_out",
  rules.scoring && "scoring",
  rules.players > 3 && !rules.singly && "pairs",
];

export const spell = (_, card) => (Number(card) ? say("cards.miles", { miles: card }) : say(`cards.${card}`));

// The pictures are printed in English, so any other language is laid over their words.
function face(card) {
  const kind = Number(card) ? "mileage" : (Object.keys(KINDS).find((one) => KINDS[one].includes(card)) ?? "hazard");
  const words = Number(card) ? say("cards.miles", { miles: "" }) : spell(null, card);
  const caption = language !== "en" && element("span", { className: kind, ariaHidden: "true" }, words);
  return box("face", picture("miles", card, spell(null, card)), caption);
}

function carRow(scene, side) {
  const { view, names, hands } = scene, car = view.cars[side], sides = view.cars.length;
  const seats = [view.seat, ...others(view)].filter((seat) => seat % sides === side);
  const plates = seats.map((seat) => element("bdi", { className: seat === view.to_move ? "moving" : "" }, names[seat]));
  const chip = (className, text) => element("span", { className: `chip ${className}` }, text);
  const road = box("road", element("span", { className: "car" }));
  road.style.setProperty("--done", Math.min(car.miles / view.goal, 1));
  const held = seats.filter((seat) => seat !== view.seat).map((seat) => hands?.[seat] ?? view.taken[seat]).flat();
  return box(
    `side side-${side}`,
    box("team", plates, element("b", {}, `${number(car.miles)} / ${number(view.goal)}`)),
    road,
    box(
      "chips",
      chip(car.status === "rolling" ? "remedy" : "hazard", say(`statuses.${car.status}`)),
      car.limited && chip("hazard", spell(null, "speed_limit")),
      car.safeties.map((safety) => chip("safety", `★ ${spell(null, safety)}`)),
      car.two_hundreds && chip("", `${car.two_hundreds} × 200`),
      !hands && held.length && chip("", say("page.took", { cards: list(held.map(scene.spell)) })),
    ),
    hands && held.length && box("shown", held.map(face)),
  );
}

export function draw(scene, { place }) {
  const { view, rules, barred, play, choose, advised } = scene, moves = scene.frozen ? [] : view.legal_moves;
  const own = view.seat % view.cars.length, card = view.hand[place], top = view.discards.at(-1);
  const isTurn = view.phase === "play" && view.legal_moves.length;
  const hand = view.hand.map((one, index) => {
    const isPlayable = view.legal_moves.some((move) => move.kind === "play" && move.card === one);
    const dimmed = isTurn && moves.length && !isPlayable;
    const look = { pressed: index === place, dimmed, advised: index === view.hand.indexOf(advised?.card) };
    return cardButton(`card-${index}`, face(one), look, isTurn && moves.length ? () => choose({ place: index }) : null);
  });
  const rivals = [...new Set(others(view).map((seat) => seat % view.cars.length))].filter((side) => side !== own);
  const cloth = [
    box(
      "race",
      box("cars", [...rivals, own].map((side) => carRow(scene, side))),
      box("middle", stock(view), pile(say("page.discards"), top && face(top))),
    ),
    box("hand", hand),
  ];
  const offered = moves.filter((move) => !isTurn || move.card === card);
  const refusals = barred.filter((one) => one.card === card).map(({ code, side }) =>
    say(`refused.${code}`, { ...rules, side: side !== null && scene.team(side) }));
  const prompt = {
    play: () => {
      if (card) return offered.length > 1 ? `${scene.spell(card)}.` : refusals.join(" ");
      return `${view.drawn ? say("prompts.drew", { card: scene.spell(view.drawn) }) : ""} ${say("prompts.play")}`;
    },
    respond: () => say(moves.length > 1 ? "prompts.coup" : "prompts.no_coup"),
    extend: () => say("prompts.extend"),
    draw: () => say("prompts.draw"),
  }[view.phase]?.();
  const label = (move) => say(`moves.milesolver.${move.target === null ? move.kind : "attack"}`, named(scene, move));
  return { cloth, prompt, actions: offered.map((move) => action(label(move), () => play(move))) };
}

function named({ view, spell, team }, { card, target }) {
  const meant = card ?? view.discards.at(-1);
  return { card: meant && spell(meant), side: target !== null && team(target) };
}

export const describe = (scene, move) =>
  say(`advice.milesolver.${move.target === null ? move.kind : "attack"}`, named(scene, move));

export function ending({ view: { winner, cars, goal }, team }) {
  if (winner === null) return say("endings.nobody");
  return say(cars[winner].miles >= goal ? "endings.trip" : "endings.nearest", { side: team(winner) });
}

export function tell(scene, { kind, seat, cards, move }) {
  if (kind === "end") return ending(scene);
  if (["deal", "draw"].includes(kind) || ["pass", "finish", "draw", "take"].includes(move?.kind)) return null;
  const what = move?.target != null ? "attack" : (move?.kind ?? kind), card = cards.length && scene.spell(cards[0]);
  const side = what === "attack" && scene.team(move.target);
  return say(`log.milesolver.${what}`, { name: scene.names[seat], card, side });
}
