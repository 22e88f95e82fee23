// Hints, and the review of a finished deal. Both are shown beside the table, and on it.

import { call, complain, remember } from "./calls.js";
import { $, action, box, bullets, element, fill, tool } from "./parts.js";
import { percent, reason, say } from "./words.js";

const FAULTS = ["doubtful", "bad", "blunder"];
const WIDTH = 300, HEIGHT = 120;

const why = (scene, { reasons }) => bullets(reasons.map((fact) => reason(scene, fact)));

// The panel is emptied when the game moves on from this moment.
function showPanel({ moment }, title, ...children) {
  $("#coach").dataset.moment = JSON.stringify(moment);
  fill("#coach", element("h2", {}, say(title)), children);
  return $("#coach h2");
}

export async function hint(scene) {
  const heading = showPanel(scene, "page.hint", say("coach.thinking"));
  const advice = await call("hint").catch((error) => (fill("#coach"), Promise.reject(error)));
  if (!heading.isConnected) return;
  const chances = scene.view.series ? "coach.chances_of_game" : "coach.chances";
  showPanel(scene, "page.hint", advice.map((one) => box(
    "advice",
    tool(scene.kind.describe(scene, one.move), () => scene.play(one.move)),
    element("b", {}, say(chances, { win: percent(one.win), lose: percent(one.lose) })),
    why(scene, one),
  )));
  scene.draw({ ...scene, advised: advice[0].move });
  $("#coach").scrollIntoView({ block: "nearest" });
}

export async function review(scene) {
  const bar = element("progress", { ariaLabel: say("coach.judging") });
  showPanel(scene, "page.review", element("p", {}, say("coach.judging")), bar);
  bar.scrollIntoView({ block: "nearest" });
  while (bar.isConnected) {
    const { progress, decisions } = await call("review").catch((error) => (fill("#coach"), Promise.reject(error)));
    if (decisions && bar.isConnected) return showReview(scene, decisions);
    bar.value = progress;
    await new Promise((go) => setTimeout(go, 250));
  }
}

function showReview(scene, decisions) {
  const faults = decisions.filter(({ grade }) => FAULTS.includes(grade)), detail = box("detail");
  const label = ({ number, grade }) => say("coach.move_n", { n: number, grade: say(`grades.${grade}`) });
  const open = (decision) => showDecision(scene, decision, label(decision), detail).catch(complain);
  showPanel(
    scene,
    "page.review",
    decisions.length && graph(decisions, label, open),
    element("p", {}, say(faults.length ? "coach.faults" : "coach.no_faults", { choices: decisions.length })),
    box("faults", faults.map((fault) =>
      Object.assign(tool(label(fault), () => open(fault)), { className: `tool ${fault.grade}` }))),
    detail,
    tool(say("coach.download"), () => download(scene).catch(complain), "download"),
  );
  $("#coach").scrollIntoView({ block: "nearest" });
}

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// The chance to win after each choice. Any point can be clicked, and the faults are large.
function graph(decisions, label, open) {
  const y = (win) => HEIGHT * (1 - win);
  const points = decisions.map(({ win }, index) => [(WIDTH * (index + 0.5)) / decisions.length, y(win)]);
  const levels = [0, 0.5, 1].flatMap((win) => [
    shape("line", { x1: 0, x2: WIDTH, y1: y(win), y2: y(win) }),
    shape("text", { x: -4, y: y(win) + 4 }, percent(win)),
  ]);
  const marks = decisions.map((decision, index) => {
    const [cx, cy] = points[index], r = FAULTS.includes(decision.grade) ? 7 : 3;
    const mark = shape("circle", { cx, cy, r, class: decision.grade }, shape("title", {}, label(decision)));
    return Object.assign(mark, { onclick: () => open(decision) });
  });
  const frame = { viewBox: `-40 -10 ${WIDTH + 48} ${HEIGHT + 20}`, role: "img", "aria-label": say("coach.graph") };
  const drawn = shape("svg", frame, ...levels, shape("polyline", { points: points.join(" ") }), ...marks);
  return element("figure", {}, element("figcaption", {}, say("coach.graph")), drawn);
}

async function showDecision(scene, { number }, title, detail) {
  const { made, best, ...seen } = await call(`review/${number}`);
  const then = { ...scene, ...seen, hands: null, frozen: true, advised: best.move };
  const isBest = made.move.text === best.move.text, told = ({ move }) => ({ move: scene.kind.describe(then, move) });
  const tryAgain = async () => {
    const { token } = await call(`review/${number}/game`, {});
    remember(token, { again: true });
    location.hash = `seat=${token}`;
  };
  detail.replaceChildren(
    element("h3", {}, title),
    box("advice", element("b", {}, say("coach.played", told(made))), why(then, made)),
    isBest ? "" : box("advice", element("b", {}, say("coach.better", told(best))), why(then, best)),
  );
  scene.draw({
    ...then,
    prompt: `${title}. ${say(isBest ? "coach.played" : "coach.better", told(best))}`,
    actions: [
      action(say("coach.try_again"), () => tryAgain().catch(complain), "again"),
      tool(say("page.back"), () => scene.draw(scene)),
    ],
  });
  $("#table").scrollIntoView({ block: "nearest" });
}

async function download({ game, deal }) {
  const href = URL.createObjectURL(new Blob([await call("record")], { type: "text/plain" }));
  element("a", { href, download: `${game}-${deal + 1}.txt` }).click();
}
