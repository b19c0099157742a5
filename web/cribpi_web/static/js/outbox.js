// Taps leave one at a time and in order. Each has an id, so sending it again can never count it twice,
// and names the state that it was meant for: a revision, or the tap before it.

import { device, errorIn, randomId, recall, remember, request } from "./net.js";

const RETRY_MS = 500;

export const waiting = () => recall("outbox") ?? [];
export const isOurs = (id) => Boolean(id?.startsWith(device));

export function openOutbox(url, { onChange, onTaken, onRefused, onLost }) {
  let sending = false;

  function keep(taps) {
    remember("outbox", taps);
    onChange();
  }

  async function deliver(tap) {
    const reply = await request(url, tap.body).catch(() => null);
    // A gateway's error says nothing of whether the tap arrived.
    if (!reply || [502, 503, 504].includes(reply.status)) {
      onLost();
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    } else if (reply.ok) {
      onTaken(JSON.parse(reply.text));
      keep(waiting().filter((each) => each.body.id !== tap.body.id));
    } else {
      const later = waiting().filter((each) => each.body.id !== tap.body.id);
      keep([]);
      onRefused(tap, errorIn(reply), later);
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

  flush();
  return function send(action, revision, details) {
    const taps = waiting();
    // Only the first tap can have left the phone. A slip behind it is simply taken out, so that it is never refused.
    const slip = taps.length > 1 && !["undo", "redo"].includes(taps.at(-1).body.action.type);
    if (action.type === "undo" && slip) return keep(taps.slice(0, -1));
    const basis = taps.length ? { after: taps.at(-1).body.id } : { revision };
    keep([...taps, { body: { id: `${device}-${randomId()}`, ...basis, action }, ...details }]);
    flush();
  };
}
