// The big board: the scores from the table, and the lights from the strip's own pixels.

import { screen, stayLive } from "./live.js";
import { errorIn, request } from "./net.js";
import { showNotice } from "./notice.js";
import { listen } from "./stream.js";

const lights = [...document.querySelectorAll("#lights circle")];
const digits = [...document.querySelectorAll("#digits g")];
const plug = document.getElementById("plug");
let shown = [];
let sending = Promise.resolve();

/** LEDs run dim and the eye adapts, so the picture shows each one against a front peg's light. */
function paintLight(circle, pixel) {
  const parts = [1, 3, 5].map((at) => Number.parseInt(pixel.slice(at, at + 2), 16));
  const top = Math.max(...parts);
  if (top) circle.style.color = `rgb(${parts.map((part) => Math.round(255 * (part / top) ** 0.6))})`;
  const share = Math.min(top / (2.55 * Number(screen.dataset.brightness)), 1);
  const isHalo = circle.parentNode.hasAttribute("filter");
  circle.style.opacity = isHalo ? share : share ** 0.45;
}

function paint({ pixels, segments, tone, plugged_in }) {
  for (const circle of lights) {
    if (pixels[circle.dataset.led] !== shown[circle.dataset.led]) paintLight(circle, pixels[circle.dataset.led]);
  }
  shown = pixels;
  digits.forEach((digit, at) => {
    [...digit.children].forEach((segment, bit) => {
      segment.classList.toggle("on", Boolean(segments[at] & (0x80 >> bit)));
    });
  });
  if (!plug) return;
  plug.checked = plugged_in;
  document.querySelector("#buzzer b").textContent = tone ? `♪ ${tone} Hz` : "";
}

/** In order: a release must not overtake its press. */
function simulate(body) {
  sending = sending.then(async () => {
    const reply = await request("/api/simulator", body).catch(() => null);
    if (reply && !reply.ok) showNotice(errorIn(reply));
  });
}

for (const button of document.querySelectorAll("[data-button]")) {
  const hold = (down) => simulate({ button: Number(button.dataset.button), down });
  button.addEventListener("pointerdown", (event) => {
    button.setPointerCapture(event.pointerId);
    hold(true);
  });
  button.addEventListener("lostpointercapture", () => hold(false));
  button.addEventListener("click", (event) => event.detail || [true, false].forEach(hold));
}
plug?.addEventListener("change", () => simulate({ plugged_in: plug.checked }));
document.getElementById("notice-join").addEventListener("click", () => location.assign("/join"));

stayLive();
listen("/api/leds/events", paint);
