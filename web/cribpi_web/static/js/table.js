// The table page: joins the fingers, the outbox and the live screen.

import { stayAwake } from "./awake.js";
import { choose, chosenWith, paintChoices } from "./card_choice.js";
import { paintComforts } from "./comforts.js";
import { useButton, valuesOf } from "./controls.js";
import { closeDialog, dialog, leaveDialog, openDialog, redrawDialog } from "./dialog.js";
import { onPress } from "./presses.js";
import { paintHands } from "./hand.js";
import { holdChanged, holdFromOthers, holdOn, isDoubleTap, justTapped, noteTap } from "./tap_guard.js";
import { query, screen, show, stayLive, table } from "./live.js";
import { isOurs, recall, remember, request } from "./net.js";
import { listNotEntered, paintNotEntered } from "./not_entered.js";
import { announce, hideNotice, showConnection, showNotice } from "./notice.js";
import { openOutbox, waiting } from "./outbox.js";
import { onPhoto } from "./photo.js";
import { dropChoices, labelOf, paintStages, showStage, takeAction } from "./stages.js";
import { afterTouches, resumeTouching, touch } from "./touch.js";
import { say } from "./voice.js";

const SLOW_MS = 400;
const STILL_SENDING = { message: document.body.dataset.stillSending };
const OVERTAKEN = { message: document.body.dataset.overtaken };
let slowTimer = 0;

const outbox = openOutbox(`/api/actions${query}`, {
  onChange: paintWaiting,
  onAnswer(state) {
    showConnection({ lost: false });
    show(state);
  },
  onLost: () => showConnection({ lost: true }),
  onRefused(taps, error) {
    showConnection({ lost: false });
    listNotEntered(taps, error);
  },
});

/** The pad on which a key means the same whatever the other players do. Undo and the like are on no such pad. */
const padOf = (button, kind) => ("shared" in button.dataset ? null : button.closest(kind));
const basisOf = (button) => padOf(button, "[data-basis]")?.dataset.basis || table.revision;

function press(button, { since, typed }) {
  const { open } = button.dataset;
  const far = !typed && facesFar(button);
  if ("idle" in button.dataset) return button.animate({ translate: [0, "-4px", "4px", 0] }, 200);
  const held = !table.isDemo && holdOn(button, since);
  if (held) return held.reason && !isDoubleTap(button) && refuse({ label: labelOf(button), far }, { message: document.body.dataset[held.reason] });
  if (!button.isConnected) return !justTapped() && refuse({ label: labelOf(button) }, OVERTAKEN); // it went from under the finger
  noteTap(button);
  if (open) openDialog(open, far);
  else if (button.matches("[data-choose] [value]")) choose(button);
  else if ("close" in button.dataset) leaveDialog();
  else if (button.dataset.touch) touch(() => button.dataset.touch).then(() => paint("own"));
  else if ("keys" in button.dataset) document.body.classList.add("with-keys");
  else if ("seen" in button.dataset) remember("seen", document.getElementById("recap").dataset.name);
  else if (button.closest("#touch-pad")) afterTouches().then(() => useKey(button, typed)).then(() => paint("own")); // its total may be about to rise
  else useKey(button, typed);
  paint("own");
}

/** A dialog hides the list, and is still open for another try. */
function refuse(tap, reason) {
  if (dialog.open) showNotice({ message: `${document.body.dataset.notEntered} ${tap.label}. ${reason.message}` });
  else listNotEntered([tap], reason);
}

function useKey(button, typed) {
  const { action, byPick, show: stage } = button.dataset;
  if (stage !== undefined) showStage(button);
  else if (action ?? byPick) act(button, takeAction(button), typed);
  else postKey(button);
}

async function postKey(button) {
  const state = await useButton(button, query);
  if (state) show(state);
}

function act(button, { action, label }, typed) {
  const far = !typed && facesFar(button);
  if (action.type === "open") return openDialog(action.path, far);
  if (action.type === "touch") return touch(() => action.path).then(() => paint("own"));
  if (action.type === "edit") return redrawDialog("own", action);
  if ("withChosen" in button.dataset) action.cards = chosenWith(button);
  if (typed && table.seating === "across") {
    // One keyboard serves both pads, so its card or go is from whoever is due.
    if (action.type === "card") return submit({ type: "card", card: action.card }, { label });
    if (action.type === "pass") return submit({ type: "pass_turn" }, { label });
  }
  const isAnybodys = (key) => !padOf(key, "[data-one-players]");
  const otherHalf = [...screen.querySelectorAll(".half")].find((half) => button.closest(".half") && !half.contains(button));
  if (otherHalf && isAnybodys(button)) holdFromOthers([...otherHalf.querySelectorAll(".key")].filter(isAnybodys), button);
  submit(action, { key: button.id, label, far });
}

