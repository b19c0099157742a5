// Taps leave one at a time and in order. Each has an id, so sending it again can never count it twice, and says
// what its player was looking at. The board enters it only if that is still true.

import { errorIn, newId, recall, remember, request } from "./net.js";

const RETRY_MS = 500;
const ALREADY_TAKEN = Symbol();

export const waiting = () => recall("outbox") ?? [];

export function openOutbox(url, { onChange, onAnswer, onRefused, onLost }) {
  let sending = false;
  let stopWaiting = () => {};

  function keep(taps) {
    remember("outbox", taps);
    onChange();
  }

  /** The board has this tap. Its event often says so before its reply, which bad Wi-Fi may hold up for seconds. */
  function taken(id) {
    const [first, ...later] = waiting();
    if (!first || first.body.id !== id) return;
    keep(later);
    stopWaiting();
  }

  async function deliver(tap) {
    const reply = await new Promise((resolve) => {
      stopWaiting = () => resolve(ALREADY_TAKEN);
      request(url, tap.body).then(resolve, () => resolve(null));
    });
    if (reply === ALREADY_TAKEN) return;
    // A gateway's error says nothing of whether the tap arrived.
    if (!reply || [502, 503, 504].includes(reply.status)) {
      onLost();
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    } else if (reply.ok) {
      onAnswer(JSON.parse(reply.text));
      taken(tap.body.id);
    } else {
      const dropped = waiting();
      keep([]);
      onRefused(dropped, errorIn(reply));
    }
  }

  async function flush() {
    if (sending) return;
    sending = true;
    try {
      while (waiting().length) await deliver(waiting()[0]);
    } finally {
      sending = false;
    }
  }

  function send(action, { revision, game, scores }, details) {
    const taps = waiting();
    // Only the first tap can have left the phone. A slip behind it is simply taken out, so that it is never refused.
    const isUnsent = taps.length > 1 && !["undo", "redo"].includes(taps.at(-1).body.action.type);
    if (action.type === "undo" && isUnsent) return keep(taps.slice(0, -1));
    // The player has in mind the screen and their own taps since, each of which is one more revision.
    const seen = { revision: revision + taps.length, after: taps.at(-1)?.body.id, game, scores };
    keep([...taps, { body: { id: newId(), seen, action }, ...details }]);
    flush();
  }

  flush();
  return { send, taken };
}
