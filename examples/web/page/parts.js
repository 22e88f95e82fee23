// What both games' tables are built from.

// Strings among the children become text nodes, never markup, so a player's name stays text.
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter(Boolean));
  return made;
}

export const box = (className, ...children) => element("div", { className }, ...children);

export const action = (label, onclick) => element("button", { className: "action", onclick }, label);

export const picture = (deck, card, alt) =>
  element("img", { className: "card", src: `cards/${deck}/${card}.svg`, alt });

export const backs = (count) => box("fan backs", Array.from({ length: count }, () => box("card back")));

export const pile = (label, card) => box("pile", card || box("card gap"), label);

export const stock = (view) => pile(`Stock: ${view.stock_size}`, view.stock_size && box("card back"));

// Its `id` lets the keyboard's focus find it again after the table is redrawn.
export function cardButton(id, face, pressed, onclick) {
  return element("button", { id, className: "pick", ariaPressed: String(!!pressed), disabled: !onclick, onclick }, face);
}

export function nameplate({ view, names }, seat, note = "") {
  const look = seat === view.to_move ? "name moving" : "name";
  return box(look, element("bdi", {}, names[seat]), element("small", {}, note));
}

// The other seats, in the order of play.
export function others({ seat, hand_sizes: { length } }) {
  return Array.from({ length: length - 1 }, (_, step) => (seat + 1 + step) % length);
}
