// Forms and buttons that post JSON, send a file or go somewhere, as their data attributes say.

import { holdChanged } from "./tap_guard.js";
import { errorIn, newId, recall, remember, request, upload } from "./net.js";
import { hideNotice, showNotice } from "./notice.js";

const SLOW_MS = 600_000;
const ids = new WeakMap();
const leaving = new WeakSet();
const question = document.getElementById("question");

/** Resolves to the board's answer, if the button posts and is answered. */
export function useButton(button, query = "") {
  const { go, post: url } = button.dataset;
  if (go) location.assign(go);
  return url ? post(button, url + query, {}) : undefined;
}

export function watchForms() {
  addEventListener("submit", async (event) => {
    const form = event.target;
    if (!form.dataset.post) return;
    event.preventDefault();
    const answer = await post(form, form.dataset.post, valuesOf(form));
    if ("onChange" in form.dataset) settle(form, answer);
  });
  addEventListener("change", ({ target }) => {
    if (target.dataset.upload) sendFile(target);
    else if (target.form && "goOnChange" in target.form.dataset) target.form.submit();
    else if (target.form && "onChange" in target.form.dataset) target.form.requestSubmit();
  });
}

/** Text stays text; every other field holds JSON. A name that ends in [] gathers a list. */
export function valuesOf(form) {
  const values = {};
  for (const field of form.querySelectorAll("[name]:enabled:not([data-local])")) {
    const value = jsonOf(field);
    if (field.name.endsWith("[]")) values[field.name.slice(0, -2)] = [...(values[field.name.slice(0, -2)] ?? []), value];
    else if (value !== undefined) values[field.name] = value;
  }
  return values;
}

function jsonOf(field) {
  if (field.type === "checkbox") return field.checked;
  if ("exact" in field.dataset) return field.value;
  const text = field.value.trim() || ("orPlaceholder" in field.dataset ? field.placeholder : "");
  if (["text", "select-one"].includes(field.type) && !("json" in field.dataset)) return text;
  if (!text || (field.type === "radio" && !field.checked)) return undefined;
  return field.type === "number" ? Number(text) : JSON.parse(text);
}

/** A control that leads to another page is sent once, however often it is tapped on the way there. */
export async function post(element, url, values) {
  if (leaving.has(element)) return;
  if (element.dataset.then) leaving.add(element);
  const answer = await send(element, url, values);
  if (!answer) leaving.delete(element);
  return answer;
}

async function send(element, url, values) {
  const { ask, body } = element.dataset;
  if (ask && !(await agrees(ask))) return;
  // The id stays until it is answered, so that a double tap or a retry starts one game and not two.
  if ("withId" in element.dataset && !ids.has(element)) ids.set(element, newId());
  const isSlow = "slow" in element.dataset;
  if (isSlow) element.setAttribute("aria-busy", "true");
  const sent = { ...JSON.parse(body ?? "{}"), ...values, id: ids.get(element) };
  const reply = await request(url, sent, isSlow ? SLOW_MS : undefined).catch(() => null);
  element.removeAttribute("aria-busy");
  const error = reply?.ok ? null : errorIn(reply);
  if (error?.code === "game_on_table") {
    return (await agrees(error.message)) ? send(element, url, { ...values, revision: error.revision }) : undefined;
  }
  return conclude(element, reply);
}

async function sendFile(input) {
  const [file] = input.files;
  if (file && (!input.dataset.ask || (await agrees(input.dataset.ask)))) {
    input.parentNode.setAttribute("aria-busy", "true");
    conclude(input, await upload(input.dataset.upload, file).catch(() => null));
    input.parentNode.removeAttribute("aria-busy");
  }
  input.value = "";
}

function conclude(element, reply) {
  if (!reply?.ok) return showNotice(errorIn(reply));
  const answer = JSON.parse(reply.text);
  const { then, say = answer.say } = element.dataset;
  hideNotice();
  element.dispatchEvent(new CustomEvent("answered", { bubbles: true, detail: answer }));
  if (then) {
    remember("say", say ?? null);
    carryOn(then);
  } else if (say) {
    showNotice({ message: say });
  }
  return answer;
}

/** A field that saves itself shows only what has been saved. */
function settle(form, saved) {
  if (!saved) return form.reset();
  for (const field of form.querySelectorAll("input")) Object.assign(field, { defaultValue: field.value, defaultChecked: field.checked });
  for (const option of form.querySelectorAll("option")) option.defaultSelected = option.selected;
}

/** The answer is taken from the form itself. A dialog's close event comes late, and could answer the next question. */
export function agrees(text) {
  question.querySelector("p").textContent = text;
  if (!question.open) question.showModal();
  holdChanged("surprise");
  return answerTo(question).then((answer) => {
    holdChanged("surprise");
    return answer === "yes";
  });
}

/** Resolves to the value of the button that ends an open dialog, or to "" for Escape. */
export function answerTo(dialog) {
  return new Promise((resolve) => {
    const end = (event) => {
      event.preventDefault();
      dialog.close();
      resolve(event.submitter?.value ?? "");
    };
    dialog.onsubmit = end;
    dialog.oncancel = end;
  });
}

export function carryOn(then) {
  if (then === "reload") location.reload();
  else location.assign(then);
}

if (recall("say")) showNotice({ message: recall("say") });
remember("say", null);

// A page that comes back from the browser's cache would show an old game and reuse an old id.
addEventListener("pageshow", (event) => event.persisted && !document.body.dataset.seating && location.reload());
