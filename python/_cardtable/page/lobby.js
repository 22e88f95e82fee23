// The lobby: a new game, an invitation to take up, and this browser's own games.

import { call, complain, forget, link, ownSeats, remember } from "./calls.js";
import { $, box, element, fill, languageMenu, menu, picture, tick, tool } from "./parts.js";
import { language, list, say } from "./words.js";

const open = (token) => location.replace(`#seat=${token}`);

export async function lobby() {
  const invitation = link.get("join");
  const own = invitation && ownSeats().find((seat) => seat.invitation === invitation);
  if (own) return open(own.token);
  document.title = $("h1").textContent = say("page.title");
  fill("nav", invitation && element("a", { href: "./" }, say("page.games")), languageMenu());

  const player = element("input", { name: "player", maxLength: 24, required: true, autocomplete: "nickname" });
  player.value = localStorage.player ?? "";
  const samples = [picture("french", "KH", ""), picture("spanish", "QS", ""), picture("miles", "100", "")];
  const form = element(
    "form",
    { onsubmit: (event) => (event.preventDefault(), sitDown(new FormData(form), invitation).catch(complain)) },
    box("sample", samples),
    invitation && invited(await call("invitation")),
    element("label", {}, say("page.name"), player),
    !invitation && choices(await call("options")),
    element("button", { className: "action", id: "sit" }, say("page.sit")),
  );
  fill("#lobby", form, !invitation && ownGames());
  $("#lobby").hidden = false;
  player.focus();
}

const invited = ({ host, preset }) =>
  element("p", { id: "invited" }, say("page.invited", { host, game: say(`presets.${preset}`) }));

async function sitDown(fields, invitation) {
  const name = (localStorage.player = fields.get("player"));
  const game = { preset: fields.get("preset"), seating: fields.get("seating"), opponents: fields.getAll("opponent") };
  const { token } = await (invitation
    ? call("invitation", { name })
    : call("games", { ...game, name, hints: fields.has("hints") }));
  remember(token, { invitation });
  open(token);
}

function choices({ presets, opponents }) {
  const seatings = box(""), places = box(""), hints = tick(say("page.allow_hints"), "hints", false);
  const labelled = (group, values) => values.map((value) => [value, say(`${group}.${value}`)]);
  const chosen = (part) => [...part.querySelectorAll("select")].map((select) => select.value);
  const offerHints = () => (hints.hidden = !chosen(places).includes("friend"));

  function offerPlaces() {
    const [seating] = chosen(seatings), players = presets[chosen(rules)[0]][seating], before = chosen(places);
    places.replaceChildren(...Array.from({ length: players - 1 }, (_, index) => {
      const isPartner = seating.includes("+") && index + 1 === players / 2;
      const label = say(isPartner ? "page.partner_n" : "page.player_n", { n: index + 2 });
      return menu(label, "opponent", labelled("opponents", opponents), before[index] ?? "casual", offerHints);
    }));
    offerHints();
  }

  function offerSeatings() {
    const offered = labelled("seatings", Object.keys(presets[chosen(rules)[0]]));
    seatings.replaceChildren(menu(say("page.players"), "seating", offered, chosen(seatings)[0], offerPlaces));
    offerPlaces();
  }

  const usual = { es: "mexican", fr: "dujardin" }[language];
  const rules = menu(say("page.game"), "preset", labelled("presets", Object.keys(presets)), usual, offerSeatings);
  offerSeatings();
  return [rules, seatings, places, hints];
}

function ownGames() {
  const rows = ownSeats().filter((seat) => seat.preset).map(({ token, preset, rivals, when, again }) => {
    const date = new Date(when).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
    const details = [list(rivals), date, again && say("page.tried_again")];
    const about = element("small", {}, details.filter(Boolean).join(" · "));
    const row = box("own", element("a", { href: `#seat=${token}` }, say(`presets.${preset}`), about));
    row.append(tool(say("page.forget"), () => (forget(token), row.remove())));
    return row;
  });
  return rows.length && element("section", { id: "own" }, element("h2", {}, say("page.own_games")), rows);
}
