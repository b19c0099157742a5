// This phone's own switches: large print, speech, and on an iPhone keeping the screen on.

import { post } from "./controls.js";
import { device, recall, remember, request } from "./net.js";
import { canSpeak, isSpeaker, utter } from "./voice.js";

const page = document.documentElement.dataset;
export const isApple = navigator.vendor.startsWith("Apple") && !navigator.wakeLock;

const comforts = {
  print: {
    isOffered: true,
    isOn: () => page.print === "large",
    async turn(on) {
      page.print = on ? "large" : "usual";
      await request(`/settings/choose?print=${page.print}`).catch(() => {});
    },
  },
  voice: {
    isOffered: canSpeak,
    isOn: isSpeaker,
    async turn(on, button) {
      if (on) utter(document.querySelector("[data-read-out]")?.dataset.readOut ?? button.textContent);
      const voice = on ? device : "";
      if (await post(button, "/api/preferences", { voice })) document.querySelector("main").dataset.voice = voice;
    },
  },
  awake: { isOffered: isApple, isOn: () => Boolean(recall("awake")), turn: (on) => remember("awake", on) },
};

export function paintComforts() {
  for (const button of document.querySelectorAll("[data-comfort]")) {
    const comfort = comforts[button.dataset.comfort];
    button.hidden = !comfort.isOffered;
    button.setAttribute("aria-pressed", String(comfort.isOn()));
  }
}

addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-comfort]:not([aria-disabled])");
  if (!button) return;
  const comfort = comforts[button.dataset.comfort];
  await comfort.turn(!comfort.isOn(), button);
  paintComforts();
}, true);
paintComforts();
