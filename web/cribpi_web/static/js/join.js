// Asks to join, again and again, until the board's button is pressed.

import "./page.js";
import { randomId, request } from "./net.js";
import { showNotice } from "./notice.js";

const ASKING_SECONDS = 60;

async function ask({ currentTarget: button }) {
  const ticket = randomId();
  let said = "";
  button.disabled = true;
  for (let second = 0; second < ASKING_SECONDS; second++) {
    const reply = await request("/api/join", { ticket }).catch(() => null);
    const answer = reply?.ok ? JSON.parse(reply.text) : {};
    if (answer.joined) return location.assign("/");
    const message = answer.crowded ? button.dataset.crowded : button.dataset.asking;
    if (message !== said) showNotice({ message });
    said = message;
    await new Promise((resolve) => setTimeout(resolve, 1000));
  }
  button.disabled = false;
  showNotice({ message: button.dataset.gaveUp });
}

document.getElementById("ask")?.addEventListener("click", ask);
