// The GM's line box, with its history, its completions and the read-back of the line that is being typed.
import { asker, button, make } from "./elements.js";
import { send } from "./outbox.js";

const form = document.getElementById("line-box");
const aid = document.getElementById("line-aid");
const marks = document.getElementById("line-marks");
const ask = asker("aid");

const HISTORY = `crewlog lines ${location.pathname}`;
const MOST_KEPT = 100;
const MOST_OFFERED = 8;
const BLANK = /( |=)([A-Z]+|\S+\|\S+)(?= |$)/; // A word in capitals is a blank to fill in.

// The lines may be secret, so they last only as long as the tab.
const typed = JSON.parse((form && sessionStorage.getItem(HISTORY)) || "[]");
let stepsBack = 0;

function fill(line) {
  form.elements.line.value = line;
  form.elements.line.focus();
  const blank = BLANK.exec(line);
  if (blank) form.elements.line.setSelectionRange(blank.index + 1, blank.index + blank[0].length);
  suggest();
}

function remember(line) {
  typed.splice(0, typed.length, line, ...typed.filter((one) => one !== line).slice(0, MOST_KEPT));
  sessionStorage.setItem(HISTORY, JSON.stringify(typed));
  stepsBack = 0;
}

function recall(event) {
  const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  stepsBack = Math.max(0, Math.min(typed.length, stepsBack + step));
  fill(typed[stepsBack - 1] ?? "");
}

function offer(buttons) {
  document.getElementById("completions").replaceChildren(...buttons);
}

function suggest() {
  const line = form.elements.line.value;
  mark(null);
  if (!line) {
    aid.replaceChildren();
    const recent = document.activeElement === form.elements.line ? typed.slice(0, MOST_OFFERED) : [];
    return offer(recent.map((one) => button(one, () => fill(one))));
  }
  // Until the answer comes, the read-back is of an earlier text.
  aid.setAttribute("aria-busy", true);
  ask({ line }, (found) => {
    if (!found || line !== form.elements.line.value) return;
    const { read_back, secret, word, replaces, completions } = found;
    const start = Array.from(line).slice(0, Array.from(line).length - replaces).join("");
    offer(completions.map(({ text, about }) => button(text, () => fill(start + text), { title: about })));
    const parts = read_back.map(({ text, style }, index) => make("bdi", { className: secret && !index ? "tag secret" : style }, text));
    aid.replaceChildren(...parts.flatMap((part) => [" · ", part]).slice(1));
    aid.setAttribute("aria-busy", false);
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
  box.setAttribute("aria-invalid", Boolean(word));
}

async function enter(event) {
  event.preventDefault();
  const box = form.elements.line;
  const line = box.value.trim();
  const sent = line && send(line, { line }, { isTyped: true, repeats: true });
  if (!sent) return;
  remember(line);
  box.value = "";
  suggest();
  const answer = await sent.answer;
  if (answer && !answer.ok && !box.value) fill(line);
}

// Tab takes a lone completion. Otherwise it moves on, so that the keyboard is never trapped.
function completeByTab(event) {
  const offered = document.querySelectorAll("#completions button");
  if (event.key !== "Tab" || event.shiftKey || offered.length !== 1 || !/\S$/.test(event.target.value)) return;
  event.preventDefault();
  offered[0].click();
}

if (form) {
  form.onsubmit = enter;
  form.elements.line.oninput = suggest;
  form.elements.line.onfocus = suggest;
  form.elements.line.addEventListener("keydown", completeByTab);
  form.elements.line.addEventListener("keydown", recall);
  // A tap on a suggestion must not take the focus, or a phone would put its keyboard away.
  document.getElementById("completions").onmousedown = (event) => event.preventDefault();
  form.addEventListener("focusout", ({ relatedTarget }) => form.contains(relatedTarget) || form.elements.line.value || offer([]));
  addEventListener("offer", ({ detail }) => fill(detail));
  form.elements.line.onscroll = (event) => (marks.scrollLeft = event.target.scrollLeft);
  addEventListener("board", () => form.elements.line.value && suggest());
}
