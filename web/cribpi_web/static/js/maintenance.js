// The owner's pages for the board itself: keeping a test pattern lit, and waiting for a restart.

import { carryOn } from "./controls.js";
import { remember, request } from "./net.js";
import { showNotice } from "./notice.js";
import "./page.js";

const PATTERN_MS = 2000;
const LONGEST_LOOK_MS = 300_000;
const RESTART_POLL_MS = 500;
const pattern = document.querySelector("[data-pattern]")?.dataset.pattern;

const isForgotten = () => document.hidden || performance.now() > LONGEST_LOOK_MS;
const showPattern = () => isForgotten() || request("/maintenance/lights", { pattern }).catch(() => {});

async function restarted(oldRun) {
  const reply = await request("/maintenance/run").catch(() => null);
  if (reply?.ok && JSON.parse(reply.text).run !== oldRun) return;
  await new Promise((resolve) => setTimeout(resolve, RESTART_POLL_MS));
  return restarted(oldRun);
}

addEventListener("answered", async ({ target, detail: { run } }) => {
  const { restarting, saved, onward } = target.dataset;
  if (!restarting) return;
  if (run) {
    showNotice({ message: restarting });
    document.querySelector("main").inert = true;
    await restarted(run);
  }
  remember("say", saved ?? null);
  carryOn(onward ?? "reload");
});
if (pattern) {
  showPattern();
  setInterval(showPattern, PATTERN_MS);
}
