// Pages are rendered on the server. This sends forms without a reload, and keeps a page current
// by fetching it again and changing only what differs, never a field that someone has touched.
"use strict";

const root = document.documentElement;
const SCRIPTED = { "X-Rushlight": "1" };
const DOUBLE_TAP_MS = 400;
const PATIENCE_SECONDS = 3;
const SILENCE_MS = 10_000; // the table speaks every 4 seconds
const RETRY_MS = 1500;
const touched = new WeakSet();
const loads = new WeakMap();

const lightWanted = matchMedia("(prefers-color-scheme: light)");
const setTheme = () => (root.dataset.theme = localStorage.theme ?? (lightWanted.matches ? "light" : "dark"));
lightWanted.addEventListener("change", setTheme);
setTheme();

const randomWord = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

function toast(text, kind) {
  const note = Object.assign(document.createElement("p"), { textContent: text, className: kind });
  if (kind === "error") note.setAttribute("role", "alert");
  document.getElementById("toasts").append(note);
  setTimeout(() => note.remove(), (kind === "said" ? 2000 : 5000) + 30 * text.length);
}

// Changing a page in place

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

// Each fetch for a target cancels the one before, so an old answer never replaces a newer one.
async function fetchFor(target, url, options = {}, stop = new AbortController(), standsFor = url) {
  loads.get(target)?.stop.abort();
  loads.set(target, { url: standsFor, stop });
  try {
    const answer = await fetch(url, { ...options, signal: stop.signal });
    return { answer, text: await answer.text() };
  } catch {
    if (!stop.signal.aborted) loads.delete(target);
    return null;
  }
}

function errorIn({ text }) {
  try {
    return JSON.parse(text).error;
  } catch {
    return text;
  }
}

async function fill(target, url, options) {
  target.setAttribute("aria-busy", "true");
  const stop = new AbortController();
  const withdraw = offerToStop(stop);
  const got = await fetchFor(target, url, { ...options, headers: SCRIPTED }, stop);
  withdraw();
  if (!got) return;
  const fresh = document.createElement("div");
  if (got.answer.ok) fresh.innerHTML = got.text;
  else fresh.append(Object.assign(document.createElement("p"), { textContent: errorIn(got), className: "hurt message-line" }));
  morphChildren(target, fresh);
  target.removeAttribute("aria-busy");
  const finer = target.querySelector("[data-finer]")?.dataset.finer;
  if (finer) refine(target, finer);
}

// A rough answer says how rough it is, and stays in sight unless a finer one comes.
async function refine(target, url) {
  const got = await fetchFor(target, url, { headers: SCRIPTED }, new AbortController(), target.dataset.load);
  if (got?.answer.ok) morphChildren(target, Object.assign(document.createElement("div"), { innerHTML: got.text }));
}

function loadLazyParts() {
  for (const part of document.querySelectorAll("[data-load]")) {
    if (loads.get(part)?.url !== part.dataset.load) fill(part, part.dataset.load);
  }
}

let fetching = null; // the stamp that a refresh is under way for

// It ends once the page is current, even if a later refresh has taken over.
function refresh(stamp = null, patience = SILENCE_MS / 3) {
  const asked = (fetching = { stamp, patience, since: Date.now() });
  return (asked.done = fetchAndShow(asked));
}

async function fetchAndShow(asked) {
  const got = await fetchFor(root, location.href);
  if (fetching !== asked) return fetching?.done;
  fetching = null;
  // A fault that is not one of the table's own pages would take the place of this one for good.
  const failed = !got || (got.answer.status >= 500 && !got.text.includes("<html"));
  root.classList.toggle("offline", failed);
  if (failed) return void setTimeout(() => fetching || refresh(), RETRY_MS);
  if (got.answer.redirected) return location.assign(got.answer.url);
  const fresh = new DOMParser().parseFromString(got.text, "text/html");
  document.title = fresh.title;
  morph(document.body, fresh.body);
  document.dispatchEvent(new Event("refreshed"));
  loadLazyParts();
  for (const form of document.querySelectorAll("form[data-preview]")) preview(form);
}

// Forms

const lastSent = new Map();

// Counts the seconds of slow work, beside a button that stops it. Gives a function that ends this.
function offerToStop(stop) {
  const note = Object.assign(document.createElement("p"), { className: "notice working" });
  const words = document.createTextNode("");
  note.append(words, Object.assign(document.createElement("button"), { textContent: "Stop", onclick: () => stop.abort() }));
  let seconds = 0;
  const clock = setInterval(() => {
    words.data = `Working, for ${++seconds} seconds so far. `;
    if (seconds >= PATIENCE_SECONDS && !note.isConnected) document.getElementById("toasts").append(note);
  }, 1000);
  return () => {
    clearInterval(clock);
    note.remove();
  };
}

// For a page that is only there to be looked at while its form's answer is made.
function waitFor(form) {
  const show = (working) => form.querySelectorAll("[data-while]").forEach((part) => (part.hidden = part.dataset.while !== working));
  form.addEventListener("submit", () => {
    const withdraw = offerToStop({ abort: () => (window.stop(), withdraw(), show("stopped")) });
    show("working");
  });
  form.requestSubmit();
}

