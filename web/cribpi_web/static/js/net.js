// Requests, and what this phone remembers.

const PATIENCE_MS = 4000;

/** Resolves to {ok, status, text}; rejects only when the board cannot be reached. */
export async function request(url, body, patience = PATIENCE_MS) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), patience);
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  try {
    const response = await fetch(url, { signal: abort.signal, ...(body && post) });
    return { ok: response.ok, status: response.status, text: await response.text() };
  } finally {
    clearTimeout(timer);
  }
}

/** A large file takes as long as it takes. */
export async function upload(url, file) {
  const response = await fetch(url, { method: "POST", headers: { "Content-Type": "application/octet-stream" }, body: file });
  return { ok: response.ok, status: response.status, text: await response.text() };
}

/** For a reply that is missing or is a refusal. */
export function errorIn(reply) {
  if (!reply) return { message: document.body.dataset.lost, cause: "connection" };
  try {
    return JSON.parse(reply.text).error;
  } catch {
    return { message: reply.text };
  }
}

// Plain http has no crypto.randomUUID.
export function randomId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(10)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

const unsaved = new Map(); // for a browser whose storage is blocked or full

export function recall(name) {
  try {
    return unsaved.get(name) ?? JSON.parse(localStorage.getItem(name));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
  return value;
}

export const device = recall("device") ?? remember("device", randomId());

/** For a request. The phone remembers its newest, so that it knows which moves were its own. */
export const newId = () => remember("ids", [randomId(), ...(recall("ids") ?? []).slice(0, 199)])[0];
export const isOurs = (id) => Boolean(recall("ids")?.includes(id));
