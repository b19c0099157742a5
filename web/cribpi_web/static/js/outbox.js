// Taps leave one at a time and in order. Each has an id, so sending it again can never count it twice, and names
// what its player saw: a revision or the tap before it, and for a seat's own key that seat's moment.

import { device, errorIn, randomId, recall, remember, request } from "./net.js";

const RETRY_MS = 500;
const OUT_OF_TOUCH_MS = 1000; // with a tap unanswered for this long, the screen may be behind the table
const ALREADY_TAKEN = Symbol();

export const waiting = () => recall("outbox") ?? [];
export const isOurs = (id) => Boolean(id?.startsWith(device));

export function openOutbox(url, { onChange, onAnswer, onRefused, onLost }) {
  let sending = false;
  let stopWaiting = () => {};
  let newest = 0; // revision
  let newestBy = "";
  let parked = null; // while the first tap waits for its turn, calling this sends it again

  function keep(taps) {
    remember("outbox", taps);
    onChange(Boolean(parked));
  }

  /** The board has this tap. Its event often says so before its reply, which bad Wi-Fi may hold up for seconds. */
  function taken(id, { by, moments }) {
    const [first, ...later] = waiting();
    if (!first || first.body.id !== id) return;
    // Later taps follow on from this one, if these are the moments that it left.
    for (const tap of by === id ? later : []) tap.body.seen.moment = moments[tap.pad] ?? "";
    keep(later);
    stopWaiting();
  }

  function markBlind(blind, taps = waiting()) {
    for (const tap of taps) tap.body.seen.blind = blind && tap.alone;
    return taps;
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
      remember("outbox", markBlind(true));
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    } else if (reply.ok) {
      const state = JSON.parse(reply.text);
      onAnswer(state);
      if (reply.status === 202) await waitForTurn(state.revision);
      else taken(tap.body.id, state.page);
    } else {
      const dropped = waiting();
      keep([]);
      onRefused(dropped, errorIn(reply));
    }
  }

  async function waitForTurn(revision) {
    const taps = waiting();
    if (taps[1]?.body.action.type === "undo") return keep(saidGo(taps[0]) ? rest(taps, 1, { revision }) : rest(taps, 2, taps[0].body));
    if (newest > revision) return;
    await new Promise((resolve) => {
      parked = resolve;
      onChange(true);
    });
  }

  /** The board entered a go for this waiting card, and nothing since. Taking back the card takes back the go. */
  const saidGo = (tap) => newestBy === `${tap.body.id}-go`;

  function unpark() {
    parked?.();
    parked = null;
    onChange(false);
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

  /** `alone` is for a phone that has one seat's cards only, and so cannot know the order of the play by itself. */
  function send(action, { revision, moment, lost, ...details }) {
    const taps = waiting();
    // Only the first tap can have left the phone. A slip behind it is simply taken out, so that it is never refused.
    const isUnsent = taps.length > (parked ? 0 : 1) && !["undo", "redo"].includes(taps.at(-1).body.action.type);
    if (action.type === "undo" && isUnsent) {
      const slip = taps.pop();
      keep(taps);
      unpark();
      if (!saidGo(slip)) return;
    }
    const basis = taps.length ? { after: taps.at(-1).body.id } : { revision };
    const tap = { body: { id: `${device}-${randomId()}`, ...basis, seen: { moment }, action }, at: Date.now(), ...details };
    markBlind(lost || (taps.length > 0 && (taps[0].body.seen.blind || tap.at - taps[0].at > OUT_OF_TOUCH_MS)), [tap]);
    keep([...taps, tap]);
    flush();
  }

  /** For each new screen. */
  function heard(page, revision) {
    newest = revision;
    newestBy = page.by;
    taken(page.by, page);
    if (parked) unpark();
  }

  function enterNow() {
    const taps = waiting();
    markBlind(false, taps.slice(0, 1));
    keep(taps);
    unpark();
  }

  // A release before this one kept its taps without these.
  remember("outbox", waiting().map((tap) => ({ alone: false, ...tap, body: { seen: {}, ...tap.body } })));
  flush();
  return { send, heard, enterNow };
}

/** The taps from `start` on, of which the first now follows something else. */
function rest(taps, start, { revision, after }) {
  if (taps[start]) taps[start].body = { ...taps[start].body, revision, after };
  return taps.slice(start);
}
