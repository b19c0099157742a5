// A page is drawn before its modules have come, for a second or more on bad Wi-Fi. This plain script is there
// first: it keeps what is done meanwhile, and does it again once the modules say that they are listening.

(() => {
  const RETRY_MS = 1000;
  const early = new AbortController();
  const kept = [];

  function keep(event) {
    if (event.type === "click" && !event.target.closest("button[type=button]")) return;
    if (event.type === "submit") {
      if (!event.target.dataset.post) return;
      event.preventDefault();
    }
    kept.push([event.target, event]);
  }

  function handOver() {
    early.abort();
    for (const [target, event] of kept) target.dispatchEvent(new event.constructor(event.type, event));
  }

  /** A browser never asks again for a module that failed, so only a reload can mend the page. */
  function reloadOnceReachable() {
    document.querySelector("main").inert = true;
    for (const id of ["connection", "lost"]) document.getElementById(id).hidden = false;
    const retry = () => fetch("/api/state").then(() => location.reload(), reloadOnceReachable);
    setTimeout(retry, RETRY_MS);
  }

  const untilHandOver = { capture: true, signal: early.signal };
  for (const type of ["click", "keydown", "change", "submit"]) addEventListener(type, keep, untilHandOver);
  addEventListener("error", (event) => event.target instanceof HTMLScriptElement && reloadOnceReachable(), untilHandOver);
  addEventListener("listening", handOver, untilHandOver);
})();
