// Each combination of a counted hand lifts its own cards: in turn at first, and then whichever is tapped.

const SECONDS_EACH = 1.3;
const shown = new WeakMap(); // by hand: which hand it is, its chosen combination, and the timer

export function paintHands({ inTurn }) {
  for (const hand of document.querySelectorAll(".counting:has([data-places])")) {
    const name = hand.querySelector(".hand").textContent + hand.querySelector(".combinations").textContent;
    if (shown.get(hand)?.name !== name) {
      clearInterval(shown.get(hand)?.timer);
      const moving = inTurn && !matchMedia("(prefers-reduced-motion: reduce)").matches;
      shown.set(hand, { name, chosen: 0, timer: moving && setInterval(() => advance(hand), 1000 * SECONDS_EACH) });
    }
    paint(hand);
  }
}

function advance(hand) {
  const state = shown.get(hand);
  if (state.chosen + 1 >= hand.querySelectorAll("[data-places]").length) return clearInterval(state.timer);
  state.chosen += 1;
  paint(hand);
}

function paint(hand) {
  const buttons = [...hand.querySelectorAll("[data-places]")];
  const chosen = buttons[shown.get(hand).chosen];
  for (const button of buttons) button.setAttribute("aria-pressed", String(button === chosen));
  hand.querySelector(".caption").textContent = chosen.dataset.words;
  hand.querySelectorAll(".hand .card").forEach((card, place) => {
    card.classList.toggle("raised", chosen.dataset.places.split(" ").includes(String(place)));
  });
}

addEventListener("click", (event) => {
  const button = event.target.closest("[data-places]");
  if (!button) return;
  const hand = button.closest(".counting");
  clearInterval(shown.get(hand).timer);
  shown.get(hand).chosen = [...button.parentNode.children].indexOf(button);
  paint(hand);
});
