// The study pages: typing a position by touch, and choosing cards from a hand.

import { typed } from "./card_keys.js";
import { choose, chosenWith, paintChoices } from "./card_choice.js";
import { post } from "./controls.js";
import { holdOn, noteTap } from "./tap_guard.js";
import "./page.js";

const fields = [...document.querySelectorAll("[data-cards]")];
let field = null;

function select(chosen) {
  field = chosen;
  for (const each of fields) each.classList.toggle("typed-into", each === chosen);
}

async function goOn(button, cards) {
  const group = button.closest("[data-choose]");
  if (group.dataset.body && !(await post(group, "/study/answers", { cards }))) return;
  location.assign(group.dataset.onward + cards.join("-"));
}

addEventListener("focusin", ({ target }) => fields.includes(target) && select(target));
addEventListener("click", ({ target }) => {
  const button = target.closest("button[type=button]");
  if (!button || holdOn(button) || "idle" in button.dataset) return;
  if (button.id === "type-go") select(fields.at(-1));
  if (field) field.value = typed(field.value, button.dataset) ?? field.value;
  if (!button.closest("[data-choose]")) return;
  noteTap(button);
  if (!button.value) goOn(button, chosenWith(button));
  else if (button.closest("[data-choose='1']")) goOn(button, [button.value]);
  else choose(button);
  paintChoices();
});
select(fields[0]);
