// Pages are rendered on the server. This starts one, and keeps it current by fetching it again.
"use strict";

const root = document.documentElement;
const SCRIPTED = { "X-Rushlight": "1" };
const PATIENCE_SECONDS = 3;
const SILENCE_MS = 10_000; // the table speaks every 4 seconds
const RETRY_MS = 1500;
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

function showToasts({ said, notices }) {
  if (said.length) toast(said.join("\n"), "said");
  for (const notice of notices) toast(notice, "notice");
}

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
