// Whatever was tapped and not entered stays listed, by name, until it is put right or dismissed, or its game has gone.

import { screen } from "./live.js";
import { recall, remember } from "./net.js";
import { announce, placeMessages } from "./notice.js";

const box = document.getElementById("not-entered");
const gameNow = () => screen.dataset.step.split(".", 2).join();
const listed = () => recall("not-entered")?.names ?? [];

export function listNotEntered(names, { message, check_cards }, far) {
  remember("not-entered", { names: [...listed(), ...names], message, fixable: check_cards, far, game: gameNow() });
  paint();
  announce(box.querySelector("p").textContent);
}

/** A key that is tried again is one wish, unless it is a rank or some points, which may really come twice. */
export function withoutRetries(taps) {
  return taps.filter(({ label, once, body }) => !once || body?.action.type === "peg" || !listed().includes(label));
}

/** The same player's next tap stands for one that is listed, and a correction for them all. */
export function answeredBy({ label, far, body }) {
  if (body.action.type === "amend") keepOnly([]);
  else if (listed().includes(label)) strikeOff(label);
  else if (body.action.type !== "undo" && Boolean(far) === Boolean(recall("not-entered")?.far)) keepOnly(listed().slice(1));
}

/** For Undo on a phone that is out of touch. Returns whether there was anything to take back. */
export function takeBackListed() {
  const names = listed();
  keepOnly(names.slice(0, -1));
  return names.length > 0;
}

export function strikeOff(label) {
  const at = listed().indexOf(label);
  keepOnly(listed().filter((_, each) => each !== at));
}

export function forgetOtherGames() {
  keepOnly(recall("not-entered")?.game === gameNow() ? listed() : []);
}

function keepOnly(names) {
  remember("not-entered", names.length ? { ...recall("not-entered"), names } : null);
  paint();
}

function paint() {
  const { names, message, fixable, far } = recall("not-entered") ?? {};
  box.hidden = !names;
  box.classList.toggle("far", Boolean(far) && screen.dataset.view === "across");
  box.querySelector("b").textContent = names?.join(" · ");
  box.querySelector("span").textContent = message;
  box.querySelector("[data-open]").hidden = !fixable;
  placeMessages();
}

for (const button of box.querySelectorAll("button")) button.addEventListener("click", () => keepOnly([]));
forgetOtherGames();
