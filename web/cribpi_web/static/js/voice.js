// Spoken calls. The table names one device, so that two phones never call together.

import { device } from "./net.js";

const AFTER_CANCEL_MS = 100;
let held = [];

export const canSpeak = "speechSynthesis" in window;
export const isSpeaker = () => document.querySelector("main").dataset.voice === device;

/** With `inTurn`, it waits for what is being said. */
export function say(text, { inTurn = false } = {}) {
  if (text && isSpeaker()) utter(text, inTurn);
}

export function utter(text, inTurn = false) {
  if (!canSpeak) return;
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = document.documentElement.lang;
  if (!inTurn && (speechSynthesis.speaking || speechSynthesis.pending || held.length)) {
    // Safari's cancel() also removes whatever is queued straight after it.
    speechSynthesis.cancel();
    held = [utterance];
    setTimeout(speakWhatIsHeld, AFTER_CANCEL_MS);
  } else if (held.length) held.push(utterance);
  else speechSynthesis.speak(utterance);
}

function speakWhatIsHeld() {
  for (const utterance of held.splice(0)) speechSynthesis.speak(utterance);
}

// iOS speaks on a page only once a tap on that page has made it speak.
addEventListener("click", () => utter("", true), { capture: true, once: true });
