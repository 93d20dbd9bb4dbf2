// The dungeon's editor. It turns gestures into edits, which the table saves and then draws.
"use strict";

const DRAG_PIXELS = 5;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const byId = (id) => document.getElementById(id);
const shown = () => byId("building").dataset;
const squareSize = () => Number(shown().square);

// Edits, one after another

let queue = Promise.resolve();

// `values` may be a function, for what depends on the edits before it.
function edit(url, values, field) {
  queue = queue.then(async () => {
    const sent = { name: shown().name, stamp: document.body.dataset.stamp, quiet: 1, ...(values.call?.() ?? values) };
    const stop = new AbortController();
    const withdraw = offerToStop(stop);
    try {
      const answer = await fetch(url, { method: "POST", body: new URLSearchParams(sent), headers: SCRIPTED, signal: stop.signal });
      const text = await answer.text();
      byId("toasts").replaceChildren();
      if (!answer.ok) toast(errorIn({ text }), "error");
      else {
        const { go, notices } = JSON.parse(text);
        showToasts({ said: [], notices });
        if (go) point(go);
        if (field && valueOf(field) === sent.value) touched.delete(field);
      }
    } catch {
      toast(stop.signal.aborted ? "Stopped." : "The table did not answer, so that may not be saved.", "error");
    } finally {
      withdraw();
    }
    await refresh();
  });
  return queue;
}

const build = (what, values, field) => edit(`/do/build-${what}`, values, field);

// The address says what is selected. Without a level, it keeps the one in sight.
function point(url) {
  const address = new URL(url, location);
  if (!address.searchParams.has("level") && !address.searchParams.get("at")?.startsWith("passages")) address.searchParams.set("level", shown().level);
  history.replaceState(null, "", address);
}

function look(url) {
  queue = queue.then(() => {
    point(url);
    return refresh();
  });
}

const select = (at) => look(`?${new URLSearchParams({ name: shown().name, level: shown().level, at })}`);

function valueOf(field) {
  if (field.type === "checkbox") return String(field.checked);
  return field.multiple ? [...field.selectedOptions].map((option) => option.value).join("\n") : field.value;
}

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.set) return;
  build("set", { path: target.dataset.set, value: valueOf(target), many: Number("many" in target.dataset) }, target);
});

document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-do], [data-rework], [data-view], [data-zoom]");
  if (!control) return;
  event.preventDefault();
  const { dataset } = control;
  const beside = [...(control.closest("[data-group]")?.querySelectorAll("[name]") ?? [])].map((field) => [field.name, field.value]);
  const values = { ...JSON.parse(dataset.values ?? "{}"), ...Object.fromEntries(beside) };
  if (dataset.do) build(dataset.do, values).then(bringIntoSight);
  else if (dataset.rework) edit(`/prepare/dungeons/rework/${dataset.rework}`, values);
  else if (!dataset.zoom) look(control.href);
  else if (dataset.zoom === "0") fit();
  else zoomBy(Number(dataset.zoom), ...middle());
});

// Pan and zoom

const view = { x: 0, y: 0, zoom: 1, of: null };

function showView() {
  root.style.setProperty("--pan-x", `${view.x}px`);
  root.style.setProperty("--pan-y", `${view.y}px`);
  root.style.setProperty("--zoom", view.zoom);
  root.toggleAttribute("data-far", view.zoom < 0.55);
}

const frame = () => byId("canvas").getBoundingClientRect();
const middle = () => [frame().width / 2, frame().height / 2];
const inFrame = (event) => [event.clientX - frame().left, event.clientY - frame().top];
const inWorld = ([x, y]) => [(x - view.x) / view.zoom, (y - view.y) / view.zoom];

function panBy(x, y) {
  Object.assign(view, { x: view.x + x, y: view.y + y });
  showView();
}

function zoomBy(factor, x, y) {
  const [worldX, worldY] = inWorld([x, y]);
  view.zoom = Math.min(Math.max(view.zoom * factor, 0.05), 4);
  Object.assign(view, { x: x - worldX * view.zoom, y: y - worldY * view.zoom });
  showView();
}

function fit() {
  const [box, { width, height }] = [byId("drawn").getBBox(), frame()];
  view.zoom = Math.max(Math.min((width - 40) / box.width, (height - 40) / box.height, 1), 0.05);
  Object.assign(view, { x: width / 2 - (box.x + box.width / 2) * view.zoom, y: height / 2 - (box.y + box.height / 2) * view.zoom });
  showView();
}

function bringIntoSight(room = document.querySelector(".room.chosen")) {
  const [box, edge] = [room?.getBoundingClientRect(), frame()];
  const over = (low, high) => Math.max(edge[low] + 20 - box[low], 0) - Math.max(box[high] + 20 - edge[high], 0);
  if (box) panBy(over("left", "right"), over("top", "bottom"));
}

