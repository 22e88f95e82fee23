// The lobby, and the loop that keeps a seat's table up to date. No rule is known here: every choice on offer is one of
// the view's legal moves. A link's secret is in its fragment, which a browser never sends to a server or a log.

import * as cooncan from "./conquian.js";
import * as milesolver from "./miles.js";
import { element } from "./parts.js";

const $ = (selector) => document.querySelector(selector);
const link = new URLSearchParams(location.hash.slice(1));
const OFFLINE = "The server cannot be reached.";

async function call(path, body) {
  const headers = { "Content-Type": "application/json", "Seat-Token": encodeURIComponent(link.get("seat")) };
  const request = { headers, cache: "no-store", method: body ? "POST" : "GET", body: JSON.stringify(body) };
  const response = await fetch(`api/${path}`, request).catch(() => null);
  if (!response || response.status >= 500) throw new Error(OFFLINE);
  const answer = response.status === 204 ? null : await response.json();
  if (!response.ok) throw Object.assign(new Error(`Refused: ${answer.message}.`), { code: answer.code });
  return answer;
}

const complain = (error) => ($("#trouble").textContent = error?.message ?? "");

async function lobby() {
  const form = $("#lobby"), { game, rules, player } = form.elements, invitation = link.get("join");
  const options = await call("options");
  game.onchange = () => {
    rules.replaceChildren(...Object.keys(options.players[game.value]).map((name) => new Option(name)));
    rules.onchange();
  };
  rules.onchange = () => {
    const players = options.players[game.value][rules.value];
    const seats = Array.from({ length: players - 1 }, (_, index) => {
      const partner = game.value === "milesolver" && players > 3 && index + 1 === players / 2;
      const select = element("select", { name: "opponent" }, options.opponents.map((kind) => new Option(kind)));
      select.value = "greedy";
      return element("label", {}, `Player ${index + 2}${partner ? ", your partner" : ""}`, select);
    });
    $("#opponents").replaceChildren(...seats);
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    const name = player.value, opponents = new FormData(form).getAll("opponent");
    const seated = invitation
      ? call("seats", { invitation, name })
      : call("games", { game: game.value, rules: rules.value, name, opponents });
    seated.then(({ token }) => location.replace(`#seat=${token}`), complain);
  };
  game.onchange();
  $("#choices").hidden = Boolean(invitation);
  form.hidden = false;
  player.focus();
}

let shown = null, timer, asked = 0;

async function refresh() {
  const request = ++asked;
  clearTimeout(timer);
  try {
    const table = await call("table");
    if (request !== asked) return; // a later request has overtaken this one
    if ($("#trouble").textContent === OFFLINE) complain(null);
    if (JSON.stringify(table) !== JSON.stringify(shown)) show(table);
    if (table.view.is_over) return;
  } catch (error) {
    complain(error);
    if (error.code) return;
  }
  if (request === asked) timer = setTimeout(refresh, shown?.view.legal_moves.length ? 1000 : 200);
}

function show(table) {
  const { view, seats } = (shown = table), game = { cooncan, milesolver }[table.game];
  const names = seats.map(({ name }) => name);
  const scene = { ...table, names, play, choose };

  // `choice` is the part of a move that the player has picked so far.
  function choose(choice) {
    const focused = document.activeElement, { cloth, prompt, actions = [] } = game.draw(scene, choice);
    const waiting = view.is_over ? game.ending(scene) : `Waiting for ${names[view.to_move]}…`;
    $("#cloth").replaceChildren(...cloth);
    $("#prompt").textContent = view.legal_moves.length ? prompt : waiting;
    $("#actions").replaceChildren(...actions);
    if (focused.isConnected && focused !== document.body) return;
    const again = game.staysOnCard && focused.id && document.getElementById(focused.id);
    (again || $("#actions button") || $(".pick:enabled"))?.focus({ preventScroll: true });
  }

  async function play(move) {
    for (const button of $("#table").querySelectorAll("button")) button.disabled = true;
    await call("moves", { move: move.text, turn: view.history.length }).then(() => complain(null), complain);
    shown = null;
    refresh();
  }

  $("main").hidden = false;
  document.title = $("h1").textContent = game.title(view);
  $("#invitations").replaceChildren(...seats.filter((seat) => seat.invitation).map(invite));
  choose({});

  // A seat's events only grow, so only the new ones are added. A guest's name may change, as they sit down.
  const log = $("#log"), lines = view.events.map((event, index) => game.tell(scene, event, index)).filter(Boolean);
  lines.forEach((line, index) => {
    const row = log.children[index] ?? log.appendChild(element("p"));
    if (row.textContent !== line) row.textContent = line;
  });
  log.scrollTop = log.scrollHeight;
}

function invite({ name, invitation }) {
  const field = element("input", { readOnly: true, value: new URL(`#join=${invitation}`, location).href });
  field.onfocus = () => field.select();
  return element("label", {}, `Send this link to ${name}`, field);
}

addEventListener("hashchange", () => location.reload());
if (link.has("seat")) refresh();
else lobby().catch(complain);
