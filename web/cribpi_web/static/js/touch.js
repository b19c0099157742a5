// Counting by touch. The board judges each touch, one at a time and in order.

import { morph } from "./morph.js";
import { errorIn, recall, remember, request } from "./net.js";
import { announce, showNotice } from "./notice.js";
import { say } from "./voice.js";

let touching = Promise.resolve();

/** Resolves once every touch so far has been answered. */
export const afterTouches = () => touching;

/** `path` is asked for only when its turn comes, since a card's depends on the touches before it. */
export function touch(path) {
  touching = touching.then(async () => {
    const asked = path();
    const reply = await request(asked).catch(() => null);
    if (!reply?.ok) return showNotice(errorIn(reply));
    const parts = new DOMParser().parseFromString(reply.text, "text/html").querySelectorAll("[data-keep]");
    for (const part of parts) {
      const old = document.getElementById(part.id);
      if (old) morph(old, part.outerHTML);
    }
    remember("touch", { id: parts[0]?.id, asked });
    const words = parts[0]?.dataset.say;
    if (!words) return;
    announce(words);
    say(words);
  });
  return touching;
}

/** After a reload, brings back what had been found in the hand that is still on the screen. */
export async function resumeTouching() {
  const { id, asked } = recall("touch") ?? {};
  if (id && document.getElementById(id)) await touch(() => asked);
}
