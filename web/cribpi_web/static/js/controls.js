// Forms and buttons that post JSON, go somewhere or set a cookie, as their data attributes say.

import { errorIn, randomId, request } from "./net.js";
import { hideNotice, showNotice } from "./notice.js";

const COOKIE_SECONDS = 400 * 24 * 3600;
const ids = new WeakMap();

/** Resolves to the board's answer, if the button posts and is answered. */
export function useButton(button, query) {
  const { go, cookie, then, post: url } = button.dataset;
  if (go) location.assign(go);
  if (cookie) {
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store needs https and a newer Safari
    document.cookie = `${cookie}; path=/; max-age=${COOKIE_SECONDS}; samesite=lax`;
    carryOn(then);
  }
  if (button.matches(".throws button")) pickThrow(button);
  return url ? post(button, url + (query ?? ""), {}) : undefined;
}

export function watchForms(query = "", onAnswer = () => {}) {
  addEventListener("submit", async (event) => {
    if (!event.target.dataset.post) return;
    event.preventDefault();
    const answer = await post(event.target, event.target.dataset.post + query, valuesOf(event.target));
    if (answer) onAnswer(answer);
  });
  addEventListener("change", (event) => {
    const { form } = event.target;
    if (form && "onChange" in form.dataset) form.requestSubmit();
  });
}

/** Text stays text; every other field holds JSON. A name that ends in [] gathers a list. */
export function valuesOf(form) {
  const values = {};
  for (const field of form.querySelectorAll("[name]:enabled:not([data-local])")) {
    const list = field.name.endsWith("[]") && field.name.slice(0, -2);
    const text = field.value.trim() || ("orPlaceholder" in field.dataset ? field.placeholder : "");
    const isText = ["text", "select-one"].includes(field.type) && !("json" in field.dataset);
    const unchosen = ["radio", "checkbox"].includes(field.type) && !field.checked;
    if (list) values[list] ??= [];
    if (field.type === "checkbox" && !list) values[field.name] = field.checked;
    else if (!unchosen && (isText || text)) {
      const value = isText ? text : field.type === "number" ? Number(text) : JSON.parse(text);
      if (list) values[list].push(value);
      else values[field.name] = value;
    }
  }
  return values;
}

async function post(element, url, values) {
  const { body, then, say } = element.dataset;
  // The id stays until it is answered, so that a double tap or a retry starts one game and not two.
  if ("withId" in element.dataset && !ids.has(element)) ids.set(element, randomId());
  const reply = await request(url, { ...JSON.parse(body ?? "{}"), ...values, id: ids.get(element) }).catch(() => null);
  if (!reply?.ok) return showNotice(reply ? errorIn(reply) : { message: document.body.dataset.lost });
  hideNotice();
  if (say) showNotice({ message: say });
  carryOn(then);
  return JSON.parse(reply.text);
}

function carryOn(then) {
  if (!then) return;
  if (!then.startsWith("reload")) return location.assign(then);
  location.hash = then.slice("reload".length);
  location.reload();
}

function pickThrow(button) {
  const group = button.parentNode;
  const chosen = () => [...group.querySelectorAll('[aria-pressed="true"]')];
  const wasChosen = chosen().includes(button);
  if (chosen().length === 2 && !wasChosen) for (const each of chosen()) each.setAttribute("aria-pressed", "false");
  button.setAttribute("aria-pressed", String(!wasChosen));
  if (chosen().length === 2) post(group, group.dataset.throws, { cards: chosen().map((each) => each.value) });
}

// A page that comes back from the browser's cache would show an old game and reuse an old id.
addEventListener("pageshow", (event) => event.persisted && !document.body.dataset.seating && location.reload());
