// The GM's panes. The one that is open is fetched again whenever the campaign changes.
import { Copy, ask } from "./changes.js";
import { make } from "./elements.js";
import { hasAnEarlierPane, leavePane, openPane, whenThePaneChanges } from "./navigation.js";
import { show, whenUntouched } from "./patching.js";

const ANSWER_MS = 30000;
const TYPING_MS = 200;

const pane = document.getElementById("pane");
const body = document.getElementById("pane-body");
const back = document.getElementById("pane-back");
let address = "";
let copy = new Copy();
let opener = null;
let latest = 0;
let typing;

async function refresh() {
  const turn = (latest += 1);
  if (!address) return;
  const answer = await ask(`pane/${address}${address.includes("?") ? "&" : "?"}since=${copy.version}`, ANSWER_MS);
  if (turn !== latest) return;
  const isNew = !copy.version;
  if (answer?.status !== 200 || !copy.take(answer.said)) {
    if (isNew) body.replaceChildren(make("h2", { id: "pane-title" }, "There is no answer from the table."));
    return;
  }
  const draw = () => turn === latest && show(body, copy.html);
  if (!isNew) return whenUntouched(draw);
  body.replaceChildren();
  draw();
  const search = document.getElementById("search");
  if (search) search.value = new URLSearchParams(address.split("?")[1]).get("q") ?? "";
  document.getElementById("pane-title").focus();
}

function open(wanted = "") {
  const isASearch = document.activeElement?.id === "search" && wanted.split("?")[0] === address.split("?")[0];
  if (!address) opener = document.activeElement;
  address = wanted;
  pane.hidden = !wanted;
  back.hidden = !hasAnEarlierPane();
  document.documentElement.toggleAttribute("data-has-pane", Boolean(wanted));
  if (!isASearch) {
    copy = new Copy();
    body.replaceChildren();
  }
  if (!wanted) opener?.focus({ preventScroll: true });
  refresh();
}

function search({ target }) {
  if (target.id !== "search") return;
  clearTimeout(typing);
  const [name, query] = address.split("?");
  const wanted = new URLSearchParams(query);
  wanted.delete("before");
  wanted.set("q", target.value);
  typing = setTimeout(() => target.isConnected && openPane(`${name}?${wanted}`, { replaces: true }), TYPING_MS);
}

export function closeIfAMenu() {
  if (address && body.querySelector("[data-is-a-menu]")) leavePane();
}

export const refreshPane = refresh;

if (pane) {
  whenThePaneChanges(open);
  addEventListener("board", refresh);
  back.onclick = () => leavePane({ goesBack: true });
  document.getElementById("pane-close").onclick = () => leavePane();
  pane.addEventListener("keydown", ({ key }) => key === "Escape" && leavePane({ goesBack: true }));
  pane.addEventListener("input", search);
}
