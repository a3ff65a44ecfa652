// Keeps the page in step with the campaign. Without it the page still shows all, as it was served.
"use strict";

const RETRY_MS = 1000;
const SILENCE_MS = 25000; // The server sends a pulse every 10 seconds.
const SMALLEST_FIT = 0.6;

const main = document.querySelector("main");
const wide = matchMedia(document.querySelector("link[media]").media);
let source;
let timer;

// Change only what differs, so that an open sheet, the scroll position and the focus all stay.
function patch(old, fresh) {
  const parts = Array.from(fresh.childNodes);
  parts.forEach((part, index) => {
    const present = old.childNodes[index];
    if (!present) old.appendChild(part);
    else if (present.nodeName !== part.nodeName || present.id !== part.id) present.replaceWith(part);
    else if (!present.isEqualNode(part)) update(present, part);
  });
  while (old.childNodes.length > parts.length) old.lastChild.remove();
}

function update(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of Array.from(fresh.attributes)) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patch(old, fresh);
  if (old.hasAttribute("data-flash") && old.animate) {
    const glow = "#ff925650";
    const lit = { backgroundColor: glow, boxShadow: `0 0 0 .3rem ${glow}` };
    old.animate([{ ...lit, offset: 0 }, { ...lit, offset: 0.3 }], 2500);
  }
}

// Nobody scrolls a TV, so a large table is drawn smaller. An open sheet may run past the screen.
function fit() {
  const root = document.documentElement;
  const side = document.getElementById("side");
  if (!wide.matches || main.querySelector("[open]")) return;
  for (let scale = 1; scale >= SMALLEST_FIT; scale -= 0.05) {
    root.style.setProperty("--fit", scale);
    if ([root, side].every((box) => box.scrollHeight <= box.clientHeight)) return;
  }
}

function show(html) {
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  patch(main, fresh.content);
  document.title = main.querySelector("h1").textContent;
  fit();
}

function mark(link, patience) {
  if (link) document.body.dataset.link = link;
  clearTimeout(timer);
  timer = setTimeout(connect, patience);
}

// A browser's own retry gives up after an error page, and never notices a link that went silent.
function connect() {
  if (source) source.close();
  clearTimeout(timer);
  // A browser allows six connections to a host, so a tab that is out of sight gives up its own.
  if (document.hidden) return;
  mark(source && "lost", SILENCE_MS);
  source = new EventSource("events");
  source.addEventListener("board", (event) => {
    show(event.data);
    mark("live", SILENCE_MS);
  });
  source.addEventListener("paused", () => mark("paused", SILENCE_MS));
  source.addEventListener("pulse", () => mark("", SILENCE_MS));
  source.onerror = () => {
    source.close();
    mark("lost", RETRY_MS);
  };
}

document.addEventListener("visibilitychange", connect);
addEventListener("resize", fit);
main.addEventListener("toggle", fit, true);
document.fonts.ready.then(fit);
connect();
