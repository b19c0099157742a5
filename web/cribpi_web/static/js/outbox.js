// Taps leave one at a time and in order. Each has an id, so sending it again can never count it twice, and names
// what its player saw: a revision or the tap before it, and for a seat's own key that seat's moment.

import { errorIn, newId, recall, remember, request } from "./net.js";

const RETRY_MS = 500;
const ALREADY_TAKEN = Symbol();

export const waiting = () => recall("outbox") ?? [];

export function openOutbox(url, { onChange, onAnswer, onTaken, onRefused, onLost }) {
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
    onTaken(first);
  }

  /** A tap that has waited is good only if nothing has moved. One that races other phones is only asked about. */
  function noteWaiting() {
    const taps = waiting();
    for (const tap of taps) tap.body.seen = { waited: tap.races };
    remember("outbox", taps);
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
      noteWaiting();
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

  function send(action, { revision, seen, ...details }) {
    const taps = waiting();
    // Only the first tap can have left the phone. A slip behind it is simply taken out, so that it is never refused.
    const isUnsent = taps.length > 1 && !["undo", "redo"].includes(taps.at(-1).body.action.type);
    if (action.type === "undo" && isUnsent) return keep(taps.slice(0, -1));
    const basis = taps.length ? { after: taps.at(-1).body.id, seen: { at: seen.at } } : { revision, seen };
    keep([...taps, { body: { id: newId(), ...basis, action }, ...details }]);
    flush();
  }

  noteWaiting(); // whatever is here is from before this page was loaded
  flush();
  return { send, taken };
}
