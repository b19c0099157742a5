// Messages, shown and announced through the page's one live region. Each notice has a cause, and ends with it.

const asides = document.getElementById("asides");
const notice = document.getElementById("notice");
const announcer = document.getElementById("announcer");
const [lostPart, queuedPart] = ["lost", "queued"].map((id) => document.getElementById(id));
const PASSING_MS = 10000;
let showing = null;
let timer = 0;

const isLost = () => !lostPart.hidden;

export function announce(text) {
  announcer.textContent = text;
}

/** A notice whose cause is "passing" goes by itself. */
export function showNotice({ message, code, cause = "request" }) {
  notice.querySelector("p").textContent = message;
  document.getElementById("notice-join").hidden = code !== "not_joined";
  notice.hidden = false;
  showing = cause;
  clearTimeout(timer);
  // Only the table has a stream to tell it that the board is back.
  if (cause === "passing" || (cause === "connection" && !isLost())) timer = setTimeout(hideNotice, PASSING_MS);
  placeMessages();
  announce(message);
}

export function hideNotice(cause = showing) {
  if (cause !== showing) return;
  notice.hidden = true;
  placeMessages();
}

export function showConnection({ lost, queued }) {
  if (lost && !isLost()) announce(lostPart.textContent);
  if (lost === false) hideNotice("connection");
  if (lost !== undefined) lostPart.hidden = !lost;
  if (queued !== undefined) {
    queuedPart.hidden = !queued;
    queuedPart.querySelector("b").textContent = queued;
  }
  lostPart.parentNode.hidden = lostPart.hidden && queuedPart.hidden;
  placeMessages();
}

/** At the table they lie over the picture of the board, where they cover no score and no key. */
export function placeMessages() {
  // A modal dialog hides and silences everything outside it.
  const parent = document.querySelector("#dialog[open]") ?? document.body;
  if (asides.parentNode !== parent) parent[parent === document.body ? "append" : "prepend"](asides);
  const board = parent === document.body && [...document.querySelectorAll(".board")].find((each) => each.offsetParent);
  if (!board) return asides.removeAttribute("style");
  const { top, bottom, right } = board.getBoundingClientRect();
  const { left } = (board.closest(".middle") ?? board).getBoundingClientRect();
  const width = right - left;
  Object.assign(asides.style, { left: `${left}px`, right: "auto", width: `${width}px`, bottom: "auto" });
  const growsUpwards = board.closest(".view-across .entry, .layout.far");
  asides.style.top = `${Math.max(growsUpwards ? bottom - asides.offsetHeight : top, 0)}px`;
}

document.getElementById("notice-close").addEventListener("click", () => hideNotice());
addEventListener("resize", placeMessages);
document.getElementById("loading").remove();