async function send(form, submitter) {
  const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const key = [url, submitter?.textContent, submitter?.closest("[id]")?.getAttribute("id")].join();
  if (performance.now() < (lastSent.get(key) ?? 0)) return;
  const question = submitter?.dataset.confirm ?? form.dataset.confirm;
  if (question && !confirm(question)) return;
  lastSent.set(key, Infinity);
  const began = performance.now();
  const draft = form.querySelector("[data-draft]");
  const sent = draft?.value;
  const stop = new AbortController();
  const withdraw = submitter?.hasAttribute("data-slow") ? offerToStop(stop) : null;
  // A request that is lost on the way may otherwise never fail.
  const lost = form.hasAttribute("data-once") && setTimeout(() => stop.abort(), SILENCE_MS);
  form.setAttribute("aria-busy", "true");
  try {
    const body = new FormData(form);
    if (submitter?.name) body.append(submitter.name, submitter.value);
    if (form.hasAttribute("data-once")) body.set("stamp", randomWord());
    const answered = asFirstSent(url, body);
    // A form that is sent as its page is left must still arrive.
    const keepalive = Boolean(form.querySelector("[data-saves-itself]"));
    const answer = await fetch(url, { method: "POST", body, headers: SCRIPTED, keepalive, signal: stop.signal });
    const text = await answer.text();
    if (answer.status < 500) answered();
    document.getElementById("toasts").replaceChildren();
    if (answer.ok) {
      const { said, notices, go } = JSON.parse(text);
      if (draft) settle(draft, sent, notices);
      else clearSent(form, body);
      keepTyping(form);
      if (go) {
        sessionStorage.toasts = JSON.stringify({ said, notices });
        return location.assign(go);
      }
      showToasts({ said, notices });
    } else {
      toast(errorIn({ text }), "error");
    }
    await refresh();
  } catch {
    if (stop.signal.aborted && withdraw) toast("Stopped.", "said");
    else toast("The table did not answer. Press it again: if it was done, it is not done twice.", "error");
  } finally {
    withdraw?.();
    clearTimeout(lost);
    form.removeAttribute("aria-busy");
    lastSent.set(key, began + DOUBLE_TAP_MS);
  }
}

// The table does the same form from the same page only once. So one that got no answer is sent
// again with the stamp that it first had. Gives a function to call once an answer has come.
function asFirstSent(url, body) {
  if (!body.has("stamp")) return () => {};
  const key = "unanswered " + JSON.stringify([url, [...body].filter(([name]) => name !== "stamp")]);
  const stamp = sessionStorage.getItem(key) ?? body.get("stamp");
  body.set("stamp", stamp);
  remember(sessionStorage, key, stamp);
  return () => sessionStorage.removeItem(key);
}

// A full store must not stop the form.
function remember(store, key, value) {
  try {
    store.setItem(key, value);
  } catch {}
}

// What was typed while the form was on its way stays, and so does a tick that is sticky.
function clearSent(form, body) {
  const stays = (field) => field.hasAttribute("data-sticky") || (isText(field) && !body.getAll(field.name).includes(field.value));
  const kept = [...form.elements].filter((field) => touched.has(field) && stays(field)).map((field) => [field, field.value, field.checked]);
  const saved = [...form.querySelectorAll("[data-saves-itself]")];
  for (const field of saved) field.defaultValue = body.get(field.name);
  for (const field of form.elements) touched.delete(field);
  form.reset();
  for (const [field, value, checked] of kept) touched.add(Object.assign(field, { value, checked }));
}

// Text that has not been sent is kept in this browser, with the rest of its form, and comes back
// with the form. The table itself keeps the encounter that is being built.
const isText = (field) => field.matches("textarea, input:not([type])");
const typingKey = (form) => `typed ${document.body.dataset.whose} ${idOf(form)} ${form.querySelector("[name=name][type=hidden]")?.value}`;
const usualOf = (field) => (field.type === "checkbox" || field.type === "radio" ? field.value : field.defaultValue ?? "");

function keepTyping(form) {
  if (form.getAttribute("method") !== "post" || !idOf(form) || form.querySelector("[data-kept-by-table]")) return;
  const fields = [...form.elements].filter((field) => touched.has(field) && field.type !== "file");
  const unsent = fields.some((field) => isText(field) && field.value !== field.defaultValue);
  const kept = fields.filter((field) => unsent || (field.hasAttribute("data-sticky") && field.checked));
  if (!kept.length) return localStorage.removeItem(typingKey(form));
  remember(localStorage, typingKey(form), JSON.stringify(kept.map((field) => [field.name, usualOf(field), field.value, field.checked])));
}

function resumeTyping() {
  for (const form of document.forms) {
    for (const [name, usual, value, checked] of JSON.parse(localStorage.getItem(typingKey(form)) ?? "[]")) {
      // If the saved value has changed meanwhile, the old typing would hide it.
      const field = [...form.elements].find((each) => each.name === name && usualOf(each) === usual);
      if (field && !touched.has(field)) touched.add(Object.assign(field, { value, checked }));
    }
  }
}

