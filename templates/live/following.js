// Keeps the board in step with the campaign, and says truly whether it is.
import { Copy, ask } from "./changes.js";
import { show, whenUntouched } from "./patching.js";

const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 30000;
const ANSWER_MS = 15000;
const FIRST_EVENT_MS = 2500; // A stream starts with an event. If none comes, a proxy is holding it back.
const SILENCE_MS = 30000; // The server sends something every 20 seconds.
const REFUSALS = { 404: "outdated", 429: "crowded" };

const main = document.querySelector("main");
const board = new Copy();
let isPaused = false;
let mustPoll = false;
let failures = 0;
let stop = () => {};

const mark = (state) => (document.body.dataset.link = state);
const since = () => (isPaused ? "paused" : board.version);

function redraw() {
  show(main, board.html);
  document.title = main.querySelector("h1").textContent;
  dispatchEvent(new Event("board"));
}

function take(message) {
  if (message.version) isPaused = message.version === "paused";
  if (message.steps && message.version !== board.version) {
    if (!board.take(message)) return connect();
    whenUntouched(redraw);
  }
  mark(isPaused ? "paused" : "live");
}

function retry(state) {
  mark(state);
  const timer = setTimeout(connect, Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures));
  failures += 1;
  stop = () => clearTimeout(timer);
}

async function poll(waits) {
  const stopper = new AbortController();
  let isStopped = false;
  stop = () => {
    isStopped = true;
    stopper.abort();
  };
  const answer = await ask(`changes?since=${waits ? `${since()}&wait` : board.version}`, waits ? SILENCE_MS : ANSWER_MS, {}, stopper);
  if (isStopped) return;
  if (!answer || answer.status !== 200) return retry((answer && REFUSALS[answer.status]) || "lost");
  take(answer.said);
  if (isStopped) return;
  if (waits) failures = 0;
  if (mustPoll) poll(true);
  else listen();
}

function listen() {
  const stream = new EventSource(`events?since=${since()}`);
  let hasSpoken = false;
  let timer = setTimeout(giveUp, FIRST_EVENT_MS);
  stop = () => {
    stream.close();
    clearTimeout(timer);
  };
  function giveUp() {
    stop();
    if (hasSpoken) return retry("lost");
    mustPoll = true;
    poll(false);
  }
  function heard() {
    hasSpoken = true;
    failures = 0;
    clearTimeout(timer);
    timer = setTimeout(giveUp, SILENCE_MS);
  }
  stream.addEventListener("pulse", heard);
  stream.addEventListener("board", (event) => {
    heard();
    take(JSON.parse(event.data));
  });
  stream.onerror = giveUp;
}

function connect() {
  stop();
  // A browser allows six connections to a host, so a tab that is out of sight gives up its own.
  if (document.hidden) mark("still");
  else poll(false);
}

// For when the server has just answered something else.
export function reconnectIfLost() {
  if (document.body.dataset.link === "lost") connect();
}

export function follow() {
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", reconnectIfLost);
  connect();
  document.documentElement.dataset.started = "";
}
