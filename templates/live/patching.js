// Changes only what differs, so that an open sheet, the place on the page and the focus all stay.

const ANCHORS = "details[open], [id]";
const LONGEST_TOUCH_MS = 1500;

const held = new Set();
let touch = 0;

// Nothing may change under a finger between its landing and its tap.
export function whenUntouched(update) {
  if (touch) held.add(update);
  else update();
}

function releaseIn(milliseconds) {
  clearTimeout(touch);
  touch = setTimeout(() => {
    touch = 0;
    for (const update of held) update();
    held.clear();
  }, milliseconds);
}
addEventListener("pointerdown", () => releaseIn(LONGEST_TOUCH_MS), true);
for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => releaseIn(50), true);

export function show(main, html) {
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  const anchors = main.matches("main") ? anchorsIn(main) : [];
  const focused = document.activeElement;
  patch(main, fresh.content);
  if (focused && focused.isConnected && document.activeElement !== focused) focused.focus({ preventScroll: true });
  // A card that has changed its kind has also changed its place, and is not to be followed.
  const anchor = anchors.find(({ node, kind }) => node.isConnected && kindOf(node) === kind && node.offsetHeight);
  if (anchor) scrollBy(0, anchor.node.getBoundingClientRect().top - anchor.top);
}

const kindOf = (node) => (node.closest(".card") || {}).className;

// What the reader is looking at: an open sheet first, and then the innermost of what is in sight.
function anchorsIn(main) {
  const seen = Array.from(main.querySelectorAll(ANCHORS), (node) => {
    const { top, bottom } = node.getBoundingClientRect();
    return { node, top, bottom, kind: kindOf(node) };
  }).filter(({ node, top, bottom }) => bottom > 0 && top < innerHeight && bottom > top && !isPinned(node));
  const sheets = seen.filter(({ node }) => node.open && node.closest(".card"));
  if (scrollY === 0) return sheets;
  return [...sheets, ...seen.filter(({ node }) => !node.querySelector("[id]")), ...seen];
}

function isPinned(node) {
  const part = node.closest("#pinned, #waiting");
  return part && getComputedStyle(part).position !== "static";
}

// A node with an id is matched by it, wherever it stands. Any other is matched in its turn.
function patch(old, fresh) {
  const parts = Array.from(fresh.childNodes);
  const wanted = new Set(parts.map((part) => part.id));
  const byId = new Map();
  const others = [];
  for (const node of Array.from(old.childNodes)) {
    if (!node.id) others.push(node);
    else if (wanted.has(node.id)) byId.set(node.id, node);
    else node.remove();
  }
  const placed = parts.map((part) => {
    const at = others.findIndex((node) => node.nodeName === part.nodeName);
    const present = part.id ? byId.get(part.id) : at < 0 ? null : others.splice(at, 1)[0];
    if (!present || present.nodeName !== part.nodeName) return part;
    if (!present.isEqualNode(part)) update(present, part);
    return present;
  });
  const kept = new Set(placed);
  for (const node of Array.from(old.childNodes)) if (!kept.has(node)) node.remove();
  // In a list that keeps its order, a new row goes last, so that it moves no other.
  const staying = old.hasAttribute("data-keeps-order") ? Array.from(old.childNodes) : [];
  Array.from(new Set([...staying, ...placed])).forEach((node, index) => {
    if (old.childNodes[index] !== node) old.insertBefore(node, old.childNodes[index] || null);
  });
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
    if (name !== "open" && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patch(old, fresh);
  if (old.hasAttribute("data-flash") && old.animate) {
    const glow = "#ff925650";
    const lit = { backgroundColor: glow, boxShadow: `0 0 0 .3rem ${glow}` };
    old.animate([{ ...lit, offset: 0 }, { ...lit, offset: 0.3 }], 2500);
  }
}
