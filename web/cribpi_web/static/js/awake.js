// Keeps the screen on during a game. Plain http has no Wake Lock, and a playing video is the next best thing.

import { isApple } from "./comforts.js";
import { screen, table } from "./live.js";
import { recall, remember } from "./net.js";
import { showNotice } from "./notice.js";

let lock = null;
let video = null;

export function stayAwake() {
  screen.addEventListener("updated", update);
  document.addEventListener("visibilitychange", update);
  addEventListener("click", update);
  update();
}

async function update() {
  const needed = Boolean(table.phase) && table.phase !== "over" && !document.hidden;
  if (!navigator.wakeLock) return playVideo(needed);
  if (needed === Boolean(lock)) return;
  const held = lock;
  lock = needed ? navigator.wakeLock.request("screen").catch(() => null) : null;
  (await held)?.release();
}

/** WebKit stays awake only for a video that has sound, is not muted and does not loop. That can stop music, so there it is a choice. */
function playVideo(needed) {
  if (needed && matchMedia("(pointer: coarse)").matches && !recall("told-of-auto-lock")) {
    showNotice({ message: isApple ? document.body.dataset.keepOn : document.body.dataset.autoLock, cause: "passing" });
    remember("told-of-auto-lock", true);
  }
  if (!needed || (isApple && !recall("awake"))) return video?.pause();
  if (!video) {
    video = Object.assign(document.createElement("video"), { id: "awake", src: "/static/awake.mp4", muted: !isApple, loop: !isApple, playsInline: true });
    video.setAttribute("aria-hidden", "true");
    video.addEventListener("timeupdate", () => {
      if (!video.loop && video.currentTime > video.duration / 2) video.currentTime = 0;
    });
    document.body.append(video);
  }
  if (video.paused) video.play().catch(() => null); // some phones allow it only after a tap
}
