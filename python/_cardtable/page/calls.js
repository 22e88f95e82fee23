// Calls to the server, and what this browser remembers.

import { say } from "./words.js";

export const link = new URLSearchParams(location.hash.slice(1));

// A refusal is thrown with its `code`. So is a server that cannot be reached.
export async function call(path, body) {
  const headers = {
    "Content-Type": "application/json",
    "Seat-Token": encodeURIComponent(link.get("seat")),
    Invitation: encodeURIComponent(link.get("join")),
  };
  const request = { headers, method: body ? "POST" : "GET", body: JSON.stringify(body) };
  const response = await fetch(`api/${path}`, request).catch(() => null);
  const isJson = response?.headers.get("Content-Type") === "application/json" && response.status !== 204;
  const answer = await (isJson ? response.json() : response?.text())?.catch(() => null);
  if (response?.ok && answer !== null) return answer;
  throw Object.assign(new Error(answer?.message), { code: answer?.code ?? "offline" });
}

export function complain(error) {
  if (error && !error.code) throw error;
  const line = document.querySelector("#trouble");
  line.dataset.code = error?.code ?? "";
  line.textContent = error ? say(`refused.${error.code}`) : "";
}

// The seats that were opened here, newest first. Each has its `token`, and a guest's has the `invitation` too.
export const ownSeats = () => JSON.parse(localStorage.seats ?? "[]");

export function forget(token) {
  localStorage.seats = JSON.stringify(ownSeats().filter((seat) => seat.token !== token));
}

export function remember(token, details) {
  const known = ownSeats().find((seat) => seat.token === token);
  forget(token);
  localStorage.seats = JSON.stringify([{ ...known, ...details, token, when: Date.now() }, ...ownSeats()]);
}
