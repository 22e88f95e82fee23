// The loop that keeps a table up to date. No rule is known here: every choice on offer is a legal move of the view.

import { call, complain, link, remember } from "./calls.js";
import { hint, review } from "./coach.js";
import * as cooncan from "./conquian.js";
import { showRules, showSettings, showSheet } from "./dialogs.js";
import * as milesolver from "./miles.js";
import { $, action, element, fill, tool } from "./parts.js";
import { list, say } from "./words.js";

let shown = null, timer, asked = 0, address;

export async function watch() {
  ({ address } = await call("options"));
  await refresh();
}

async function refresh() {
  const request = ++asked;
  clearTimeout(timer);
  try {
    const table = await call("table");
    if (request !== asked) return; // a later request has overtaken this one
    if ($("#trouble").dataset.code === "offline") complain(null);
    if (JSON.stringify(table) !== JSON.stringify(shown)) show(table);
  } catch (error) {
    complain(error);
    if (error.code === "no_seat") {
      $("main").hidden = true;
      return fill("nav", element("a", { href: "./" }, say("page.games")));
    }
  }
  const waits = shown && !shown.view.is_over && !shown.view.legal_moves.length;
  if (request === asked) timer = setTimeout(refresh, waits ? 200 : 1000);
}

// Asks for a change, and then shows the table as it is.
async function send(path, body) {
  for (const button of $("#table").querySelectorAll("button")) button.disabled = true;
  await call(path, body).then(() => complain(null), complain);
  shown = null;
  await refresh();
}

// A scene is the table that was sent, with its names and with what can be done at it.
function sceneOf(table) {
  const { view, players, seating } = table, kind = { cooncan, milesolver }[table.game];
  const called = players.map(({ name, bot, seated }, player) =>
    bot || !seated ? `${say(`names.${bot ?? "friend"}`)}${players.length > 2 ? ` ${player}` : ""}` : name);
  const names = seating.map((player) => called[player]), moment = { deal: table.deal, turn: view.history.length };
  return {
    ...table, kind, called, names, moment, send, draw,
    spell: (card) => kind.spell(table, card),
    team: (side) => list(names.filter((_, seat) => seat % (view.cars ?? names).length === side)),
    play: (move) => send("moves", { ...moment, move: move.text }),
    redraw: () => ((shown = null), refresh()),
  };
}

// `choice` is the part of a move that the player has picked so far.
function draw(scene, choice = {}) {
  const { view, kind, names } = scene, focused = document.activeElement;
  const { cloth, prompt, actions = [] } = kind.draw({ ...scene, choose: (next) => draw(scene, next) }, choice);
  const waiting = view.is_over ? ending(scene) : say("page.waiting", { name: names[view.to_move] });
  fill("#cloth", cloth);
  $("#prompt").textContent = scene.prompt ?? (view.legal_moves.length ? prompt : waiting);
  fill("#actions", scene.actions ?? (view.is_over ? afterDeal(scene) : [actions, hintButton(scene)]));
  if (!sessionStorage.keyboard || $("dialog").open || (focused.isConnected && focused !== document.body)) return;
  const again = kind.staysOnCard && focused.id && document.getElementById(focused.id);
  (again || $("#actions .action") || $(".pick:enabled"))?.focus({ preventScroll: true });
}

const hintButton = (scene) =>
  scene.hints && scene.view.legal_moves.length > 1 && tool(say("page.hint"), () => hint(scene).catch(complain), "hint");

const ending = (scene) =>
  scene.kind.ending(scene) +
  (scene.champion === null ? "" : ` ${say("page.champion", { side: scene.team(scene.champion) })}`);

function afterDeal(scene) {
  const { players, you, called, champion, moment } = scene;
  const late = called.filter((_, player) => !players[player].bot && !players[player].ready);
  return [
    players[you].ready
      ? element("span", {}, say("page.waiting", { name: list(late) }))
      : action(say(champion === null ? "page.next_deal" : "page.new_game"), () => send("deals", moment), "next"),
    tool(say("page.review"), () => review(scene).catch(complain), "review"),
    tool(say("page.sheet"), () => showSheet(scene)),
  ];
}

function show(table) {
  const scene = sceneOf((shown = table)), { view, players, you, called } = scene;
  const title = say(`presets.${table.preset}`);
  remember(link.get("seat"), { preset: table.preset, rivals: called.filter((_, player) => player !== you) });
  $("main").hidden = false;
  $("h1").textContent = title;
  document.title = view.legal_moves.length ? `● ${say("page.your_turn")} · ${title}` : title;
  fill(
    "nav",
    tool(say("page.rules"), () => showRules(scene), "rules"),
    tool(say("page.sheet"), () => showSheet(scene), "sheet"),
    tool(say("page.settings"), () => showSettings(scene), "settings"),
    element("a", { href: "./" }, say("page.games")),
  );
  fill("#invitations", players.map(({ invitation }, player) => invitation && invite(invitation, called[player])));
  if ($("#coach").dataset.moment !== JSON.stringify(scene.moment)) fill("#coach");
  draw(scene);
  writeLog(scene);
  if (view.is_over && !$("#coach").firstChild) $("#actions").scrollIntoView({ block: "nearest" });

  // Among people, the speed of a pass would tell that its player lacks the safety.
  const isWatched = view.phase === "respond" && players.filter(({ bot }) => !bot).length > 1;
  if (view.legal_moves.length === 1 && localStorage.onlyMove && !isWatched && !$("#trouble").dataset.code) {
    scene.play(view.legal_moves[0]);
  }
}

// Only lines that are new or changed are written, so that a screen reader tells just those.
function writeLog(scene) {
  const log = $("#log"), lines = scene.view.events.map((event, index) => scene.kind.tell(scene, event, index));
  const told = lines.filter(Boolean);
  while (log.children.length > told.length) log.lastChild.remove();
  told.forEach((line, index) => {
    const row = log.children[index] ?? log.appendChild(element("p"));
    if (row.textContent !== line) row.textContent = line;
  });
  log.scrollTop = log.scrollHeight;
}

function invite(invitation, name) {
  const isLocal = ["127.0.0.1", "localhost"].includes(location.hostname);
  const value = new URL(`#join=${invitation}`, (isLocal && address) || location).href;
  const field = element("input", { readOnly: true, value, onfocus: () => field.select() });
  const limit = isLocal && !address && element("small", {}, say("page.only_here"));
  return element("label", {}, say("page.send_link", { name }), field, limit);
}
