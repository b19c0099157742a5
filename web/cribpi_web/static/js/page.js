// The pages that scroll.

import "./comforts.js";
import { post, useButton, watchForms } from "./controls.js";
import { paintHands } from "./hand.js";
import { holdChanged, holdOn, noteTap } from "./tap_guard.js";
import { movePegs } from "./pegs.js";
import { refresh } from "./refresh.js";
import { touch } from "./touch.js";
import { say } from "./voice.js";

const POLL_MS = 1000;

async function pickThrow(button) {
  const group = button.parentNode;
  const buttons = [...group.querySelectorAll("button")];
  const chosen = () => buttons.filter((each) => each.getAttribute("aria-pressed") === "true");
  const choose = (some) => {
    for (const each of buttons) each.setAttribute("aria-pressed", String(some.includes(each)));
  };
  group.saved ??= chosen();
  choose(chosen().length === 1 && chosen()[0] !== button ? [...chosen(), button] : [button]);
  if (chosen().length < 2) return;
  if (await post(group, group.dataset.throws, { cards: chosen().map((each) => each.value) })) regrade(group);
  else choose(group.saved);
}

async function regrade(within) {
  const deal = within.closest("details");
  const coach = document.getElementById("coach");
  const isPolled = Boolean(coach.dataset.poll);
  await refresh(deal);
  for (const group of deal.querySelectorAll(".throws")) group.saved = undefined;
  if ((await refresh(coach)) && !isPolled) poll(coach);
}

function practise(button) {
  noteTap(button);
  touch(() => button.dataset.touch).then(() => holdChanged("surprise"));
}

function startReplay(replay) {
  const frames = JSON.parse(replay.dataset.frames);
  const slider = replay.querySelector("input");
  const draw = () => {
    const { scores, said, pegs } = frames[slider.valueAsNumber];
    replay.querySelector("b").textContent = scores;
    replay.querySelector("p span").textContent = said;
    slider.setAttribute("aria-valuetext", `${said}. ${scores}`);
    movePegs(replay, () => {
      replay.querySelectorAll(".peg").forEach((peg, index) => {
        peg.setAttribute("transform", `translate(${pegs[index].join(" ")})`);
      });
    });
  };
  slider.addEventListener("input", draw);
  for (const button of replay.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      slider.valueAsNumber += Number(button.value);
      draw();
    });
  }
}

/** A part that the server is still working on. */
async function poll(part) {
  while (part.dataset.poll) {
    await new Promise((resolve) => setTimeout(resolve, part.dataset.every ?? POLL_MS));
    if (!document.hidden) await refresh(part, part.dataset.poll);
  }
  // A review's deals are marked once the grades are in.
  const deals = document.getElementById("deals");
  if (deals) await refresh(deals);
}

function openLinkedDeal() {
  document.getElementById(location.hash.slice(1) || "none")?.setAttribute("open", "");
}

addEventListener("click", (event) => {
  const button = event.target.closest("button[type=button]");
  if (!button || holdOn(button)) return;
  if (button.matches(".throws button")) pickThrow(button);
  else if (button.dataset.touch) practise(button);
  else useButton(button)?.then((answer) => answer && "regrade" in button.dataset && regrade(button));
});
// An import answers with its summary, which goes above the list of games that it has changed.
addEventListener("answered", async ({ detail: { html } }) => {
  if (!html) return;
  await refresh(document.querySelector("main"));
  document.getElementById("imported").outerHTML = html;
  document.getElementById("imported").focus();
});
addEventListener("hashchange", openLinkedDeal);
paintHands({ inTurn: false });
document.querySelectorAll("#replay").forEach(startReplay);
document.querySelectorAll("[data-poll]").forEach(poll);
openLinkedDeal();
watchForms();
const lesson = document.querySelector("[data-read-out]");
say(lesson?.dataset.readOut);
// A browser may refuse to speak before the first tap on a page, so a tap on the lesson reads it too.
lesson?.addEventListener("click", () => say(lesson.dataset.readOut));
