// Shows the Wi-Fi page afresh when the board's connection changes, unless somebody is filling a form in.

import "./page.js";
import { request } from "./net.js";

const EVERY_MS = 1500;
const shown = document.getElementById("wifi-state").dataset.state;

async function follow() {
  const reply = await request("/network/state").catch(() => null);
  const changed = reply?.ok && JSON.parse(reply.text) !== shown;
  if (changed && !document.querySelector("details[open], dialog[open]")) location.reload();
  else setTimeout(follow, EVERY_MS);
}

setTimeout(follow, EVERY_MS);
addEventListener("change", ({ target }) => {
  if ("reveals" in target.dataset) target.form.elements.password.type = target.checked ? "text" : "password";
});
