// Messages, shown and announced through the page's one live region.

const notice = document.getElementById("notice");
const announcer = document.getElementById("announcer");

export function announce(text) {
  announcer.textContent = text;
}

export function showNotice({ message, code, check_cards }) {
  notice.querySelector("p").textContent = message;
  document.getElementById("notice-fix").hidden = !check_cards;
  document.getElementById("notice-join").hidden = code !== "not_joined";
  // A modal dialog hides and silences everything outside it.
  (document.querySelector("dialog[open]") ?? document.body).append(notice.parentNode);
  notice.hidden = false;
  announce(message);
}

export function hideNotice() {
  notice.hidden = true;
}

export function showConnection({ lost, queued }) {
  const [lostPart, queuedPart] = ["lost", "queued"].map((id) => document.getElementById(id));
  if (lost && lostPart.hidden) announce(lostPart.textContent);
  if (lost !== undefined) lostPart.hidden = !lost;
  if (queued !== undefined) {
    queuedPart.hidden = !queued;
    queuedPart.querySelector("b").textContent = queued;
  }
  lostPart.parentNode.hidden = lostPart.hidden && queuedPart.hidden;
}

document.getElementById("notice-close").addEventListener("click", hideNotice);
document.getElementById("loading").remove();
