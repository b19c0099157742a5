// The table page: joins the fingers, the outbox and the live screen.

import { stayAwake } from "./awake.js";
import { choose, chosenWith, paintChoices } from "./choosing.js";
import { paintComforts } from "./comforts.js";
import { useButton, valuesOf } from "./controls.js";
import { closeDialog, dialog, leaveDialog, openDialog, redrawDialog } from "./dialog.js";
import { onPress } from "./fingers.js";
import { paintHands } from "./hand.js";
import { holdChanged, holdFromOthers, holdOn, justTapped, noteTap } from "./holds.js";
import { query, screen, show, stayLive } from "./live.js";
import { errorIn, isOurs, recall, remember, request } from "./net.js";
import { answeredBy, forgetOtherGames, listNotEntered, strikeOff, takeBackListed, withoutRetries } from "./not_entered.js";
import { announce, hideNotice, isLost, placeMessages, showConnection, showNotice } from "./notice.js";
import { openOutbox, waiting } from "./outbox.js";
import { onPhoto } from "./photo.js";
import { dropChoices, paintStages, showStage, takeAction } from "./stages.js";
import { boardTime } from "./stream.js";
import { afterTouches, touch } from "./touch.js";
import { say } from "./voice.js";

const SLOW_MS = 400;
const IN_TOUCH_MS = 1500;
const OVERTAKEN = { message: document.body.dataset.overtaken };
let slowTimer = 0;

const outbox = openOutbox(`/api/actions${query}`, {
  onChange: paintWaiting,
  onTaken: answeredBy,
  onAnswer(state) {
    showConnection({ lost: false });
    show(state);
  },
  onLost: () => showConnection({ lost: true }),
  onRefused(taps, error) {
    showConnection({ lost: false });
    listNotEntered(namesOf(withoutRetries(taps)), error, taps[0]?.far);
  },
});

const namesOf = (taps) => taps.map((tap) => tap.label);
const labelOf = (button) => button.dataset.label ?? button.textContent.trim();
const moments = () => JSON.parse(screen.dataset.moments);

/** The name of the moment to which a seat's own key belongs. Any other key belongs to the revision. */
const ownPad = (button) => ("shared" in button.dataset ? "" : (button.closest("[data-moment]")?.dataset.moment ?? ""));
const momentOf = (button) => moments()[ownPad(button)] ?? screen.dataset.revision;

