// The dialog over the table. The server draws it, and draws it again whenever the game moves.

import { agrees } from "./controls.js";
import { holdOn } from "./tap_guard.js";
import { table } from "./live.js";
import { morph } from "./morph.js";
import { errorIn, request } from "./net.js";
import { hideNotice, placeMessages, showNotice } from "./notice.js";

export const dialog = document.getElementById("dialog");
const body = document.getElementById("dialog-body");
let showing = null; // its path, and the step of the deal at which it was opened
let drawing = Promise.resolve();

export async function openDialog(path, far) {
  hideNotice();
  const wanted = { path, step: table.step };
  const reply = await load(wanted);
  if (!reply?.ok) return showNotice(errorIn(reply));
  if (!reply.text) return;
  showing = wanted;
  body.replaceChildren();
  dialog.classList.toggle("far", far);
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  draw(reply.text, "surprise");
  // The dialog itself takes the focus, so that Enter does not close it by its first button.
  body.tabIndex = -1;
  body.focus();
}

/** With an `edit` for the deal editor, whose draft this page holds. One at a time, so that none is overtaken. */
export function redrawDialog(cause, edit) {
  drawing = drawing.then(async () => {
    const wanted = showing;
    if (!wanted) return;
    const { editing } = body.dataset;
    const reply = await load(wanted, editing && { editing: JSON.parse(editing), edit });
    if (wanted !== showing) return;
    if (!reply?.ok) return edit && showNotice(errorIn(reply));
    if (!reply.text) return closeDialog();
    draw(reply.text, cause);
  });
}

const hasChanges = () => "changed" in body.dataset;

/** As the player asks to: a correction that is not saved is not dropped without a question. */
export async function leaveDialog() {
  if (!hasChanges() || (await agrees(document.body.dataset.discard))) closeDialog();
}

export function closeDialog() {
  showing = null;
  dialog.close();
  body.replaceChildren();
  placeMessages();
  dialog.dispatchEvent(new CustomEvent("drawn", { detail: "own" }));
}

function load({ path, step }, content) {
  const query = new URLSearchParams({ view: table.seating, lang: document.documentElement.lang, step });
  return request(`/dialogs/${path}${path.includes("?") ? "&" : "?"}${query}`, content).catch(() => null);
}

function draw(html, cause) {
  morph(body, html);
  placeMessages();
  if (!history.state?.isForDialogs) history.pushState({ isForDialogs: true }, "");
  body.querySelector('.item[aria-pressed="true"], .gap, .misfit')?.scrollIntoView({ block: "nearest" });
  dialog.dispatchEvent(new CustomEvent("drawn", { detail: cause }));
}

// Dialogs have an entry of their own in the history, so that the browser's Back closes one rather than leaving the game.
addEventListener("popstate", () => {
  if (!showing) return;
  if (hasChanges()) history.pushState({ isForDialogs: true }, "");
  leaveDialog();
});
// A choice that leaves nothing more to choose.
dialog.addEventListener("answered", ({ target }) => "closes" in target.dataset && closeDialog());
dialog.addEventListener("cancel", (event) => {
  event.preventDefault();
  leaveDialog();
});
dialog.addEventListener("close", () => showing && !dialog.open && closeDialog());
// A tap beside the dialog closes it, unless it is half of the double tap that opened it or would lose a correction.
dialog.addEventListener("click", (event) => {
  if (event.target === dialog && !holdOn(body.querySelector("[data-close]")) && !hasChanges()) closeDialog();
});
