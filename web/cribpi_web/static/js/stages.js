// A pad may ask in two stages, such as a rank and then a suit. A half-made choice outlives an update of the page,
// but not its pad or its step of the deal.

const choices = new Map(); // by the pad's element

export const labelOf = (key) => key.dataset.label ?? key.textContent.trim().replace(/\s+/g, " ");

export function showStage(key) {
  const pad = key.closest(".pad");
  const { show, pick } = key.dataset;
  if (show) choices.set(pad, { stage: show, pick, label: pick ? (key.lastElementChild.textContent.match(/^\d+/)?.[0] ?? key.textContent) : "" });
  else choices.delete(pad);
  const hadFocus = pad.contains(document.activeElement);
  paintStages();
  if (hadFocus) [...pad.querySelectorAll(".key")].find((each) => each.offsetParent).focus();
}

/** A button's action, and the name of the whole tap. Its pad returns to the first stage. */
export function takeAction(key) {
  const pad = key.closest(".pad");
  const choice = choices.get(pad);
  const action = key.dataset.byPick ? JSON.parse(key.dataset.byPick)[choice?.pick] : JSON.parse(key.dataset.action);
  if (choices.delete(pad)) paintStages();
  return { action, label: [choice?.label, labelOf(key)].filter(Boolean).join(key.matches(".suit") ? "" : " ") };
}

/** Returns the names of the choices that were dropped. */
export function dropChoices(isStale) {
  const stale = [...choices].filter(([pad]) => isStale(pad));
  for (const [pad] of stale) choices.delete(pad);
  return stale.map(([, choice]) => choice.label).filter(Boolean);
}

export function paintStages() {
  for (const [pad, { stage }] of choices) {
    if (!pad.isConnected || !pad.querySelector(`[data-stage="${stage}"]`)) choices.delete(pad);
  }
  for (const pad of document.querySelectorAll(".pad")) {
    const choice = choices.get(pad);
    pad.toggleAttribute("data-showing", Boolean(choice));
    if (choice) pad.style.setProperty("--picked", JSON.stringify(choice.label));
    for (const stage of pad.children) stage.classList.toggle("shown", stage.dataset.stage === choice?.stage);
  }
}
