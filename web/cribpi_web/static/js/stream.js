// An event stream that survives locked phones and bad Wi-Fi.

const SILENCE_MS = 12000; // the server pings every 5 s
const TICK_MS = 250;

export function listen(url, onData, onConnection = () => {}) {
  let source = null;
  let retryAt = 0;
  let lastTick = Date.now();

  function close() {
    source?.close();
    source = null;
  }

  function open() {
    close();
    // A browser has only six connections to a host, and hidden tabs must not use them up.
    if (document.hidden) return;
    source = new EventSource(url);
    retryAt = Date.now() + SILENCE_MS / 3;
    const heard = () => {
      retryAt = Date.now() + SILENCE_MS;
      onConnection(true);
    };
    source.addEventListener("message", (event) => {
      heard();
      onData(JSON.parse(event.data));
    });
    source.addEventListener("ping", heard);
    source.addEventListener("full", () => pause(3000));
    source.addEventListener("error", () => {
      pause(400);
      onConnection(false);
    });
  }

  function pause(ms) {
    close();
    retryAt = Date.now() + ms;
  }

  setInterval(() => {
    const now = Date.now();
    const slept = Math.abs(now - lastTick) > 2000; // iOS drops a stream in its sleep without an error
    lastTick = now;
    if (!slept && source && now > retryAt) onConnection(false);
    if (slept || now > retryAt) open();
  }, TICK_MS);
  document.addEventListener("visibilitychange", open);
  addEventListener("online", open);
  addEventListener("offline", () => onConnection(false));
  addEventListener("pageshow", (event) => event.persisted && open());
  addEventListener("pagehide", close);
  open();
}
