// A page changes in milliseconds and a finger takes half a second, so a button that has just changed its meaning
// is held: it takes no tap. If the player's own tap changed it, only the spot under the finger is held.

import { recall, remember } from "./net.js";

const DOUBLE_TAP_MS = 450; // two taps on one spot within this time are one tap
const REACTION_MS = 600; // for a player to notice another's move
const CONTESTED_MS = 1500; // the same, for a key that two players may both be reaching for
const DEALING_MS = 1200; // nobody deals in less, so until then a starter is refused
const SLACK = 16;

let meanings = new Map(); // of the buttons that can be tapped
const holds = new Map();
let lastTap = { at: -Infinity };

/** The hold that was on this button at any time since a finger came down. */
export function holdOn(button, since = performance.now()) {
  const found = holds.get(button);
  return found && since < found.until ? found : null;
}

export const isDoubleTap = (button) => performance.now() < lastTap.until && lastTap.once && overlaps(button.getBoundingClientRect(), lastTap.box);

export const justTapped = () => performance.now() - lastTap.at < 3 * REACTION_MS;

export function noteTap(button) {
  const at = performance.now();
  const once = "once" in button.dataset;
  const card = "single" in button.dataset && button;
  // With another card in between, the same rank again is no double tap.
  if (lastTap.card && holds.get(lastTap.card)?.until === lastTap.until) holds.get(lastTap.card).until = at;
  lastTap = { at, once, card, box: button.getBoundingClientRect(), until: at + DOUBLE_TAP_MS };
  if (once || card) hold(button, lastTap.until);
}

/** For keys with which another player at the same phone might be about to do the same thing. */
export function holdFromOthers(buttons, tapped) {
  for (const button of buttons) hold(button, performance.now() + (button.textContent === tapped.textContent ? CONTESTED_MS : REACTION_MS), "overtaken");
}

/**
 * Call it after each change to the page. The cause is "own" for what the player asked for, "surprise" for a dialog
 * or the end of the game, and "others" for another device, which also holds the keys whose basis has changed.
 * A key that appears where there was none is not held for another's move, since no finger was on its way there.
 */
export function holdChanged(cause, basisOf = () => "") {
  const now = performance.now();
  const within = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  const before = meanings;
  meanings = new Map();
  for (const button of within.querySelectorAll("button:not(#asides *)")) {
    if (!button.offsetParent || "idle" in button.dataset) continue;
    const { action, byPick, show, open, post, go, body } = button.dataset;
    const acts = (action ?? byPick ?? show ?? post) !== undefined;
    const box = button.getBoundingClientRect();
    const meaning = { does: [action, byPick, show, open, post, go, body].join(), basis: acts ? basisOf(button) : "", box };
    const was = before.get(button);
    meanings.set(button, meaning);
    const changed = was?.does !== meaning.does;
    const isUnderFinger = now < lastTap.until && overlaps(box, lastTap.box);
    const isOvertaken = was ? changed || was.basis !== meaning.basis : [...before.values()].some((each) => overlaps(each.box, box, 0));
    const wouldBeLost = acts && !(isUnderFinger && lastTap.once); // or else it is half of a double tap
    if (cause === "others" && isOvertaken) hold(button, now + (button.closest("[data-contested]") ? CONTESTED_MS : REACTION_MS), wouldBeLost && "overtaken");
    else if (cause === "surprise" && changed) hold(button, now + DOUBLE_TAP_MS);
    else if (changed && button.matches("[data-new-deal] [data-single]") && now < lastTap.at + DEALING_MS) hold(button, lastTap.at + DEALING_MS, "tooSoon");
    else if (isUnderFinger && (changed || !overlaps(was.box, lastTap.box))) hold(button, lastTap.until);
  }
  paintHolds();
}

export function overlaps(one, other, slack = SLACK) {
  return one.left < other.right + slack && one.right > other.left - slack && one.top < other.bottom + slack && one.bottom > other.top - slack;
}

/** With a `reason`, a tap that is held is one that the player meant, and so is listed as not entered. */
function hold(button, until, reason = false) {
  const earlier = holdOn(button);
  holds.set(button, { until: Math.max(until, earlier?.until ?? 0), reason: reason || earlier?.reason });
  button.setAttribute("aria-disabled", "true");
  setTimeout(paintHolds, until - performance.now() + 1);
}

function paintHolds() {
  for (const button of holds.keys()) {
    if (holdOn(button)) button.setAttribute("aria-disabled", "true");
    else button.removeAttribute("aria-disabled");
    if (!button.isConnected) holds.delete(button);
  }
}

// A held button that sends a form has no script of its own to stop it.
addEventListener("click", (event) => event.target.closest("[aria-disabled]") && event.preventDefault(), true);

// The second half of a double tap may land on the next page.
const opener = recall("last-tap");
const followsTheOpener = () => Math.abs(Date.now() - opener?.at) < DOUBLE_TAP_MS;
addEventListener("pointerup", ({ clientX: x, clientY: y }) => remember("last-tap", { x, y, at: Date.now() }), true);
holdChanged(followsTheOpener() ? "surprise" : "own");
// A link cannot be held, so it lets that tap fall.
addEventListener("click", (event) => {
  const isThatTap = followsTheOpener() && Math.hypot(event.clientX - opener.x, event.clientY - opener.y) < SLACK;
  if (isThatTap && event.target.closest("a")) event.preventDefault();
}, true);
