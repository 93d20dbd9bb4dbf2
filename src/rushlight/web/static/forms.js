// Sends forms without a reload, and keeps what has been typed until it is sent.
"use strict";

const DOUBLE_TAP_MS = 400;
const lastSent = new Map();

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
      else if (!isKeptByTable(form)) clearSent(form, body);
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
const isKeptByTable = (form) => Boolean(form.querySelector("[data-kept-by-table]"));
const typingKey = (form) => `typed ${document.body.dataset.whose} ${idOf(form)} ${form.querySelector("[name=name][type=hidden]")?.value}`;
const usualOf = (field) => (field.type === "checkbox" || field.type === "radio" ? field.value : field.defaultValue ?? "");

function keepTyping(form) {
  if (form.getAttribute("method") !== "post" || !idOf(form) || isKeptByTable(form)) return;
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

// In the builder, Enter presses no button but that of a part with data-enter.
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key !== "Enter" || !target.matches("input") || !target.form || !isKeptByTable(target.form)) return;
  event.preventDefault();
  target.closest("[data-enter]")?.querySelector("button").click();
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
