// Keeps the page in step with the campaign. Without it the page still shows all, as it was served.
import { show } from "./patching.js";

const RETRY_MS = 1000;
const SLOW_RETRY_MS = 10000;
const SILENCE_MS = 25000; // The server sends a pulse every 10 seconds.
const SMALLEST_FIT = 0.55;
const LAYOUTS = ["", "compact", "compact clocks-aside"];
const REFUSALS = { 404: "outdated", 429: "crowded" };

const root = document.documentElement;
const main = document.querySelector("main");
const wide = matchMedia(document.querySelector("link[media]")?.media ?? "not all");
let source;
let timer;

// Nobody scrolls a TV, so it takes the layout that allows the largest type. An open sheet may run over.
function fit() {
  if (!wide.matches) delete root.dataset.layout;
  if (!wide.matches || main.querySelector("[open]")) return;
  const parts = [root, document.getElementById("side"), ...main.querySelectorAll(".card, #clocks li")];
  const fits = (box) => box.scrollHeight <= box.clientHeight + (box === root ? 0 : 2) && box.scrollWidth <= box.clientWidth + 1;
  for (let step = 0; step <= (1 - SMALLEST_FIT) / 0.05 + 0.5; step += 1) {
    root.style.setProperty("--fit", (1 - step * 0.05).toFixed(2));
    for (const layout of LAYOUTS) {
      root.dataset.layout = layout;
      if (parts.every(fits)) return;
    }
  }
}

function mark(link, patience) {
  if (link) document.body.dataset.link = link;
  clearTimeout(timer);
  timer = setTimeout(connect, patience);
}

// A stream that fails does not say why, so its address is asked again.
async function explain(failed) {
  const status = await fetch("events", { method: "HEAD" }).then((answer) => answer.status, () => 0);
  if (source !== failed) return;
  mark(REFUSALS[status] ?? "lost", REFUSALS[status] ? SLOW_RETRY_MS : RETRY_MS);
}

// A browser's own retry gives up after an error page, and never notices a link that went silent.
function connect() {
  if (source) source.close();
  clearTimeout(timer);
  // A browser allows six connections to a host, so a tab that is out of sight gives up its own.
  if (document.hidden) return;
  mark(source && document.body.dataset.link === "live" && "lost", SILENCE_MS);
  const opened = (source = new EventSource("events"));
  opened.addEventListener("board", (event) => {
    show(main, event.data);
    document.title = main.querySelector("h1").textContent;
    fit();
    mark("live", SILENCE_MS);
    dispatchEvent(new Event("board"));
  });
  opened.addEventListener("paused", () => mark("paused", SILENCE_MS));
  opened.addEventListener("pulse", () => mark("", SILENCE_MS));
  opened.onerror = () => {
    opened.close();
    explain(opened);
  };
}

document.addEventListener("visibilitychange", connect);
addEventListener("resize", fit);
main.addEventListener("toggle", fit, true);
document.fonts.ready.then(fit);
connect();
