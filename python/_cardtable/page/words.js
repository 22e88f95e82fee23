// Every word on the page comes from a language's file, by a key such as "refused.past_goal".

export const LANGUAGES = { en: "English", es: "Español", fr: "Français" };

const asked = [localStorage.language, ...navigator.languages].map((tag) => tag?.slice(0, 2));
export const language = asked.find((tag) => Object.hasOwn(LANGUAGES, tag)) ?? "en";

let words;

export async function loadWords() {
  document.documentElement.lang = language;
  words = await (await fetch(`${language}.json`)).json();
}

const entry = (key) => key.split(".").reduce((part, name) => part?.[name], words);

export const knows = (key) => entry(key) !== undefined;

export const number = (value, options) => value.toLocaleString(language, options);
export const percent = (share) => number(share, { style: "percent" });
export const list = (items) => new Intl.ListFormat(language).format(items);

export function say(key, values = {}) {
  const shown = (value) => (typeof value === "number" ? number(value) : value);
  return entry(key).replace(/{(\w+)}/g, (_, name) => shown(values[name]));
}

// A `Fact`, from its code and values. One with a value that is null or empty may have words of its own.
export function reason({ game, spell, names, team }, { code, values }) {
  const shown = (name, value) => {
    if (value === null) return "";
    if (Array.isArray(value)) return list(value.map(spell));
    if (typeof value === "string") return spell(value);
    if (name === "points" || (code === "lead" && name === "miles")) {
      return number(value, { signDisplay: "exceptZero", maximumFractionDigits: 0 });
    }
    return { seat: () => names[value], side: () => team(value), chance: () => percent(value) }[name]?.() ?? value;
  };
  const key = `facts.${game}.${code}`;
  const lacks = Object.values(values).some((value) => value === null || value.length === 0);
  const named = Object.entries(values).map(([name, value]) => [name, shown(name, value)]);
  return say(lacks && knows(`${key}_none`) ? `${key}_none` : key, Object.fromEntries(named));
}
