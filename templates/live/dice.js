// The dice from the table: a face to tap for each die. A total is another box, so neither is mistaken.
import { button, make } from "./elements.js";

const USUAL_SIDES = 6;
const MOST_BUTTONS = 20;

export function diceField(input, name) {
  const [[totalLabel, totalWords]] = input.options;
  // The faces are kept in a box, so that a form which is opened anew takes them over.
  const kept = make("input", { type: "hidden", name });
  const total = make("input", { name: `${name}-total`, inputMode: "numeric", pattern: "[0-9]*", autocomplete: "off", title: "One number" });
  const [keys, shown] = [make("div", { className: "faces" }), make("div", { className: "fallen" })];
  const count = make("p", { className: "quiet", role: "status" });
  const other = make("label", { className: "field total" }, make("span", {}, totalLabel), total);
  const node = make("fieldset", { className: "table-dice" }, make("legend", {}, input.label), keys, shown, count, other, kept);
  let sides = [];
  let isExact = false;

  const faces = () => kept.value.split(" ").filter(Boolean);
  const set = (some) => {
    kept.value = some.join(" ");
    if (some.length) total.value = "";
    show();
    node.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const key = (face) => button(face, () => set([...faces(), face]), { "aria-label": `A ${face}` });
  const fallen = (face, index) => button(face, () => set(faces().filter((_, at) => at !== index)), { "aria-label": `Take the ${face} back` });

  function show() {
    const next = sides[faces().length] || sides[sides.length - 1] || USUAL_SIDES;
    if (keys.dataset.sides !== String(next)) {
      keys.dataset.sides = next;
      const every = Array.from({ length: next }, (_, index) => String(index + 1));
      keys.replaceChildren(...(next > MOST_BUTTONS ? [list(every)] : every.map(key)));
    }
    for (const one of keys.children) one.disabled = isExact && faces().length >= sides.length;
    shown.replaceChildren(...faces().map(fallen));
    const due = sides.length ? ` of ${sides.length}` : "";
    count.textContent = faces().length ? `${faces().length}${due}. Tap one to take it back.` : total.value || input.edits ? "" : "With none, crewlog rolls.";
    other.hidden = sides.length === 1 && !total.value;
  }

  function list(every) {
    const box = make("select", { "aria-label": "A face" }, ...["", ...every].map((face) => make("option", {}, face)));
    box.onchange = () => box.value && (set([...faces(), box.value]), (box.value = ""));
    return box;
  }

  total.oninput = () => {
    kept.value = "";
    show();
  };
  show();
  return {
    node,
    show,
    words: () => (total.value.trim() ? `${totalWords} ${total.value.trim()}` : kept.value),
    // An action takes just so many dice. Other rolls may take more, as when a 6 is rolled again.
    expect(due, takesNoMore) {
      sides = due?.length ? due : sides;
      isExact = takesNoMore && sides.length > 0;
      show();
    },
    // In a line, a number alone is a result that was called out.
    lack: () => (faces().length === 1 && sides.length !== 1 ? "That is one die. Tap the others, or give the result in the box below them." : ""),
  };
}
