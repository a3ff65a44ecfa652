// The GM's line box, with its completions and the read-back of the line that is being typed.
import { asker, make } from "./elements.js";
import { send } from "./outbox.js";

const form = document.getElementById("line-box");
const aid = document.getElementById("line-aid");
const marks = document.getElementById("line-marks");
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
  // Until the answer comes, the read-back is of an earlier text.
  aid.ariaBusy = "true";
  mark(null);
  ask({ line }, ({ read_back, secret, word, replaces, completions }) => {
    if (line !== form.elements.line.value) return;
    const start = Array.from(line).slice(0, Array.from(line).length - replaces).join("");
    const buttons = completions.map(({ text, about }) => make("button", { type: "button", title: about, onclick: () => fill(start + text) }, text));
    document.getElementById("completions").replaceChildren(...(line ? buttons : []));
    const parts = read_back.map(({ text, style }, index) => make("bdi", { className: secret && !index ? "tag secret" : style }, text));
    aid.replaceChildren(...parts.flatMap((part) => [" · ", part]).slice(1));
    aid.ariaBusy = "false";
    mark(word);
  });
}

// An input cannot style a part of its text, so an invisible copy lies over it and has the mark.
function mark(word) {
  const box = form.elements.line;
  const letters = Array.from(box.value);
  const text = (from, to) => letters.slice(from, to).join("");
  marks.replaceChildren(...(word ? [text(0, word[0]), make("mark", {}, text(...word)), text(word[1])] : []));
  marks.scrollLeft = box.scrollLeft;
  box.ariaInvalid = String(Boolean(word));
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
  form.elements.line.onscroll = (event) => (marks.scrollLeft = event.target.scrollLeft);
  addEventListener("board", () => form.elements.line.value && suggest());
}