/** A player's own phone queues nothing, since its next tap may depend on another phone's. */
function submit(action, tap) {
  if (table.isOwnPhone && waiting().length) return refuse(tap, STILL_SENDING);
  hideNotice();
  if (dialog.open) closeDialog();
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(8);
  outbox.send(action, table, tap);
}

function facesFar(element) {
  let far = false;
  for (let at = element.closest(".far"); at; at = at.parentNode?.closest(".far")) far = !far;
  return far;
}

function paintWaiting() {
  const taps = waiting();
  for (const key of screen.querySelectorAll(".key")) key.classList.toggle("pending", taps.some((tap) => tap.key === key.id));
  const tell = () => {
    showConnection({ queued: waiting().map((tap) => tap.label).join(" · ") });
    document.body.classList.toggle("is-sending", table.isOwnPhone && waiting().length > 0);
  };
  clearTimeout(slowTimer);
  if (taps.length && document.getElementById("queued").hidden) slowTimer = setTimeout(tell, SLOW_MS);
  else tell();
}

function paint(cause) {
  const recap = document.getElementById("recap");
  recap?.classList.toggle("seen", recap.dataset.name === recall("seen"));
  paintStages();
  paintChoices();
  paintWaiting();
  paintComforts();
  paintHands({ inTurn: true });
  holdChanged(cause, basisOf);
  paintNotEntered();
}

/** A fault is told once and goes when it is mended. Most notices are for the phones that did not cause them. */
function tellOfTheBoard(before, ours) {
  const { fault, notice } = table;
  if (fault !== before.fault) hideNotice("fault");
  if (fault && fault !== before.fault) showNotice({ message: fault, cause: "fault" });
  if (before.notice && !notice) hideNotice("passing");
  if (notice && notice !== before.notice && ours === table.noticeIsForTheSender) showNotice({ message: notice, cause: "passing" });
  remember("told", { fault, notice });
}

screen.addEventListener("updated", ({ detail: { before, moved, page } }) => {
  const ours = moved ? isOurs(page.by) : justTapped();
  const newStep = table.step !== before.step;
  outbox.taken(page.by);
  // A half-made choice was for a step or a turn that another device has just ended.
  const dropped = dropChoices((pad) => !ours && (!pad.isConnected || (newStep && screen.contains(pad))));
  if (dropped.length) listNotEntered(dropped.map((label) => ({ label })), OVERTAKEN);
  if (moved || table.spoken !== before.spoken) say(table.spoken, { inTurn: !ours && table.isNarrated });
  // Keys that were asked for under the camera step aside again with the next deal.
  if (newStep && table.phase === "starter") document.body.classList.remove("with-keys");
  if (table.question && table.question !== before.question) announce(table.question);
  tellOfTheBoard(before, moved && ours);
  const ending = newStep && table.phase === "over" ? "surprise" : "own";
  paint(ours ? ending : "others");
  redrawDialog(ours ? "own" : "others");
});
dialog.addEventListener("drawn", ({ detail: cause }) => paint(cause));
dialog.addEventListener("submit", (event) => {
  const form = event.target;
  event.preventDefault();
  noteTap(form.querySelector("button"));
  submit({ ...JSON.parse(form.dataset.action), ...valuesOf(form) }, { label: form.querySelector("button").textContent, far: facesFar(form) });
});
onPhoto(
  (cards, each) => {
    if (each) submit({ type: "amend", entry: 0, actions: cards.map((card) => ({ ...each, card })) }, { label: cards.join(" ") });
    else redrawDialog("own", { type: "edit", cards });
  },
  () => {
    const { revision } = table;
    return () => revision === table.revision || listNotEntered([{ label: document.body.dataset.photo }], OVERTAKEN);
  },
);

// With a mouse and a wide window, nobody sits opposite.
if (document.body.dataset.seating === "auto" && table.seating !== "watch" && matchMedia("(pointer: fine) and (min-width: 900px)").matches) {
  location.replace("/?seating=desk");
}
// A phone that joined without a QR code has not been told whose it is.
if (location.hash === "#seating") {
  history.replaceState(null, "", "/");
  openDialog("seating", false);
}
if (document.getElementById("lights")) import("./lights.js").then(({ followLights }) => followLights());
if (table.seating === "desk") import("./camera_view.js").then(({ keepWatching }) => keepWatching(120));

// After the key under the finger has had its turn, since taking over changes the keys.
for (const type of ["click", "keyup"]) {
  addEventListener(type, () => table.isDemo && setTimeout(() => request("/demo/end", {}).catch(() => {})));
}

outbox.taken(document.body.dataset.by);
onPress(press);
paint("own");
resumeTouching().then(() => paint("own"));
stayLive();
stayAwake();
// A notice from before this phone came, such as that of its own joining, is no news to it.
tellOfTheBoard(recall("told") ?? { notice: table.notice }, isOurs(document.body.dataset.by));
