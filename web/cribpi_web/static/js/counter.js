// The counter's keys type into its field.

import { typed } from "./card_keys.js";
import "./page.js";
import { onPhoto } from "./photo.js";
import { holdOn, noteTap } from "./tap_guard.js";

const form = document.getElementById("counter");
const input = form.elements.cards;
const given = [...form.querySelectorAll(".given .card")];
let awaitsItsSuit = Boolean(location.hash); // just corrected, so a rank begins the next hand
const SUIT = /[♣♦♥♠]?$/;

function correct(card, rank, suit) {
  card.value = rank ? rank + card.value.match(SUIT)[0] : card.value.replace(SUIT, suit);
  input.value = given.map((each) => each.value).join(" ");
  form.action = `/counter#${given.indexOf(card)}`; // it stays chosen for its suit
  form.requestSubmit();
}

form.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const { rank, suit } = button?.dataset ?? {};
  const chosen = given.find((card) => card.getAttribute("aria-pressed") === "true");
  if (given.includes(button)) {
    if (holdOn(button)) return;
    noteTap(button);
    const wasChosen = button === chosen && !awaitsItsSuit;
    awaitsItsSuit = false;
    for (const card of given) card.setAttribute("aria-pressed", String(card === button && !wasChosen));
  }
  if (chosen && (suit || (rank && !awaitsItsSuit))) return correct(chosen, rank, suit);
  // Once a hand is answered, a rank starts the next one. The other keys still correct this one.
  const text = typed(rank && "answered" in form.dataset ? "" : input.value, button?.dataset ?? {});
  if (text === undefined) return;
  input.value = text;
  chosen?.setAttribute("aria-pressed", "false");
  delete form.dataset.answered;
});
form.addEventListener("change", ({ target }) => target.type === "checkbox" && form.querySelector(".given, .fault") && form.requestSubmit());
given[location.hash.slice(1)]?.setAttribute("aria-pressed", "true");
input.addEventListener("input", () => delete form.dataset.answered);
onPhoto((cards) => {
  input.value = cards.map((card) => card.replace("T", "10")).join(" ");
  form.submit();
});
