// A pad may ask in two steps, such as a rank and then a suit. The half-made choice outlives page updates.

const choices = new Map(); // by the pad's id

export function showStage(key) {
  const pad = key.closest(".pad");
  const { show, pick } = key.dataset;
  if (show) choices.set(pad.id, { stage: show, pick, label: pick ? key.textContent : "" });
  else choices.delete(pad.id);
  const hadFocus = pad.contains(document.activeElement);
  paintStages();
  if (hadFocus) [...pad.querySelectorAll(".key")].find((each) => each.offsetParent).focus();
}

/** The key's action with the earlier pick filled in. The pad returns to its first stage. */
export function takeAction(key, text) {
  const id = key.closest(".pad")?.id;
  const action = JSON.parse(text.replace("%", choices.get(id)?.pick));
  const label = `${choices.get(id)?.label ?? ""}${key.textContent.trim()}`;
  if (choices.delete(id)) paintStages();
  return { action, label };
}

export function paintStages() {
  for (const [id, { stage }] of choices) {
    if (!document.getElementById(id)?.querySelector(`[data-stage="${stage}"]`)) choices.delete(id);
  }
  for (const pad of document.querySelectorAll(".pad")) {
    const choice = choices.get(pad.id);
    pad.toggleAttribute("data-showing", Boolean(choice));
    if (choice) pad.style.setProperty("--picked", JSON.stringify(choice.label));
    for (const stage of pad.children) stage.classList.toggle("shown", stage.dataset.stage === choice?.stage);
  }
}
