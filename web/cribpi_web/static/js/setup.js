// Set-up shows only the fields that suit the answers so far, as each part's data-when says.

import { valuesOf } from "./controls.js";
import "./page.js";
import { morph } from "./morph.js";
import { request } from "./net.js";

const form = document.getElementById("setup");
const rivalry = document.getElementById("rivalry");
let hasChosenDoubling = false;
const earlier = [...form.querySelectorAll("#earlier input")];

/** Such as "seats=3,4". */
function holds(condition) {
  const [name, values] = condition.split("=");
  return values.split(",").includes(form.elements[name].value.replaceAll('"', ""));
}

function showFields() {
  if (holds("cards=dealt")) form.elements.seats.value = 2;
  for (const part of form.querySelectorAll("[data-when]")) part.hidden = part.disabled = !part.dataset.when.split(" ").every(holds);
  for (const name of ["dealer", "seating", "counts"]) {
    const offered = [...form.elements[name]].filter((field) => field.offsetParent);
    if (offered.length && !offered.some((field) => field.checked)) offered[0].checked = true;
  }
  const seating = form.querySelector("[name=seating]:checked");
  form.setAttribute("data-then", seating.offsetParent ? `/?seating=${seating.value}` : "/");
  summarise(valuesOf(form));
}

function summarise({ variant = "six-card", target, games, flush, nobs, stinkhole, head_start }) {
  const agreed = document.getElementById("agreed");
  const { to, standard, house } = agreed.dataset;
  const usual = JSON.parse(form.elements.target.dataset.usual)[variant].usual_target;
  const label = (name) => form.querySelector(`[name=${name}]:checked`).parentNode.textContent.trim();
  const isStandard = flush && nobs && !stinkhole;
  const nameOf = (side) => form.elements["players[]"][side].value.trim() || form.elements["players[]"][side].placeholder;
  const headStarts = head_start.map((holes, side) => holes && `${nameOf(side)} +${holes}`);
  form.elements.target.placeholder = usual;
  const parts = [variant !== "six-card" && label("variant"), `${to} ${target ?? usual}${games > 1 ? ` × ${games}` : ""}`, ...headStarts, isStandard ? standard : house];
  agreed.textContent = parts.filter(Boolean).join(" · ");
  for (const name of form.querySelectorAll("[data-names-side]")) name.textContent = form.elements["players[]"][name.dataset.namesSide].value.trim() || name.dataset.unnamed;
}

/** The tally from wood is sent only if it was typed. It outlasts a corrected name, but never covers another pair's own. */
async function showRivalry() {
  const names = () => {
    const { players, opponent = "" } = valuesOf(form);
    return String(new URLSearchParams([...players.map((name) => ["player", name]), ["opponent", opponent]]));
  };
  const asked = names();
  const reply = await request(`/new/rivalry?${asked}`).catch(() => null);
  if (!reply?.ok || asked !== names()) return;
  morph(rivalry, reply.text);
  if (!hasChosenDoubling) form.elements.skunks_double.checked = "doubled" in rivalry.dataset;
  const stored = JSON.parse(rivalry.dataset.earlier);
  earlier.forEach((field, side) => {
    if (stored.length) field.dataset.local = "";
    if ("local" in field.dataset) field.value = stored[side] ?? "";
  });
}

/** A head start was given to a person, and must not pass to whoever takes their seat. */
function dropHeadStart(nameField) {
  const seat = [...form.elements["players[]"]].indexOf(nameField);
  const side = holds("seats=4") ? seat % 2 : seat;
  const headStart = form.elements["head_start[]"][side];
  if (nameField.value.trim() !== nameField.defaultValue && headStart.value === headStart.defaultValue) headStart.value = "";
}

form.addEventListener("change", ({ target }) => {
  if (target.name === "skunks_double") hasChosenDoubling = true;
  if (target.name === "players[]") dropHeadStart(target);
  showFields();
  if (["players[]", "seats", "cards", "opponent"].includes(target.name)) showRivalry();
});
document.getElementById("earlier").addEventListener("input", () => {
  for (const field of earlier) delete field.dataset.local;
});
// Names that were typed on the front page come along.
new URLSearchParams(location.search).getAll("player").forEach((name, seat) => {
  if (seat < 2) form.elements["players[]"][seat].value = name;
});
// A field that the browser objects to must be in view.
form.addEventListener("invalid", (event) => event.target.closest("details")?.setAttribute("open", ""), true);
showFields();