// Another level, or another picture, is fitted afresh.
for (const moment of ["DOMContentLoaded", "refreshed"]) {
  document.addEventListener(moment, () => {
    const now = byId("building") && `${shown().level} ${byId("picture")?.outerHTML}`;
    if (now && view.of !== now) fit();
    view.of = now;
  });
}

document.addEventListener("wheel", (event) => {
  if (!event.target.closest("#canvas")) return;
  event.preventDefault();
  zoomBy(Math.exp(-event.deltaY / 500), ...inFrame(event));
}, { passive: false });

// Mouse and touch

const fingers = new Map();
let drag = null;

const boxOf = (room) => JSON.parse(room.dataset.box);
const put = (room, [x, y, w, h]) => ({ room: room.dataset.room, x, y, w, h });
const changed = ([x, y, w, h], [across, down], resizing) =>
  resizing ? [x, y, Math.max(w + across, 1), Math.max(h + down, 1)] : [x + across, y + down, w, h];

function sketchRoom(room, [x, y, w, h]) {
  room.setAttribute("transform", `translate(${x * squareSize()} ${y * squareSize()})`);
  room.firstElementChild.setAttribute("width", w * squareSize());
  room.firstElementChild.setAttribute("height", h * squareSize());
}

// A room that is held over another goes back to its place, and a line joins the two.
function dragRoom(event, at) {
  const { room, resizing, start } = drag;
  room.classList.add("held");
  drag.target?.classList.remove("target");
  drag.target = resizing ? null : document.elementFromPoint(event.clientX, event.clientY)?.closest(".room");
  drag.target?.classList.add("target");
  const squares = at.map((now, axis) => Math.round((now - start[axis]) / view.zoom / squareSize()));
  drag.box = drag.target ? boxOf(room) : changed(boxOf(room), squares, resizing);
  sketchRoom(room, drag.box);
  byId("joining").setAttribute("d", drag.target ? `M${inWorld(start)}L${inWorld(at)}` : "");
}

function letGo() {
  if (drag?.room) sketchRoom(drag.room, boxOf(drag.room));
  drag?.room?.classList.remove("held");
  drag?.target?.classList.remove("target");
  byId("joining").setAttribute("d", "");
  drag = null;
}

document.addEventListener("pointerdown", (event) => {
  if (!event.target.closest("#canvas") || event.button) return;
  fingers.set(event.pointerId, inFrame(event));
  if (fingers.size > 1) return letGo();
  const path = event.target.closest("[data-path]")?.dataset.path;
  drag = { path, room: event.target.closest(".room"), resizing: event.target.matches(".handle"), start: inFrame(event) };
  byId("canvas").setPointerCapture(event.pointerId);
});

document.addEventListener("pointermove", (event) => {
  const [was, at] = [fingers.get(event.pointerId), fingers.has(event.pointerId) && inFrame(event)];
  if (!was) return;
  const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
  if (drag && !(drag.moved ||= apart(at, drag.start) > DRAG_PIXELS)) return;
  if (other) zoomBy(apart(at, other) / Math.max(apart(was, other), 1), ...other);
  else if (drag?.room) dragRoom(event, at);
  else panBy(at[0] - was[0], at[1] - was[1]);
  fingers.set(event.pointerId, at);
});

document.addEventListener("pointercancel", (event) => fingers.delete(event.pointerId) && letGo());

document.addEventListener("pointerup", (event) => {
  if (!fingers.delete(event.pointerId) || !drag) return;
  const { path, room, target, box, moved, start } = drag;
  const [x, y] = inWorld(start).map((each) => Math.floor(each / squareSize()));
  letGo();
  const traced = document.querySelector("[data-traces]:checked")?.dataset.traces;
  if (traced && !moved) build("trace", { way: traced, x, y });
  else if (target) build("join", { room: room.dataset.room, to: target.dataset.room });
  else if (room && moved) {
    sketchRoom(room, box);
    build("put", put(room, box));
  } else if (path && !moved) select(path);
  else if (!moved) build("room", { level: shown().level, x: x - 1, y: y - 1 });
});

// The keyboard

document.addEventListener("focusin", ({ target }) => target.matches(".room") && !drag && bringIntoSight(target));

document.addEventListener("keydown", (event) => {
  if (!event.target.closest("#canvas") || event.ctrlKey || event.metaKey || event.altKey) return;
  const [room, path, step] = [event.target.closest(".room"), event.target.dataset.path, ARROWS[event.key]];
  if (step && room) build("put", () => put(room, changed(boxOf(room), step, event.shiftKey))).then(() => bringIntoSight(room));
  else if (step) panBy(-60 * step[0], -60 * step[1]);
  else if (path && ["Enter", " "].includes(event.key)) select(path);
  else if (path && ["Delete", "Backspace"].includes(event.key)) build("remove", { path }).then(() => byId("canvas").focus());
  else return;
  event.preventDefault();
});
