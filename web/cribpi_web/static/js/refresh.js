// Brings a part of a page up to date, without moving what the reader last touched.

import { morph } from "./morph.js";
import { request } from "./net.js";

let touched = null;
addEventListener("click", ({ target }) => {
  touched = target.closest("button, summary");
}, true);

export async function refresh(part, url = location.pathname + location.search) {
  const reply = await request(url).catch(() => null);
  const fresh = reply?.ok && new DOMParser().parseFromString(reply.text, "text/html").querySelector(part.id ? `#${part.id}` : part.localName);
  if (!fresh) return false;
  const top = () => touched?.getBoundingClientRect().top ?? 0;
  const before = top();
  for (const open of [part, ...part.querySelectorAll("details[id]")].filter((each) => each.open)) fresh.ownerDocument.getElementById(open.id)?.setAttribute("open", "");
  morph(part, fresh.outerHTML);
  if (touched?.isConnected) scrollBy(0, top() - before);
  return true;
}
