// Lights the picture of the real board from the strip's own pixels.

import { listen } from "./stream.js";

const USUAL_PEG = 64; // a front peg at the default brightness, which the eye takes for fully lit
const lights = [...document.querySelectorAll("#lights circle")];
let shown = [];

/** A dimmer LED is fainter, and a brighter one throws a wider halo. */
function paintLight(circle, pixel) {
  const parts = [1, 3, 5].map((at) => Number.parseInt(pixel.slice(at, at + 2), 16));
  const top = Math.max(...parts);
  if (top) circle.style.color = `rgb(${parts.map((part) => Math.round(255 * (part / top) ** 0.6))})`;
  const share = Math.min(top / USUAL_PEG, 1);
  const isHalo = circle.parentNode.getAttribute("filter") !== "none";
  circle.style.opacity = share ** (isHalo ? 1.2 : 0.55);
  if (isHalo) circle.setAttribute("r", 6 + 13 * Math.sqrt(top / 255));
}

export function followLights(onReadout = () => {}) {
  listen("/api/leds/events", (readout) => {
    for (const circle of lights) {
      const { led } = circle.dataset;
      if (readout.pixels[led] !== shown[led]) paintLight(circle, readout.pixels[led]);
    }
    shown = readout.pixels;
    onReadout(readout);
  });
}
