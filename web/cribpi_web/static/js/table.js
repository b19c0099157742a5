// The table page: joins the fingers, the outbox and the live screen.

import { useButton, valuesOf, watchForms } from "./controls.js";
import { closeDialog, dialog, offerToGoBack, openDialog, refreshDialog } from "./dialog.js";
import { justConfirmed, noteTap, onPress, shieldIfGone } from "./fingers.js";
import { query, screen, show, stayLive } from "./live.js";
import { recall, remember } from "./net.js";
import { hideNotice, showConnection, showNotice } from "./notice.js";
import { isOurs, openOutbox, waiting } from "./outbox.js";
import { paintStages, showStage, takeAction } from "./stages.js";
import { paintVoice, speakCall, toggleVoice } from "./voice.js";

const SLOW_MS = 400;
let overtaken = { at: 0, revision: 0 }; // the last time that another phone moved the game, and from where
let slowTimer = 0;

const outbox = openOutbox(`/api/actions${query}`, {
  onChange: paintPending,
  onTaken(state) {
    showConnection({ lost: false });
    show(state);
  },
  onLost: () => showConnection({ lost: true }),
  onRefused(tap, error, later) {
    if (error.entry) return offerToGoBack(tap.body.action, error, tap.far);
    const { refused, dropped } = document.body.dataset;
    const parts = [error.check_cards && `${refused} ${tap.label}.`, error.message, later.length && `${dropped} ${labelsOf(later)}`];
    notify({ ...error, message: parts.filter(Boolean).join(" ") }, tap.far);
  },
});

function press(button, { since, typed }) {
  const { action, open, show: stage, once } = button.dataset;
  const far = !typed && facesFar(button);
  if (once !== undefined && (waiting().some((tap) => tap.once) || (!since && justConfirmed()))) return;
  if (open) return openDialog(open, far);
  if ("close" in button.dataset) return closeDialog();
  if ("voice" in button.dataset) return toggleVoice(button);
  noteTap(button);
  if (stage !== undefined) {
    showStage(button);
  } else if ("seen" in button.dataset) {
    remember("seen", document.getElementById("recap").dataset.name);
    paint();
  } else if (action) {
    const tap = takeAction(button, (typed && button.dataset.typed) || action);
    // A finger that came down before another phone's move was meant for the game as it was then.
    const revision = since < overtaken.at ? overtaken.revision : null;
    submit(tap.action, revision, { key: button.id, label: tap.label, far, once: once !== undefined });
  } else {
    useButton(button, query)?.then((state) => state && show(state));
  }
  shieldIfGone();
}

function submit(action, revision, details) {
  hideNotice();
  if (dialog.open) closeDialog();
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(8);
  outbox.send(action, revision ?? Number(screen.dataset.revision), details);
}

function facesFar(element) {
  let far = false;
  for (let at = element.closest(".far"); at; at = at.parentNode.closest(".far")) far = !far;
  return far;
}

/** Between the pads, so that it covers no key. */
function notify(error, far) {
  showNotice(error);
  const notice = document.getElementById("notice");
  notice.classList.toggle("far", Boolean(far));
  notice.style.setProperty("--notice-top", screen.dataset.view === "across" ? `calc(50% - ${notice.offsetHeight / 2}px)` : "15%");
}

const labelsOf = (taps) => taps.map((tap) => tap.label).join(" · ");

function paintPending() {
  const taps = waiting();
  for (const key of screen.querySelectorAll(".key")) key.classList.toggle("pending", taps.some((tap) => tap.key === key.id));
  const tell = () => showConnection({ queued: labelsOf(waiting()) });
  clearTimeout(slowTimer);
  if (taps.length && document.getElementById("queued").hidden) slowTimer = setTimeout(tell, SLOW_MS);
  else tell();
}

function paint() {
  const recap = document.getElementById("recap");
  recap?.classList.toggle("seen", recap.dataset.name === recall("seen"));
  paintStages();
  paintPending();
  paintVoice();
  shieldIfGone();
}

screen.addEventListener("updated", ({ detail: { before, moved, by } }) => {
  outbox.taken(by);
  if (moved && !isOurs(by)) overtaken = { at: performance.now(), revision: Number(before.revision) };
  if (moved) speakCall();
  if (screen.dataset.fault && screen.dataset.fault !== before.fault) notify({ message: screen.dataset.fault });
  paint();
  refreshDialog();
});
dialog.addEventListener("drawn", paint);
dialog.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.action) return;
  event.preventDefault();
  const action = JSON.parse(form.dataset.action.replace("%", form.querySelector("[data-picks]")?.valueAsNumber));
  submit({ ...action, ...valuesOf(form) }, null, { label: form.querySelector("button").textContent, far: facesFar(form) });
});

outbox.taken(document.body.dataset.by);
onPress(press);
watchForms(query, show);
paint();
stayLive();
if (screen.dataset.fault && screen.dataset.fault !== recall("fault")) notify({ message: screen.dataset.fault });
remember("fault", screen.dataset.fault);
