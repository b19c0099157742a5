// The big board: the scores from the table, and the lights from the strip's own pixels.

import { stayAwake } from "./awake.js";
import { followLights } from "./lights.js";
import { screen, stayLive } from "./live.js";
import { errorIn, request } from "./net.js";
import { showNotice } from "./notice.js";
import { refresh } from "./refresh.js";

const EVENING_MS = 2000;
const digits = [...document.querySelectorAll("#digits g")];
const plug = document.getElementById("plug");
let sending = Promise.resolve();

function paint({ segments, tone, plugged_in }) {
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
  const hold = (down) => {
    for (const number of button.dataset.button.split(" ")) simulate({ button: Number(number), down });
  };
  button.addEventListener("pointerdown", (event) => {
    button.setPointerCapture(event.pointerId);
    hold(true);
  });
  button.addEventListener("lostpointercapture", () => hold(false));
  button.addEventListener("click", (event) => event.detail || [true, false].forEach(hold));
}
for (const dial of document.querySelectorAll("[data-dial]")) {
  const turn = (clicks) => clicks && simulate({ dial: Number(dial.dataset.dial), turn: clicks });
  dial.addEventListener("click", ({ target }) => turn(Number(target.value)));
  dial.addEventListener("wheel", ({ deltaY }) => turn(-Math.sign(deltaY)), { passive: true });
}
plug?.addEventListener("change", () => simulate({ plugged_in: plug.checked }));
document.getElementById("notice-join").addEventListener("click", () => location.assign("/join"));

// The table's events say when an evening comes onto the board. While it is there, results arrive between them.
const tv = document.getElementById("tv");
const showTheEvening = () => refresh(tv, `/board/evening?lang=${document.documentElement.lang}`);
screen.addEventListener("updated", ({ detail: { moved } }) => moved || showTheEvening());
setInterval(() => tv.hidden || showTheEvening(), EVENING_MS);
showTheEvening();

stayLive();
stayAwake();
followLights(paint);
if (document.getElementById("watched")) import("./camera_view.js").then(({ keepWatching }) => keepWatching(120));
