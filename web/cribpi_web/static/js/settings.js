// Settings follows what another phone changes, and faults as they come and go.

import { paintComforts } from "./comforts.js";
import "./page.js";
import { refresh } from "./refresh.js";
import { listen } from "./stream.js";

const main = document.querySelector("main");

listen("/api/events", async () => {
  if (main.querySelector("input:active, [aria-busy]") || !(await refresh(main))) return;
  for (const form of main.querySelectorAll("form")) form.reset();
  paintComforts();
});
