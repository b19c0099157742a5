// Turns fingers, the mouse and the keyboard into presses of buttons.

const DOUBLE_TAP_MS = 500;
const WITHIN_A_PAD_MS = 300; // the next step of a pad may well be meant for the same spot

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
      if (type === "pointerup" && key.isConnected && isNear(key, event)) press(key, { since });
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
  const box = key.getBoundingClientRect();
  const slack = 16;
  return x > box.left - slack && x < box.right + slack && y > box.top - slack && y < box.bottom + slack;
}

// The second half of a double tap must not land on whatever has appeared where the key was.
const shield = document.getElementById("shield");
let last = null;
let timer = 0;

export function noteTap(key) {
  const once = "once" in key.dataset;
  const twoStep = !once && ("show" in key.dataset || key.closest("[data-showing]"));
  last = { key, once, box: key.getBoundingClientRect(), until: performance.now() + (twoStep ? WITHIN_A_PAD_MS : DOUBLE_TAP_MS) };
  if (once) raiseShield();
}

export function shieldIfGone() {
  if (last && !last.key.offsetParent) raiseShield();
}

export const justConfirmed = () => !shield.hidden && last.once;

function raiseShield() {
  const { box, until } = last;
  if (performance.now() >= until) return;
  for (const edge of ["left", "top", "width", "height"]) shield.style[edge] = `${box[edge]}px`;
  shield.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => {
    shield.hidden = true;
  }, until - performance.now());
}
