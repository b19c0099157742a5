// Set-up shows only the fields that suit the number of players.

import "./page.js";
import { listen } from "./stream.js";

const form = document.getElementById("setup");

function showFields() {
  const seats = form.elements.seats.value;
  for (const part of form.querySelectorAll("[data-seats]")) {
    part.hidden = part.disabled = !part.dataset.seats.split(" ").includes(seats);
  }
  if (seats !== "2" && form.elements.variant[1].checked) {
    form.elements.variant[0].checked = true;
    form.elements.target.value = form.elements.variant[0].dataset.target;
  }
  if (Number(form.elements.dealer.value) >= Number(seats)) form.elements.dealer.value = "0";
}

form.addEventListener("change", (event) => {
  if (event.target.dataset.target) form.elements.target.value = event.target.dataset.target;
  showFields();
});
// A field that the browser objects to must be in view.
form.addEventListener("invalid", (event) => event.target.closest("details")?.setAttribute("open", ""), true);
showFields();

if ("awaitsGame" in document.body.dataset) {
  listen("/api/events", (state) => state.phase !== "setup" && location.replace("/"));
}
