// Numbers the lines of a dungeon's text, as its errors do.
"use strict";

function numberLines() {
  const [text, gutter] = [document.querySelector("[data-draft]"), document.getElementById("line-numbers")];
  if (!text || !gutter) return;
  const lines = text.value.split("\n").length;
  if (gutter.dataset.lines !== String(lines)) gutter.textContent = Array.from({ length: lines }, (_, n) => n + 1).join("\n");
  gutter.dataset.lines = lines;
  gutter.scrollTop = text.scrollTop;
}

for (const moment of ["DOMContentLoaded", "refreshed", "input", "scroll"]) document.addEventListener(moment, numberLines, true);
