// Keeps #screen in step with the board. Replies and events race, so only a newer page is shown.

import { morph } from "./morph.js";
import { announce, showConnection } from "./notice.js";
import { movePegs } from "./pegs.js";
import { listen } from "./stream.js";

export const screen = document.getElementById("screen");
export const query = `?view=${document.body.dataset.seating}&lang=${document.documentElement.lang}`;

/** What the screen shows, as PageData in table_page/page_data.py defines it. */
export let table = JSON.parse(screen.dataset.page);

let { run, serial } = document.body.dataset;

export function show({ page }) {
  if (!page || (page.run === run && page.serial <= Number(serial))) return;
  ({ run, serial } = page);
  const before = table;
  movePegs(screen, () => morph(screen, page.html));
  table = JSON.parse(screen.dataset.page);
  const moved = table.revision !== before.revision;
  if (moved) announce(table.call);
  screen.dispatchEvent(new CustomEvent("updated", { detail: { before, moved, page } }));
}

export function stayLive() {
  listen(`/api/events${query}`, show, (connected) => showConnection({ lost: !connected }));
}
