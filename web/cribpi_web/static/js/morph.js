// Makes the page match new HTML while keeping its elements, so that a finger or the focus stays on its key.

export function morph(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  update(element, template.content.firstElementChild);
}

function update(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.isEqualNode(fresh)) return;
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);

  let next = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    const twin = findTwin(next, child);
    if (twin) {
      while (next !== twin) next = removeAndStep(next);
      next = twin.nextSibling;
      if (!twin.hasAttribute?.("data-keep")) update(twin, child);
    } else {
      old.insertBefore(child, next);
    }
  }
  while (next) next = removeAndStep(next);
}

/** An element with an id is looked for among all that are left; anything else only in the next place. */
function findTwin(from, child) {
  for (let node = from; node; node = child.id ? node.nextSibling : null) {
    if (node.nodeName === child.nodeName && node.id === child.id) return node;
  }
  return null;
}

function removeAndStep(node) {
  const following = node.nextSibling;
  node.remove();
  return following;
}
