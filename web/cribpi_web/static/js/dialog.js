// The sheet over the table. The server draws it; it is drawn again whenever the game moves.

import { screen } from "./live.js";
import { morph } from "./morph.js";
import { errorIn, request } from "./net.js";
import { hideNotice, showNotice } from "./notice.js";

export const dialog = document.getElementById("dialog");
const sheet = document.getElementById("sheet");
const asides = document.getElementById("asides");
let showing = null;

export async function openDialog(path, far) {
  hideNotice();
  const reply = await load(path);
  if (!reply?.ok) return showNotice(reply ? errorIn(reply) : { message: document.body.dataset.lost });
  if (!reply.text) return;
  showing = path;
  sheet.replaceChildren();
  present(reply.text, far);
}

export async function refreshDialog() {
  const path = showing;
  const reply = path && (await load(path));
  if (!reply || path !== showing) return;
  if (!reply.ok || !reply.text) return closeDialog();
  morph(sheet, reply.text);
  dialog.dispatchEvent(new Event("drawn"));
}

/** A correction that later entries would not fit: nothing changes unless the table agrees to go back. */
export function offerToGoBack(amend, error, far) {
  const offer = document.getElementById("misfit").content.firstElementChild.cloneNode(true);
  offer.querySelector("p").textContent = error.message;
  offer.querySelector(".main").dataset.action = JSON.stringify({ ...amend, rewind: error.entry });
  showing = null;
  present(offer.outerHTML, far);
}

export function closeDialog() {
  showing = null;
  dialog.close();
  document.body.append(asides);
}

function load(path) {
  const query = `view=${screen.dataset.view}&lang=${document.documentElement.lang}`;
  return request(`/dialogs/${path}${path.includes("?") ? "&" : "?"}${query}`).catch(() => null);
}

function present(html, far) {
  morph(sheet, html);
  dialog.classList.toggle("far", far);
  if (!dialog.open) dialog.showModal();
  // The sheet itself takes the focus, so that Enter does not close it by its first button.
  sheet.tabIndex = -1;
  sheet.focus();
  dialog.scrollTop = 0;
  dialog.dispatchEvent(new Event("drawn"));
}

dialog.addEventListener("close", () => dialog.open || closeDialog());
dialog.addEventListener("click", (event) => event.target === dialog && closeDialog());