// A data-draft field is a long text. What was typed while it was being saved stays, as a new edit.
function settle(draft, sent, notices) {
  for (const pinned of draft.form.querySelectorAll("[data-pinned-by]")) delete pinned.dataset.pinnedBy;
  if (draft.value === sent) touched.delete(draft);
  else notices.push("You typed on meanwhile, so the editor keeps your text. Saving it replaces the saved one.");
}

addEventListener("beforeunload", (event) => {
  const draft = document.querySelector("[data-draft]");
  if (touched.has(draft) && draft.value !== draft.defaultValue) event.preventDefault();
});

function showToasts({ said, notices }) {
  if (said.length) toast(said.join("\n"), "said");
  for (const notice of notices) toast(notice, "notice");
}

// A form with data-preview shows, in its [data-preview-here], what that url makes of its fields.
function preview(form) {
  const target = form.querySelector("[data-preview-here]") ?? document.getElementById(form.dataset.into);
  fill(target, form.dataset.preview, { method: "POST", body: new FormData(form) });
}

// Before iOS 15.4, a submit event does not say which button was pressed. Enter clicks one too.
let pressed = null;
document.addEventListener("click", ({ target }) => (pressed = target.closest("button")), true);

document.addEventListener("submit", (event) => {
  if (event.target.getAttribute("method") !== "post" || [event.target, pressed].some((each) => each?.closest("form") === event.target && each.hasAttribute("data-plain"))) return;
  event.preventDefault();
  send(event.target, pressed?.form === event.target ? pressed : null);
});

let typing;
document.addEventListener("input", ({ target }) => {
  for (const field of target.type === "radio" ? target.form.elements : [target]) {
    if (field.name === target.name) touched.add(field);
  }
  // A press that follows an edit is no double tap.
  for (const [key, until] of lastSent) if (until < Infinity) lastSent.delete(key);
  if (target.form) keepTyping(target.form);
  if (target.hasAttribute("data-send")) send(target.form, null);
  if (!target.form?.dataset.preview) return;
  clearTimeout(typing);
  typing = setTimeout(() => preview(target.form), 150);
});

document.addEventListener("focusout", ({ target, relatedTarget }) => {
  if (!target.form || relatedTarget?.form === target.form) return;
  const notes = [...target.form.querySelectorAll("[data-saves-itself]")];
  if (target.type !== "submit" && notes.some((note) => note.value !== note.defaultValue)) send(target.form, null);
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") document.activeElement?.blur();
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || isField(event.target)) return;
  const control = document.querySelector(`[data-key~="${CSS.escape(event.key.toLowerCase())}"]`);
  if (!control) return;
  event.preventDefault();
  control.click();
});

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-theme-switch]")) return;
  localStorage.theme = root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
});

// Staying current

let events;
let lastHeard = 0;

function heard({ data: stamp }) {
  lastHeard = Date.now();
  // A refresh that is overdue is lost or only slow, so the next one is given longer.
  if (fetching && lastHeard - fetching.since > fetching.patience) refresh(stamp, 2 * fetching.patience);
  else if (stamp === document.body.dataset.stamp) {
    root.classList.remove("offline");
    loadLazyParts(); // any whose request was lost
  } else if (fetching?.stamp !== stamp) refresh(stamp);
}

function listen() {
  events?.close();
  lastHeard = Date.now();
  // A hidden tab lets go, since a browser has only a few connections to each server.
  if (document.hidden || !document.body.dataset.live) return;
  if (!localStorage.browser) remember(localStorage, "browser", randomWord());
  events = new EventSource(`${document.body.dataset.live}?browser=${localStorage.browser ?? ""}`);
  events.onmessage = heard;
  events.onerror = ({ target }) => {
    // The table ends the stream at once, if this browser has many. That is no fault.
    if (Date.now() - lastHeard > RETRY_MS) root.classList.add("offline");
    if (target.readyState === EventSource.CLOSED) setTimeout(() => refresh().then(listen), RETRY_MS);
  };
}

// After a sleep or a change of network, a stream can look open and be dead.
setInterval(() => {
  if (document.hidden || !document.body?.dataset.live || Date.now() - lastHeard < SILENCE_MS) return;
  root.classList.add("offline");
  listen();
}, 1000);

document.addEventListener("visibilitychange", listen);
addEventListener("online", listen);
addEventListener("offline", () => (lastHeard = 0));
addEventListener("pagehide", () => events?.close());
addEventListener("pageshow", listen);

document.addEventListener("DOMContentLoaded", () => {
  // The cookie has the GM's secret now, so it need not stay in sight.
  const address = new URL(location);
  if (address.searchParams.has("key")) {
    address.searchParams.delete("key");
    history.replaceState(null, "", address);
  }
  if (sessionStorage.toasts) showToasts(JSON.parse(sessionStorage.toasts));
  delete sessionStorage.toasts;
  resumeTyping();
  loadLazyParts();
  for (const form of document.querySelectorAll("form[data-at-once]")) waitFor(form);
  for (const form of document.querySelectorAll("form[data-preview]")) preview(form);
});
