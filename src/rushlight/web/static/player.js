// Shows the panel that a phone's address names. It is kept on the root, which a refresh leaves alone.
"use strict";

function showPanel() {
  const wanted = location.hash.slice(1);
  root.dataset.panel = document.getElementById(`panel-${wanted}`) ? wanted : "play";
}

addEventListener("hashchange", () => {
  showPanel();
  scrollTo(0, 0);
});

for (const moment of ["DOMContentLoaded", "refreshed"]) {
  document.addEventListener(moment, () => {
    showPanel();
    root.toggleAttribute("data-watching", document.body.classList.contains("watching"));
  });
}
