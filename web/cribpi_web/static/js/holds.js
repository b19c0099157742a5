// A page changes in milliseconds and a finger takes half a second, so a button that has just changed its meaning
// is held: it takes no tap. If the player's own tap changed it, only the spot under the finger is held.

import { recall, remember } from "./net.js";

const REACTION_MS = 600;
const DOUBLE_TAP_MS = 450;
const NEXT_STAGE_MS = 300; // the next stage of a pad may well be meant for the same spot
const ONE_CARD_MS = 333; // nobody plays two cards in less
const CONTESTED_MS = 1500; // for a key that two phones have, and that two players may both be reaching for
const DEALING_MS = 1200; // nobody deals in less, so until then no tap is a starter
const SLACK = 16;

const meanings = new WeakMap();
const holds = new Map();
let lastTap = { at: -Infinity };

/** The hold that was on this button at any time since a finger came down. */
export function holdOn(button, since = performance.now()) {
  const found = holds.get(button);
  return found && since < found.until ? found : null;
}

export const justTapped = () => performance.now() - lastTap.at < 3 * REACTION_MS;

export function noteTap(button) {
  const once = "once" in button.dataset;
  const inStages = !once && ("show" in button.dataset || button.closest("[data-showing]"));
  const at = performance.now();
  // With another card in between, the same rank again is no double tap.
  if (lastTap.card && holds.get(lastTap.card)?.until === lastTap.at + ONE_CARD_MS) holds.get(lastTap.card).until = at;
  lastTap = { at, once, card: "single" in button.dataset && button, box: button.getBoundingClientRect(), until: at + (inStages ? NEXT_STAGE_MS : DOUBLE_TAP_MS) };
  if (once) hold(button, lastTap.until);
  else if ("single" in button.dataset) hold(button, at + ONE_CARD_MS);
}

/** For keys with which another player at the same phone might be about to do the same thing. */
export function holdFromOthers(buttons, tapped) {
  for (const button of buttons) hold(button, performance.now() + (button.textContent === tapped.textContent ? CONTESTED_MS : REACTION_MS), true);
}

/**
 * Call it after each change to the page. The cause is "own" for what the player asked for, "surprise" for a dialog
 * or the end of the game, and "others" for another device, which also holds buttons whose moment has passed.
 */
export function holdChanged(cause, momentOf = () => "") {
  const now = performance.now();
  const within = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  for (const button of document.querySelectorAll("button:not(#asides *)")) {
    const was = meanings.get(button);
    const { action, byPick, show, open, post, go, body } = button.dataset;
    const acts = action ?? byPick ?? show ?? post;
    const meaning = { does: [action, byPick, show, open, post, go, body].join(), moment: acts === undefined ? "" : momentOf(button) };
    const shown = within.contains(button) && button.offsetParent;
    meanings.set(button, shown ? meaning : null);
    if (!shown) continue;
    const changed = was?.does !== meaning.does;
    const reaction = button.closest("[data-contested]") ? CONTESTED_MS : REACTION_MS;
    const isUnderFinger = now < lastTap.until && overlaps(button.getBoundingClientRect(), lastTap.box);
    const wouldBeLost = acts !== undefined && !(isUnderFinger && lastTap.once); // or else it is half of a double tap
    if (cause === "others" && (changed || was.moment !== meaning.moment)) hold(button, now + reaction, wouldBeLost);
    else if (cause === "surprise" && changed) hold(button, now + DOUBLE_TAP_MS);
    else if (changed && button.matches("[data-new-deal] [data-single]") && now < lastTap.at + DEALING_MS) hold(button, lastTap.at + DEALING_MS);
    else if (changed && isUnderFinger) hold(button, lastTap.until);
  }
  paint();
}

export function overlaps(one, other) {
  return one.left < other.right + SLACK && one.right > other.left - SLACK && one.top < other.bottom + SLACK && one.bottom > other.top - SLACK;
}

function hold(button, until, byOthers = false) {
  const earlier = holdOn(button);
  holds.set(button, { until: Math.max(until, earlier?.until ?? 0), byOthers: byOthers || Boolean(earlier?.byOthers) });
  button.setAttribute("aria-disabled", "true");
  setTimeout(paint, until - performance.now() + 1);
}

function paint() {
  for (const button of holds.keys()) {
    if (holdOn(button)) button.setAttribute("aria-disabled", "true");
    else button.removeAttribute("aria-disabled");
    if (!button.isConnected) holds.delete(button);
  }
}

// A held button that sends a form has no script of its own to stop it.
addEventListener("click", (event) => event.target.closest("[aria-disabled]") && event.preventDefault(), true);

// The second half of a double tap may land on the next page.
addEventListener("pointerup", () => remember("tapped", Date.now()), true);
holdChanged(Math.abs(Date.now() - recall("tapped")) < DOUBLE_TAP_MS ? "surprise" : "own");
// A page that has reloaded itself may have a link where its button was.
const settledAt = performance.getEntriesByType("navigation")[0]?.type === "reload" ? recall("tapped") + DOUBLE_TAP_MS : 0;
addEventListener("click", (event) => Date.now() < settledAt && event.target.closest("a") && event.preventDefault(), true);
