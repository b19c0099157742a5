// Spoken calls. The table names one device, so that two phones never call together.

import { post } from "./controls.js";
import { screen } from "./live.js";
import { device } from "./net.js";

const isSpeaker = () => screen.dataset.voice === device;

function say(text) {
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = document.documentElement.lang;
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}

export function speakCall() {
  if (isSpeaker() && screen.dataset.spoken && "speechSynthesis" in window) say(screen.dataset.spoken);
}

export function toggleVoice(button) {
  if (!isSpeaker()) say(button.textContent); // iOS speaks only once a tap has made it speak
  post(button, "/api/preferences", { voice: isSpeaker() ? "" : device });
}

export function paintVoice() {
  const button = document.querySelector("button[data-voice]");
  button?.setAttribute("aria-pressed", String(isSpeaker()));
  button?.toggleAttribute("hidden", !("speechSynthesis" in window));
}
