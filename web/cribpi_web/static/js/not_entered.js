// Whatever was tapped and not entered stays listed, by name, until the player dismisses it or goes on to another game.

import { screen } from "./live.js";
import { recall, remember } from "./net.js";
import { announce, placeMessages } from "./notice.js";

const box = document.getElementById("not-entered");
const gameNow = () => screen.dataset.step.split(".", 2).join();

export function listNotEntered(names, { message, check_cards }, far) {
  const listed = [...(recall("not-entered")?.names ?? []), ...names];
  remember("not-entered", { names: listed, message, fixable: check_cards, far, game: gameNow() });
  paint();
  announce(box.querySelector("p").textContent);
}

export function forgetOtherGames() {
  if (recall("not-entered")?.game !== gameNow()) remember("not-entered", null);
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

for (const button of box.querySelectorAll("button")) {
  button.addEventListener("click", () => {
    remember("not-entered", null);
    paint();
  });
}
forgetOtherGames();
