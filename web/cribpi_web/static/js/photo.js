// A photo is scaled down here, read on the board, and shown with its cards for correcting.

import { answerTo } from "./controls.js";
import { holdChanged, noteTap } from "./tap_guard.js";
import { errorIn, upload } from "./net.js";
import { hideNotice, showNotice } from "./notice.js";

const LONG_SIDE = 1600;
const LARGEST_UPLOAD = 8 * 1024 * 1024; // as in pages/photos.py
const dialog = document.getElementById("photo");

/** `use` gets the cards that were agreed to, the starter last, and the action that enters one. */
export function onPhoto(use, stillWanted = () => () => true) {
  addEventListener("change", async ({ target: input }) => {
    const [file] = input.dataset.photo ? input.files : [];
    if (!file) return;
    const [label, isWanted] = [input.parentNode, stillWanted()];
    label.setAttribute("aria-busy", "true");
    const form = await read(file, input.dataset.photo);
    label.removeAttribute("aria-busy");
    input.value = "";
    if (form && isWanted() && (await agreed(form)) && isWanted()) use(cardsIn(form), JSON.parse(form.dataset.each));
  });
}

async function read(file, url) {
  const canvas = await scaled(file).catch(() => null);
  if (!canvas && !(await isHeic(file).catch(() => false))) return showNotice({ message: dialog.dataset.unreadable });
  const photo = canvas ? await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.9)) : file;
  if (photo.size > LARGEST_UPLOAD) return showNotice({ message: dialog.dataset.tooLarge });
  const reply = await upload(url, photo).catch(() => null);
  if (!reply?.ok) return showNotice(errorIn(reply));
  hideNotice();
  dialog.innerHTML = reply.text;
  const pictured = dialog.querySelector(".pictured");
  if (canvas) pictured.prepend(canvas);
  else pictured.remove();
  return dialog.querySelector("form");
}

/** Only Safari decodes one, but the board can. Its name and type may say anything, so its first bytes decide. */
async function isHeic(file) {
  return /^ftyp(hei[cxms]|hev[cx]|m[is]f1)$/.test(await file.slice(4, 12).text());
}

async function scaled(file) {
  const photo = await createImageBitmap(file);
  const scale = Math.min(LONG_SIDE / Math.max(photo.width, photo.height), 1);
  const [width, height] = [photo.width, photo.height].map((side) => Math.max(side * scale, 1));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" }).drawImage(photo, 0, 0, canvas.width, canvas.height);
  photo.close();
  return canvas;
}

function agreed(form) {
  form.onchange = () => {
    const cards = cardsIn(form);
    const fits = cards.length >= form.dataset.least && cards.length <= form.dataset.most && new Set(cards).size === cards.length;
    form.querySelector(".main").disabled = !fits;
    form.querySelector(".fault").hidden = fits;
  };
  form.onchange();
  form.addEventListener("click", ({ target }) => target.matches("button") && noteTap(target));
  dialog.showModal();
  holdChanged("surprise");
  return answerTo(dialog).then((answer) => {
    holdChanged("surprise"); // or the second tap of a double tap would land on what the dialog was covering
    return answer === "use";
  });
}

function cardsIn(form) {
  const isStarter = (row) => Number(Boolean(row.querySelector("input:checked")));
  return [...form.querySelectorAll(".read-card")]
    .sort((one, other) => isStarter(one) - isStarter(other))
    .map((row) => [...row.querySelectorAll("select")].map((each) => each.value))
    .filter(([rank]) => rank)
    .map((card) => card.join(""));
}
