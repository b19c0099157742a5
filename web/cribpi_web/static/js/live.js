// Keeps #screen in step with the board. Replies and events race, so only a newer page is shown.

import { morph } from "./morph.js";
import { announce, showConnection } from "./notice.js";
import { movePegs } from "./pegs.js";
import { listen } from "./stream.js";

export const screen = document.getElementById("screen");
export const query = `?view=${document.body.dataset.seating}&lang=${document.documentElement.lang}`;

let { run, serial } = document.body.dataset;

export function show({ page }) {
  if (!page || (page.run === run && page.serial <= Number(serial))) return;
  ({ run, serial } = page);
  const before = { ...screen.dataset };
  movePegs(screen, () => morph(screen, page.html));
  const moved = screen.dataset.revision !== before.revision;
  if (moved) announce(screen.dataset.said);
  screen.dispatchEvent(new CustomEvent("updated", { detail: { before, moved, page } }));
}

export function stayLive() {
  listen(`/api/events${query}`, show, (connected) => showConnection({ lost: !connected }));
}
