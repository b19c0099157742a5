// Turns fingers, the mouse and the keyboard into presses of buttons.

import { overlaps } from "./tap_guard.js";

export function onPress(press) {
  const down = new Map();
  let answered = false;

  // Keys answer to the pointer itself: browsers send no click when two fingers overlap.
  addEventListener("pointerdown", (event) => {
    answered = false;
    const key = event.button === 0 && event.target.closest("#screen .key");
    if (!key) return;
    key.classList.add("down");
    down.set(event.pointerId, { key, since: performance.now() });
  });
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, (event) => {
      const { key, since } = down.get(event.pointerId) ?? {};
      if (!down.delete(event.pointerId)) return;
      key.classList.remove("down");
      answered = true;
      if (type === "pointerup" && (!key.isConnected || isNear(key, event))) press(key, { since });
    });
  }
  addEventListener("click", (event) => {
    const button = event.target.closest("button[type=button]");
    const echo = answered && event.detail > 0;
    answered = false;
    if (button && !echo) press(button, {});
  });

  addEventListener("keydown", (event) => {
    const focus = event.target;
    const onAButton = event.key === "Enter" && focus.closest("button");
    if (event.repeat && onAButton) event.preventDefault();
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || onAButton || focus.closest("input")) return;
    const keys = (document.querySelector("dialog[open]") ?? document).querySelectorAll("[data-key]");
    const key = [...keys].findLast((each) => each.dataset.key.split(" ").includes(event.key.toLowerCase()) && each.offsetParent);
    if (!key) return;
    event.preventDefault();
    press(key, { typed: true });
  });
}

function isNear(key, { clientX: x, clientY: y }) {
  return overlaps(key.getBoundingClientRect(), { left: x, right: x, top: y, bottom: y });
}
