// The front page. Until a board has a game, it follows another phone's start to the table.

import "./page.js";
import { listen } from "./stream.js";

const usual = document.getElementById("usual");

usual.addEventListener("input", () => {
  const names = [...usual.querySelectorAll("input")].map((field) => ["player", field.value]);
  usual.querySelector("a").search = new URLSearchParams(names);
});

if ("awaitsGame" in document.body.dataset) {
  let starting = false; // this page has its own way on
  usual.addEventListener("submit", () => {
    starting = true;
  });
  listen("/api/events", (state) => state.phase !== "setup" && !starting && location.replace("/"));
}
