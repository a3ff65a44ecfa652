// The GM's line box, with its completions and the pool of the line that is being typed.
import { asker, make } from "./elements.js";
import { send } from "./outbox.js";

const form = document.getElementById("line-box");
const ask = asker("aid");

export function fill(line) {
  form.elements.line.value = line;
  form.elements.line.focus();
  // A word in capitals is a blank to fill in.
  const blank = /(?<= )(?:[A-Z]+|\S+\|\S+)(?= |$)|(?<==)[A-Z]+/.exec(line);
  if (blank) form.elements.line.setSelectionRange(blank.index, blank.index + blank[0].length);
  suggest();
}

function suggest() {
  const line = form.elements.line.value;
  ask({ line }, ({ pool, odds, problem, replaces, completions }) => {
    if (line !== form.elements.line.value) return;
    const start = Array.from(line).slice(0, Array.from(line).length - replaces).join("");
    const buttons = completions.map(({ text, about }) => make("button", { type: "button", title: about, onclick: () => fill(start + text) }, text));
    document.getElementById("completions").replaceChildren(...(line ? buttons : []));
    document.getElementById("line-aid").textContent = problem || [pool, ...odds].filter(Boolean).join(" · ");
  });
}

async function enter(event) {
  event.preventDefault();
  const box = form.elements.line;
  const line = box.value.trim();
  const sent = line && send(line, { line });
  if (!sent) return;
  box.value = "";
  suggest();
  const answer = await sent;
  if (answer && !answer.ok && !box.value) fill(line);
}

// Tab takes a lone completion. Otherwise it moves on, so that the keyboard is never trapped.
function completeByTab(event) {
  const offered = document.querySelectorAll("#completions button");
  if (event.key !== "Tab" || event.shiftKey || offered.length !== 1 || event.target.value.endsWith(" ")) return;
  event.preventDefault();
  offered[0].click();
}

if (form) {
  form.onsubmit = enter;
  form.elements.line.oninput = suggest;
  form.elements.line.onkeydown = completeByTab;
}
