// Changes a page in place to match a fresh one, but never a field that someone has touched.
"use strict";

const touched = new WeakSet();

const isField = (node) => node.matches("input:not([type=hidden]), select, textarea");
const idOf = (node) => node.getAttribute?.("id") ?? null;
const isLike = (a, b) =>
  a.nodeName === b.nodeName && idOf(a) === idOf(b) && a.getAttribute?.("name") === b.getAttribute?.("name");

function morphChildren(old, fresh) {
  let next = old.firstChild;
  for (const wanted of [...fresh.childNodes]) {
    let match = next;
    // Only what has an id or a name is worth looking ahead for.
    const sought = idOf(wanted) || wanted.getAttribute?.("name") || wanted.querySelector?.("[id]");
    while (sought && match && !isLike(match, wanted)) match = match.nextSibling;
    if (!match || !isLike(match, wanted)) {
      old.insertBefore(wanted, next);
      continue;
    }
    // What lies between goes, rather than the match moving, since a move would lose the focus.
    while (next !== match) next = removed(next);
    next = match.nextSibling;
    morph(match, wanted);
  }
  while (next) next = removed(next);
}

function removed(node) {
  const after = node.nextSibling;
  node.remove();
  return after;
}

function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.hasAttribute("data-keep")) return;
  // What an edit began from stays as it was, for as long as the edit is unsent.
  if (old.dataset.pinnedBy && touched.has(old.form.elements[old.dataset.pinnedBy])) return;
  const typed = isField(old) && touched.has(old) ? { value: old.value, checked: old.checked } : null;
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && name !== "open") old.setAttribute(name, value);
  }
  const wanted = isField(old) && (typed ?? { value: fresh.value, checked: fresh.checked });
  if (!old.hasAttribute("data-load")) morphChildren(old, fresh);
  if (wanted && old.type !== "file") {
    if (old.multiple) for (const option of typed ? [] : old.options) option.selected = option.defaultSelected;
    else if (old.value !== wanted.value) old.value = wanted.value;
    if ("checked" in old) old.checked = wanted.checked;
  }
}
