// The counter's keys type into its field.

import "./page.js";
import { onPhoto } from "./photo.js";

const form = document.getElementById("counter");
const input = form.elements.cards;

form.addEventListener("click", ({ target }) => {
  const { rank, suit, erase, clear } = target.closest("button")?.dataset ?? {};
  // Once a hand is answered, a rank starts the next one. The other keys still correct this one.
  if (rank) input.value = "answered" in form.dataset ? rank : `${input.value} ${rank}`.trim();
  else if (suit) input.value = input.value.trim().replace(/(\S)[♣♦♥♠CDHS]$/i, "$1").replace(/.$/, `$&${suit}`);
  else if (erase !== undefined) input.value = input.value.replace(/\s*\S*\s*$/, "");
  else if (clear !== undefined) input.value = "";
  else return;
  delete form.dataset.answered;
});
input.addEventListener("input", () => delete form.dataset.answered);
onPhoto((cards) => {
  input.value = cards.map((card) => card.replace("T", "10")).join(" ");
  form.submit();
});
