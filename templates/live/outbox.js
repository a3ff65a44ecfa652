// Sends taps one at a time, each with an id that makes a retry safe, and shows how each stands.
import { make, post } from "./elements.js";

const TIMEOUT_MS = 10000;
const RETRY_MS = 1500;
const PATIENCE_MS = 30000; // Any later, and a roll that lands unasked would be a surprise.
const DOUBLE_TAP_MS = 500;
const SHOWN_MS = 6000;
const OFFERING = "\nDid you mean:";
const KEPT = `crewlog ${location.pathname}`;

const list = document.getElementById("outbox");
const isTheGm = document.documentElement.dataset.seat === "gm";
const unanswered = new Map();
const repeated = {};
let queue = Promise.resolve();
let last = { text: "", at: 0 };

// Gives `answer`, a promise of the server's answer or of null for none, and `cancel`.
// It gives null for the second half of a double tap.
export function send(label, body, onWaiting = () => {}) {
  const text = body instanceof Blob ? "" : JSON.stringify(body);
  if (text && text === last.text && Date.now() - last.at < DOUBLE_TAP_MS) {
    const row = tell(repeated, "ignored", `${label}: tapped twice, and counted once.`);
    clearTimeout(repeated.timer);
    repeated.timer = setTimeout(() => row.remove(), SHOWN_MS);
    return null;
  }
  last = { text, at: Date.now() };
  const tap = { id: newId(), label, body, text };
  return { answer: enqueue(tap, onWaiting), cancel: () => cancel(tap) };
}

function newId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("-");
}

function enqueue(tap, onWaiting = () => {}) {
  tap.since = Date.now();
  unanswered.set(tap.id, tap);
  keep();
  for (const old of list.querySelectorAll(".done, .refused")) old.remove();
  tell(tap, "pending", `Sending: ${tap.label}`, ["Cancel", () => cancel(tap)]);
  return (queue = queue.then(() => deliver(tap, onWaiting)));
}

async function deliver(tap, onWaiting) {
  let cause = "There is no answer from the table.";
  while (Date.now() - tap.since < PATIENCE_MS && unanswered.has(tap.id)) {
    tap.wasSent = true;
    const answer = await attempt(tap);
    // An answer that was on its way is told, although the tap was cancelled.
    if (answer && !answer.again) return settle(tap, answer);
    if (!unanswered.has(tap.id)) break;
    cause = answer?.text ?? cause;
    tell(tap, "pending", `Still sending: ${tap.label}`, ["Cancel", () => cancel(tap)]);
    onWaiting();
    await new Promise((done) => setTimeout(done, RETRY_MS));
  }
  if (!unanswered.has(tap.id)) return null;
  fail(tap, cause);
  return null;
}

async function attempt(tap) {
  const options = { signal: AbortSignal.timeout(TIMEOUT_MS) };
  try {
    const got = await (tap.body instanceof Blob
      ? post(`portrait?id=${tap.id}`, tap.body, options)
      : post("lines", { ...tap.body, id: tap.id }, options));
    const again = got.status === 429 || got.status === 408 || got.status >= 500;
    // A proxy's own refusal is not JSON.
    const said = await (got.ok ? got.json() : got.json().catch(() => ({ text: again ? undefined : `Refused (${got.status}).` })));
    return { ...said, ok: got.ok, again };
  } catch {
    return null;
  }
}

function settle(tap, answer) {
  forget(tap);
  if (answer.moves_to) location.replace(answer.moves_to);
  // A player has no line box, so their offers stay a part of the text.
  const offers = (isTheGm && answer.offers) || [];
  const text = offers.length ? answer.text.slice(0, answer.text.indexOf(OFFERING) + OFFERING.length) : answer.brief || answer.text;
  const row = tell(tap, answer.ok ? "done" : "refused", text.trimEnd() || "Done.", ...offers.map(offered), ["Close", () => row.remove()]);
  // Help and the other reports are laid out in columns.
  row.classList.toggle("report", isTheGm && answer.ok && !answer.entry);
  if (answer.quoted) {
    const [before, word, after] = answer.quoted;
    row.prepend(make("code", { dir: "auto" }, before, make("mark", {}, word), after));
  }
  // The GM's answers are longer, and one that only reads stays until it is closed.
  if (answer.entry) setTimeout(() => row.remove(), isTheGm ? 3 * SHOWN_MS : SHOWN_MS);
  return answer;
}

const offered = (line) => [line, () => dispatchEvent(new CustomEvent("offer", { detail: line }))];

function cancel(tap) {
  if (!unanswered.has(tap.id)) return;
  forget(tap);
  const doubt = tap.wasSent ? " If it had reached the table already, it will show there." : "";
  tell(tap, "refused", `Cancelled: ${tap.label}.${doubt}`, ["Close", () => tap.row.remove()]);
}

function fail(tap, cause) {
  const drop = () => {
    forget(tap);
    tap.row.remove();
  };
  const text = `Failed: ${tap.label}. ${cause} Trying again cannot record it twice.`;
  tell(tap, "failed", text, ["Try again", () => enqueue(tap)], ["Drop it", drop]);
}

function tell(tap, state, text, ...actions) {
  tap.row ??= make("div");
  tap.row.className = `tap ${state}`;
  const buttons = actions.map(([label, onclick]) => make("button", { type: "button", onclick }, label));
  tap.row.replaceChildren(make("p", { dir: "auto" }, text), make("div", { className: "buttons" }, ...buttons));
  if (!tap.row.isConnected) list.append(tap.row);
  return tap.row;
}

function forget(tap) {
  unanswered.delete(tap.id);
  keep();
}

// So that a reload, or a phone that drops the page, loses no tap. A private window may refuse.
function keep() {
  const taps = [...unanswered.values()].filter((tap) => tap.text);
  try {
    if (taps.length) localStorage.setItem(KEPT, JSON.stringify(taps, (key, value) => (key === "row" ? undefined : value)));
    else localStorage.removeItem(KEPT);
  } catch {}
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
  if (Date.now() - tap.since < PATIENCE_MS) enqueue(tap);
  else fail(tap, "The page was closed before its answer came.");
}
