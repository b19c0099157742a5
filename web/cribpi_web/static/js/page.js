// The pages that scroll.

import { useButton, watchForms } from "./controls.js";

function swapColours(event) {
  const taken = [...event.currentTarget.elements].find((each) => each !== event.target && each.value === event.target.value);
  if (taken) taken.value = event.target.dataset.was;
}

function typeCard(event) {
  const key = event.target.closest("button");
  if (!key) return;
  const input = document.getElementById(event.currentTarget.dataset.typesInto);
  const kept = "clear" in key.dataset ? "" : key.value ? input.value : input.value.replace(/\s*\S*\s*$/, "");
  input.value = (kept + key.value).trimStart();
}

function startReplay(replay) {
  const frames = JSON.parse(replay.dataset.frames);
  const slider = replay.querySelector("input");
  const draw = () => {
    const { scores, said, pegs } = frames[slider.valueAsNumber];
    replay.querySelector("b").textContent = scores;
    replay.querySelector("p span").textContent = said;
    slider.setAttribute("aria-valuetext", `${said}. ${scores}`);
    replay.querySelectorAll(".peg").forEach((peg, index) => {
      peg.setAttribute("visibility", pegs[index] ? "visible" : "hidden");
      if (pegs[index]) peg.setAttribute("transform", `translate(${pegs[index]})`);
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

function openLinkedDeal() {
  document.getElementById(location.hash.slice(1) || "none")?.setAttribute("open", "");
}

addEventListener("click", (event) => {
  const button = event.target.closest("button[type=button]");
  if (button) useButton(button);
});
addEventListener("hashchange", openLinkedDeal);
document.getElementById("colours")?.addEventListener("change", swapColours);
document.querySelector("[data-types-into]")?.addEventListener("click", typeCard);
document.querySelectorAll("#replay").forEach(startReplay);
openLinkedDeal();
watchForms();
