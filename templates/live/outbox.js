// Sends taps one at a time, each with an id that makes a retry safe, and shows how each stands.
import { button, make, post } from "./elements.js";
import { reconnectIfLost } from "./following.js";

const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 30000;
const PATIENCE_MS = 30000; // Any later, and a roll that lands unasked would be a surprise.
const DOUBLE_TAP_MS = 500;
const BOUNCE_MS = 100; // No finger means two taps as close as this.
const SHOWN_MS = 6000;
const CANCELLED = 410;
const OFFERING = "\nDid you mean:";
const KEPT = `crewlog ${location.pathname}`;

const list = document.getElementById("outbox");
const unanswered = new Map();
const passing = new WeakMap(); // What is not kept of a tap over a reload.
let queue = Promise.resolve();
let last = { text: "", at: 0 };

// Gives `answer`, a promise of the server's answer or of null for none, and `cancel`.
// It gives null for the second half of a double tap. A control that `repeats` has no such thing.
export function send(label, body, { repeats, isTyped, ...callbacks } = {}) {
  const text = body instanceof Blob ? "" : JSON.stringify(body);
  if (text && text === last.text && Date.now() - last.at < (repeats ? BOUNCE_MS : DOUBLE_TAP_MS)) return null;
  last = { text, at: Date.now() };
  const tap = { id: newId(), label, body, isTyped };
  passing.set(tap, callbacks);
  return { answer: enqueue(tap), cancel: () => cancel(tap) };
}

function newId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("-");
}

const pause = (tries) => new Promise((done) => setTimeout(done, Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 1.5 ** tries)));

function enqueue(tap) {
  tap.since = Date.now();
  unanswered.set(tap.id, tap);
  keep();
  for (const old of list.querySelectorAll(".done, .refused")) old.remove();
  tell(tap, "pending", `Sending: ${tap.label}`, ["Cancel", () => cancel(tap)]);
  return (queue = queue.then(() => deliver(tap)));
}

async function deliver(tap) {
  let cause = "There is no answer from the table.";
  for (let tries = 0; Date.now() - tap.since < PATIENCE_MS && !tap.isCancelled; tries += 1) {
    tap.wasSent = true;
    keep();
    const stopper = (passing.get(tap).stopper = new AbortController());
    const isAPicture = tap.body instanceof Blob;
    const answer = read(await (isAPicture ? post(`portrait?id=${tap.id}`, tap.body, stopper) : post("lines", { ...tap.body, id: tap.id }, stopper)));
    if (tap.isCancelled) break;
    if (answer && !answer.again) return settle(tap, answer);
    cause = answer?.brief || answer?.text || cause;
    tell(tap, "pending", `Still sending: ${tap.label}`, ["Cancel", () => cancel(tap)]);
    passing.get(tap).onWaiting?.();
    await Promise.race([pause(tries), new Promise((done) => (passing.get(tap).wake = done))]);
  }
  if (!tap.isCancelled) fail(tap, cause);
  return null;
}

function read(answer) {
  const again = answer && (answer.status === 429 || answer.status === 408 || answer.status >= 500);
  return answer && { text: "", ...answer.said, status: answer.status, ok: answer.status === 200, again };
}

