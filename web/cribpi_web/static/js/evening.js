// Choosing players by name, for a result or for an evening.

import { agrees, carryOn, post, valuesOf } from "./controls.js";
import { remember } from "./net.js";
import { hideNotice, showNotice } from "./notice.js";
import "./page.js";
import { holdOn, noteTap } from "./tap_guard.js";

const form = document.querySelector("#result, #field");
const chips = form?.querySelector(".chips");
const newName = document.getElementById("new-name");
let chosen = []; // buttons, in the order in which they were tapped

const filled = (text, ...values) => text.replace(/\{(\d)\}/g, (_, place) => values[place]);
const perSide = () => (form.elements.pairs?.checked ? 2 : 1);

function paint() {
  const { count, winner, loser, beat, won, lost } = form.dataset;
  for (const chip of chips.children) {
    const place = chosen.indexOf(chip);
    chip.setAttribute("aria-pressed", String(place >= 0));
    chip.dataset.outcome = (place >= 0 && (place < perSide() ? won : lost)) || "";
  }
  hideNotice("unfinished");
  const [winners, losers] = [chosen.slice(0, perSide()), chosen.slice(perSide())].map((side) => side.map((chip) => chip.textContent).join(" + "));
  let words = count ? filled(count, chosen.length) : filled(beat, winners, losers);
  if (!count && chosen.length < 2 * perSide()) words = chosen.length < perSide() ? winner : `${filled(beat, winners, `${losers}…`)} ${loser}`;
  document.getElementById("so-far").textContent = words;
}

function choose(chip) {
  const isFull = form.id === "result" && chosen.length >= 2 * perSide();
  if ("onlyTwo" in form.dataset) chosen = [chip, ...[...chips.children].filter((each) => each !== chip)];
  else if (chosen.includes(chip)) chosen = chosen.filter((each) => each !== chip);
  else chosen = [...(isFull ? chosen.slice(0, -1) : chosen), chip];
  paint();
  if (form.id === "result" && chosen.length === 2 * perSide() && !form.elements.lost.value) form.elements.lost.focus();
}

function addName() {
  const name = newName?.value.trim();
  if (!name) return;
  const known = [...chips.children].find((each) => each.value.toLowerCase() === name.toLowerCase());
  const chip = known ?? chips.appendChild(Object.assign(document.createElement("button"), { type: "button", value: name, textContent: name }));
  chip.dataset.once = "";
  newName.value = "";
  if (!chosen.includes(chip)) choose(chip);
}

async function addResult() {
  if (chosen.length !== 2 * perSide()) return showNotice({ message: form.dataset.unfinished, cause: "unfinished" });
  const { lost, short, date } = form.elements;
  const names = chosen.map((chip) => chip.value);
  const players = perSide() === 2 ? [names[0], names[2], names[1], names[3]] : names;
  const result = { players, scores: [short?.checked ? 61 : 121, lost.valueAsNumber] };
  if (date?.value && date.value !== date.defaultValue) result.date = date.value;
  let answer = await post(form, "/api/results", result);
  const isInDoubt = answer && !answer.added && !("onlyTwo" in form.dataset);
  if (isInDoubt && (await agrees(form.dataset.hereAlready))) answer = await post(form, "/api/results", { ...result, another: true });
  if (!answer) return;
  remember("say", answer.added ? form.dataset.added : form.dataset.countedOnce);
  carryOn(form.dataset.onward);
}

form?.addEventListener("click", ({ target }) => {
  const chip = target.closest(".chips button");
  if (target.id === "add-name") addName();
  if (!chip || holdOn(chip)) return;
  noteTap(chip);
  choose(chip);
});
form?.addEventListener("change", ({ target }) => {
  if (target.name === "kind") document.getElementById("round-count").hidden = target.value !== '"rounds"';
  if (target.name === "pairs") chosen = chosen.slice(0, 2 * perSide());
  paint();
});
newName?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  addName();
});
form?.addEventListener("submit", (event) => {
  event.preventDefault();
  addName();
  if (form.id === "result") addResult();
  else post(form, "/evening/start", { ...valuesOf(form), players: chosen.map((chip) => chip.value) });
});
document.getElementById("print")?.addEventListener("click", () => print());
