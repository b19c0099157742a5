// Whatever was tapped and not entered stays listed, beside how the table now stands, until a person dismisses it.

import { table } from "./live.js";
import { recall, remember } from "./net.js";
import { announce, placeMessages } from "./notice.js";

const box = document.getElementById("not-entered");

export function listNotEntered(taps, { message, check_cards }) {
  const names = [...(recall("not-entered")?.names ?? []), ...taps.map((tap) => tap.label)];
  remember("not-entered", { names, message, fixable: check_cards, far: taps[0]?.far, revision: table.revision });
  paintNotEntered();
  announce(box.querySelector("p").textContent);
}

export function paintNotEntered() {
  const { names, message, fixable, far, revision } = recall("not-entered") ?? {};
  // What the rules said, and the advice with it, is true only until the next move.
  const hasMovedOn = revision !== table.revision;
  box.hidden = !names;
  box.classList.toggle("far", Boolean(far) && table.seating === "across");
  box.querySelector("b").textContent = names?.join(" · ");
  box.querySelector("#not-entered-why").textContent = hasMovedOn && fixable ? "" : message;
  box.querySelector("#not-entered-now").textContent = fixable && !hasMovedOn ? table.standing : `${table.standing} ${table.lastEntry}`;
  box.querySelector("[data-open]").hidden = !fixable || hasMovedOn;
  placeMessages();
}

for (const button of box.querySelectorAll("button")) {
  button.addEventListener("click", () => {
    remember("not-entered", null);
    paintNotEntered();
  });
}