function settle(tap, answer) {
  forget(tap);
  reconnectIfLost();
  if (answer.moves_to) location.replace(answer.moves_to);
  if (!answer.ok) last = { text: "", at: 0 };
  // Only a typed line is answered in full. Its offers go back into the line box.
  const offers = (tap.isTyped && answer.offers) || [];
  const whole = offers.length ? answer.text.slice(0, answer.text.indexOf(OFFERING) + OFFERING.length) : answer.text;
  const text = (tap.isTyped ? whole : answer.brief || answer.text).trimEnd() || "Done.";
  const row = tell(tap, answer.ok ? "done" : "refused", tap.isCancelled ? `Too late to cancel. ${text}` : text, ...offers.map(offered), ["Close", () => row.remove()]);
  if (!answer.ok && passing.get(tap).isQuietIfRefused?.()) row.remove();
  row.classList.toggle("typed", Boolean(tap.isTyped));
  // Help and the other reports are laid out in columns.
  row.classList.toggle("report", Boolean(tap.isTyped) && answer.ok && !answer.entry);
  if (tap.isTyped && answer.quoted) {
    const [before, word, after] = answer.quoted;
    row.prepend(make("code", { dir: "auto" }, before, make("mark", {}, word), after));
  }
  if (answer.entry) row.dataset.entry = answer.entry;
  offerToTakeBack();
  // A typed line's answer is longer, and one that only reads stays until it is closed.
  if (answer.ok && (answer.entry || !tap.isTyped)) setTimeout(() => row.remove(), tap.isTyped ? 3 * SHOWN_MS : SHOWN_MS);
  return answer;
}

const offered = (line) => [line, () => dispatchEvent(new CustomEvent("offer", { detail: line }))];

// The board says which entry can be taken back, so the button comes and goes with that.
function offerToTakeBack() {
  const possible = document.getElementById("take-back");
  for (const row of list.querySelectorAll(".done")) {
    const present = row.querySelector("[data-control]");
    if (!row.dataset.entry || row.dataset.entry !== possible?.dataset.entry) present?.remove();
    else if (!present) {
      const offer = button("Take back");
      offer.dataset.control = possible.firstElementChild.dataset.control;
      row.querySelector(".buttons").prepend(offer);
    }
  }
}
addEventListener("board", offerToTakeBack);

// A tap that has been sent may yet arrive, so the server is told to refuse it.
async function cancel(tap) {
  if (!unanswered.has(tap.id)) return;
  tap.isCancelled = true;
  keep();
  passing.get(tap).stopper?.abort();
  passing.get(tap).wake?.();
  for (let tries = 0; tap.wasSent; tries += 1) {
    tell(tap, "pending", `Cancelling: ${tap.label}`);
    const answer = read(await post("cancel", { line: "", id: tap.id }));
    if (answer?.status === CANCELLED) break;
    if (answer && !answer.again) return settle(tap, answer);
    await pause(tries);
  }
  forget(tap);
  const row = tell(tap, "refused", `Cancelled: ${tap.label}`, ["Close", () => row.remove()]);
}

function fail(tap, cause) {
  const text = `Failed: ${tap.label}. ${cause} Trying again cannot record it twice.`;
  tell(tap, "failed", text, ["Try again", () => enqueue(tap)], ["Cancel", () => cancel(tap)]);
}

function tell(tap, state, text, ...actions) {
  const row = (passing.get(tap).row ??= make("div"));
  row.className = `tap ${state}`;
  const buttons = actions.map(([label, onclick]) => button(label, onclick));
  row.replaceChildren(make("p", { dir: "auto" }, text), make("div", { className: "buttons" }, ...buttons));
  if (!row.isConnected) list.append(row);
  return row;
}

function forget(tap) {
  unanswered.delete(tap.id);
  keep();
}

// So that a reload, or a phone that drops the page, loses no tap.
function keep() {
  const taps = [...unanswered.values()].filter((tap) => !(tap.body instanceof Blob));
  try {
    if (taps.length) localStorage.setItem(KEPT, JSON.stringify(taps));
    else localStorage.removeItem(KEPT);
  } catch {
    // A private window may refuse.
  }
}

function kept() {
  try {
    return JSON.parse(localStorage.getItem(KEPT)) ?? [];
  } catch {
    return [];
  }
}

for (const tap of kept()) {
  unanswered.set(tap.id, tap);
  passing.set(tap, {});
  if (tap.isCancelled) cancel(tap);
  else if (Date.now() - tap.since < PATIENCE_MS) enqueue(tap);
  else fail(tap, "The page was closed before its answer came.");
}
