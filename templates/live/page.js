// The shared page. Without this script it still shows everything, as it was served.
import { follow } from "./following.js";

const SMALLEST_FIT = 0.55;
const STEP = 0.05;
const LAYOUTS = ["", "compact", "compact clocks-aside"];

const root = document.documentElement;
const main = document.querySelector("main");
const wide = matchMedia(document.querySelector("link[media]").media);
const television = matchMedia("(min-aspect-ratio: 17/10) and (pointer: none), (min-aspect-ratio: 17/10) and (pointer: fine)");

const fits = (box) => box.scrollHeight <= box.clientHeight + (box === root ? 0 : 2) && box.scrollWidth <= box.clientWidth + 1;

// Nobody scrolls a TV, so it takes the layout that allows the largest type. An open sheet may run over.
function fit() {
  root.toggleAttribute("data-tv", wide.matches && television.matches);
  if (!wide.matches) delete root.dataset.layout;
  if (wide.matches && !main.querySelector("[open]")) fitTheSheets();
  fitTheRolls();
}

function fitTheSheets() {
  const parts = [root, ...main.querySelectorAll(".card, #clocks li")];
  for (let scale = 1; scale > SMALLEST_FIT - STEP / 2; scale -= STEP) {
    root.style.setProperty("--fit", scale.toFixed(2));
    for (const layout of LAYOUTS) {
      root.dataset.layout = layout;
      if (parts.every(fits)) return;
    }
  }
}

// The column of rolls has a size of its own, and leaves out whatever would be cut in two.
function fitTheRolls() {
  const latest = document.getElementById("latest");
  const spare = [...main.querySelectorAll("#earlier, #earlier .roll, #latest .pending")];
  for (const part of spare) part.style.visibility = "";
  latest.style.removeProperty("--rolls");
  if (!wide.matches) return;
  const isAside = root.dataset.layout && root.dataset.layout.includes("clocks-aside");
  const floor = () => (isAside ? latest : document.getElementById("side")).getBoundingClientRect().bottom + 1;
  const runsOver = (part) => part && part.getBoundingClientRect().bottom > floor();
  for (let scale = 1 - STEP; scale > SMALLEST_FIT && runsOver(latest.lastElementChild); scale -= STEP) {
    latest.style.setProperty("--rolls", scale.toFixed(2));
  }
  for (const part of spare) {
    if (runsOver(part.id === "earlier" ? part.querySelector(".roll") : part)) part.style.visibility = "hidden";
  }
}

addEventListener("board", fit);
addEventListener("resize", fit);
main.addEventListener("toggle", fit, true);
document.fonts.ready.then(fit);
follow();
