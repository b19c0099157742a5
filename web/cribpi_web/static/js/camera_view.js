// Shows what the camera sees, for as long as the page has a place for it.

import { errorIn, request } from "./net.js";

export async function keepWatching(pauseMs, query = "") {
  for (;;) {
    const watched = document.getElementById("watched");
    const drawn = watched && !document.hidden && (await draw(watched, query));
    await new Promise((resolve) => setTimeout(resolve, drawn ? pauseMs : 1000));
  }
}

async function draw(watched, query) {
  const reply = await request(`/camera/view${query}`).catch(() => null);
  const remarks = watched.querySelector(".remarks");
  if (!reply?.ok) {
    remarks.textContent = errorIn(reply).message;
    return false;
  }
  const { jpeg, html } = JSON.parse(reply.text);
  const canvas = watched.querySelector("canvas");
  const picture = jpeg && (await createImageBitmap(new Blob([Uint8Array.from(atob(jpeg), (byte) => byte.charCodeAt(0))])));
  Object.assign(canvas, { width: picture.width ?? 16, height: picture.height ?? 9 });
  if (picture) canvas.getContext("2d").drawImage(picture, 0, 0);
  remarks.innerHTML = html;
  canvas.nextSibling.replaceWith(remarks.querySelector(".labels"));
  return Boolean(picture);
}
