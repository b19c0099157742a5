// Asks to join, again and again, until the board's button is pressed.

import "./page.js";
import { carryOn } from "./controls.js";
import { errorIn, randomId, recall, remember, request } from "./net.js";
import { showNotice } from "./notice.js";

const ASKING_MS = 120000;
const EVERY_MS = 400; // so that "press now" is taken back quickly when a second phone asks

function advice(reply, { asking, crowded, inUse }) {
  if (!reply?.ok) return errorIn(reply).message;
  const answer = JSON.parse(reply.text);
  if (answer.buttons_in_use) return inUse;
  return answer.crowded ? crowded : asking;
}

async function ask({ currentTarget: button }) {
  const ticket = recall("ticket") ?? randomId(); // kept, so that after a reload it is not a second phone
  remember("ticket", ticket);
  let said = "";
  button.disabled = true;
  for (const until = Date.now() + ASKING_MS; Date.now() < until; ) {
    const reply = await request("/api/join", { ticket }).catch(() => null);
    if (reply?.ok && JSON.parse(reply.text).joined) return carryOn(button.dataset.next);
    const message = advice(reply, button.dataset);
    if (message !== said) showNotice({ message });
    said = message;
    await new Promise((resolve) => setTimeout(resolve, EVERY_MS));
  }
  button.disabled = false;
  showNotice({ message: button.dataset.gaveUp, cause: "passing" });
}

document.getElementById("ask")?.addEventListener("click", ask);