function press(button, { since, typed }) {
  const { open } = button.dataset;
  const far = !typed && facesFar(button);
  if ("idle" in button.dataset) return button.animate({ translate: [0, "-4px", "4px", 0] }, 200);
  const held = !("demo" in screen.dataset) && holdOn(button, since);
  if (held) return held.byOthers && tellOvertaken(button, far);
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
function tellOvertaken(button, far) {
  const label = labelOf(button);
  if (dialog.open) showNotice({ message: `${document.body.dataset.notEntered} ${label}. ${OVERTAKEN.message}`, cause: "passing" });
  else listNotEntered(namesOf(withoutRetries([{ label, once: "once" in button.dataset }])), OVERTAKEN, far);
}

function useKey(button, typed) {
  const { action, byPick, show: stage } = button.dataset;
  if (stage !== undefined) showStage(button);
  else if (action ?? byPick) act(button, takeAction(button), typed);
  else postKey(button);
}

async function postKey(button) {
  const label = labelOf(button);
  const state = await useButton(button, query);
  if (!state) return;
  strikeOff(label);
  show(state);
}

function act(button, { action, label }, typed) {
  const far = !typed && facesFar(button);
  if (action.type === "open") return openDialog(action.path, far);
  if (action.type === "touch") return touch(() => action.path).then(() => paint("own"));
  if (action.type === "edit") return redrawDialog("own", action);
  if ("withChosen" in button.dataset) action.cards = chosenWith(button);
  if (typed && screen.dataset.view === "across") {
    // One keyboard serves both pads, so its card or go is from whoever is due.
    if (action.type === "card") return submit({ type: "card", card: action.card }, { label });
    if (action.type === "pass") return submit({ type: "pass_turn" }, { label });
  }
  const pad = ownPad(button);
  const otherHalf = [...screen.querySelectorAll(".half")].find((half) => button.closest(".half") && !half.contains(button));
  if (otherHalf && !pad) holdFromOthers([...otherHalf.querySelectorAll(".key")].filter((key) => !ownPad(key)), button);
  submit(action, { key: button.id, label, once: "once" in button.dataset, far, moment: moments()[pad] });
}

/** With a phone each, a seat's own tap races the other phones', so it counts only if it gets there at once. */
function submit(action, { moment, ...details }) {
  const isOneOfSeveral = "oneOfSeveral" in screen.dataset;
  if (isOneOfSeveral && isLost()) return refuseOutOfTouch({ ...details, body: { action } });
  hideNotice();
  if (dialog.open) closeDialog();
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(8);
  const races = isOneOfSeveral && (Boolean(moment) || action.type === "peg");
  const seen = { moment, at: races ? boardTime() : undefined };
  outbox.send(action, { revision: Number(screen.dataset.revision), seen, races, ...details });
}

function refuseOutOfTouch(tap) {
  if (dialog.open) showNotice(errorIn(null));
  else if (tap.body.action.type !== "undo" || !takeBackListed()) listNotEntered(namesOf(withoutRetries([tap])), { message: document.body.dataset.outOfTouch });
}

/** So that the board takes no silence from this seat for a go. */
function stayInTouch() {
  const seat = screen.dataset.oneOfSeveral;
  if (seat && !document.hidden && screen.dataset.phase !== "over") request("/seating/here", { seat: Number(seat) }).catch(() => {});
}

function facesFar(element) {
  let far = false;
  for (let at = element.closest(".far"); at; at = at.parentNode.closest(".far")) far = !far;
  return far;
}

function paintWaiting() {
  const taps = waiting();
  for (const key of screen.querySelectorAll(".key")) key.classList.toggle("pending", taps.some((tap) => tap.key === key.id));
  const tell = () => showConnection({ queued: namesOf(waiting()).join(" · ") });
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
  holdChanged(cause, momentOf);
  placeMessages();
}

/** A fault is told once and goes when it is mended. Most notices are for the phones that did not cause them. */
function tellOfTheBoard(before, ours) {
  const { fault, notice } = screen.dataset;
  if (fault !== before.fault) hideNotice("fault");
  if (fault && fault !== before.fault) showNotice({ message: fault, cause: "fault" });
  if (before.notice && !notice) hideNotice("passing");
  if (notice && notice !== before.notice && ours === "forItsCause" in screen.dataset) showNotice({ message: notice, cause: "passing" });
  remember("told", { fault, notice });
}

screen.addEventListener("updated", ({ detail: { before, moved, page } }) => {
  const ours = moved ? isOurs(page.by) : justTapped();
  const newStep = screen.dataset.step !== before.step;
  outbox.taken(page.by);
  if (moved && !ours) strikeOff(screen.dataset.lastCard);
  // A half-made choice was for the step that another device has just ended.
  const dropped = dropChoices((pad) => newStep && !ours && screen.contains(pad));
  if (dropped.length) listNotEntered(dropped, OVERTAKEN);
  if (moved) forgetOtherGames();
  if (moved || screen.dataset.spoken !== before.spoken) say(screen.dataset.spoken, { inTurn: !ours && "narrates" in screen.dataset });
  // Keys that were asked for under the camera step aside again with the next deal.
  if (newStep && screen.dataset.phase === "starter") document.body.classList.remove("with-keys");
  if (screen.dataset.asked && screen.dataset.asked !== before.asked) announce(screen.dataset.asked);
  tellOfTheBoard(before, moved && ours);
  const ending = newStep && screen.dataset.phase === "over" ? "surprise" : "own";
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
  (cards, each) => submit({ type: "amend", entry: 0, actions: cards.map((card) => ({ ...each, card })) }, { label: cards.join(" ") }),
  () => {
    const { revision } = screen.dataset;
    return () => revision === screen.dataset.revision || listNotEntered([document.body.dataset.photo], OVERTAKEN);
  },
);

// With a mouse and a wide window, nobody sits opposite.
if (document.body.dataset.seating === "auto" && screen.dataset.view !== "watch" && matchMedia("(pointer: fine) and (min-width: 900px)").matches) {
  location.replace("/?seating=desk");
}
// A phone that joined without a QR code has not been told whose it is.
if (location.hash === "#seating") {
  history.replaceState(null, "", "/");
  openDialog("seating", false);
}
if (document.getElementById("lights")) import("./lights.js").then(({ followLights }) => followLights());
if (screen.dataset.view === "desk") import("./watched.js").then(({ keepWatching }) => keepWatching(120));

// After the key under the finger has had its turn, since taking over changes the keys.
for (const type of ["click", "keyup"]) {
  addEventListener(type, () => "demo" in screen.dataset && setTimeout(() => request("/demo/end", {}).catch(() => {})));
}

outbox.taken(document.body.dataset.by);
onPress(press);
paint("own");
stayLive();
stayInTouch();
setInterval(stayInTouch, IN_TOUCH_MS);
stayAwake();
tellOfTheBoard(recall("told") ?? {}, isOurs(document.body.dataset.by));
