// The rules in force, the score sheet and the settings.

import { $, bullets, element, languageMenu, menu, showDialog, tick, tool } from "./parts.js";
import { number, say } from "./words.js";

export function showRules({ kind, rules, preset }) {
  const values = { ...rules, out_size: rules.hand_size + 1 };
  const lines = kind.rulesInForce(rules).filter(Boolean).map((key) => say(`rules.${key}`, values));
  showDialog(say(`presets.${preset}`), bullets(lines));
}

function grid(heads, rows) {
  const row = ([label, ...cells], cell) => element("tr", {}, element("th", {}, label), cells.map(cell));
  const heading = (text) => element("th", {}, text), figure = (value) => element("td", {}, number(value));
  return element("table", {}, row(heads, heading), rows.map((cells) => row(cells, figure)));
}

// Partners have the same figures, and so share a column.
export function showSheet({ game, view, rules, sheet, called, seating, pot, team }) {
  const sides = (view.cars ?? called).length;
  const heads = called.slice(0, sides).map((_, player) => team(seating.indexOf(player) % sides));
  const deals = sheet.map((row, deal) => [say("sheet.deal", { n: deal + 1 }), ...row.slice(0, sides)]);
  const totals = heads.map((_, player) => sheet.reduce((sum, row) => sum + row[player], 0));
  const unit = game === "cooncan" ? "money" : rules.scoring ? "points" : "wins";
  const lines = rules.scoring && Object.keys(view.scores[0]).filter((line) => view.scores.some((score) => score[line]));
  showDialog(
    say("page.sheet"),
    element("p", {}, say(`sheet.${unit}`, { pot })),
    grid(["", ...heads], [...deals, [say("sheet.total"), ...totals]]),
    lines?.length && grid(
      [say("sheet.this_hand"), ...view.scores.map((_, side) => team(side))],
      lines.map((line) => [say(`sheet.${line}`), ...view.scores.map((score) => score[line])]),
    ),
  );
}

export function showSettings(scene) {
  const { game, kind, players, called, you, hints, send, redraw } = scene;
  const guests = players.flatMap(({ bot }, player) => (player && !bot && you === 0 ? [player] : []));
  const keep = (name, value) => ((localStorage[name] = value), redraw());
  const chooseDeck = ({ target }) => keep("deck", target.value);
  const chooseOnlyMove = ({ target }) => keep("onlyMove", target.checked || "");
  const allowHints = ({ target }) => send("hints", { hints: target.checked });
  const decks = ["french", "spanish"].map((deck) => [deck, say(`page.${deck}`)]);
  const inviteAgain = (player) => () => ($("dialog").close(), send(`players/${player}/invitation`, {}));
  showDialog(
    say("page.settings"),
    languageMenu(),
    game === "cooncan" && menu(say("page.deck"), "deck", decks, kind.deck(scene), chooseDeck),
    tick(say("page.only_move"), "only_move", !!localStorage.onlyMove, chooseOnlyMove),
    guests.length && tick(say("page.allow_hints"), "hints", hints, allowHints),
    guests.map((player) =>
      element("p", {}, tool(say("page.invite_again", { name: called[player] }), inviteAgain(player)))),
  );
}
