// Spoken calls. The table names one device, so that two phones never call together.

import { device } from "./net.js";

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
  if (!inTurn) speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}

// iOS speaks on a page only once a tap on that page has made it speak.
addEventListener("click", () => utter("", true), { capture: true, once: true });
