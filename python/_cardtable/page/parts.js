// What the screens are built from.

import { LANGUAGES, language, say } from "./words.js";

export const $ = (selector) => document.querySelector(selector);

// Strings among the children become text nodes, never markup, so a player's name stays text.
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat(Infinity).filter(Boolean));
  return made;
}

export const fill = (selector, ...children) => $(selector).replaceChildren(...children.flat(Infinity).filter(Boolean));

export const box = (className, ...children) => element("div", { className }, ...children);

export const action = (label, onclick, id = "") => element("button", { className: "action", onclick, id }, label);

export const tool = (label, onclick, id = "") =>
  element("button", { className: "tool", type: "button", onclick, id }, label);

export const bullets = (lines) => element("ul", {}, lines.map((line) => element("li", {}, line)));

// `options` are pairs of a value and its label.
export function menu(label, name, options, value, onchange) {
  const select = element("select", { name, onchange }, options.map(([one, text]) => new Option(text, one)));
  if (options.some(([one]) => one === value)) select.value = value;
  return element("label", {}, label, select);
}

export const tick = (label, name, checked, onchange) =>
  element("label", { className: "tick" }, element("input", { type: "checkbox", name, checked, onchange }), label);

export const languageMenu = () =>
  menu(say("page.language"), "language", Object.entries(LANGUAGES), language, ({ target }) => {
    localStorage.language = target.value;
    location.reload();
  });

export function showDialog(title, ...children) {
  fill("dialog", element("h2", {}, title), children, action(say("page.close"), () => $("dialog").close(), "close"));
  $("dialog").open || $("dialog").showModal();
  $("dialog").scrollTop = 0;
}

export const picture = (deck, card, alt) =>
  element("img", { className: "card", src: `cards/${deck}/${card}.svg`, alt });

export const backs = (count) => box("fan backs", Array.from({ length: count }, () => box("card back")));

export const pile = (label, card) => box("pile", card || box("card gap"), label);

export const stock = ({ stock_size: count }) => pile(say("page.stock", { count }), count && box("card back"));

// Its `id` lets the keyboard's focus find it again after the table is redrawn.
export function cardButton(id, face, { pressed, advised, dimmed }, onclick) {
  const className = ["pick", advised && "advised", dimmed && "dimmed"].filter(Boolean).join(" ");
  return element("button", { id, className, ariaPressed: String(!!pressed), disabled: !onclick, onclick }, face);
}

export function nameplate({ view, names }, seat, note = "") {
  const look = seat === view.to_move ? "name moving" : "name";
  return box(look, element("bdi", {}, names[seat]), element("small", {}, note));
}

// The other seats, in the order of play.
export function others({ seat, hand_sizes: { length } }) {
  return Array.from({ length: length - 1 }, (_, step) => (seat + 1 + step) % length);
}
