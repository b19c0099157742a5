// Cards that are chosen together, as two for the crib. A choice outlives an update of the page, but not its cards.

const chosen = new WeakMap(); // by the group's element

export const chosenWith = (button) => (chosen.get(button.closest("[data-choose]")) ?? []).map((card) => card.value);

/** One too many lets the first go. */
export function choose(button) {
  const group = button.closest("[data-choose]");
  const before = chosen.get(group) ?? [];
  const after = before.includes(button) ? before.filter((each) => each !== button) : [...before, button];
  chosen.set(group, after.slice(-group.dataset.choose));
}

export function paintChoices() {
  for (const group of document.querySelectorAll("[data-choose]")) {
    const cards = chosen.get(group) ?? [];
    for (const card of group.querySelectorAll("[value]")) card.setAttribute("aria-pressed", String(cards.includes(card)));
    group.querySelector("[data-with-chosen]")?.toggleAttribute("data-idle", cards.length < group.dataset.choose);
  }
}
