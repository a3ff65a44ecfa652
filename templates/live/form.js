// The form of a control that has inputs. It stands outside the board, so no update disturbs it.
import { asker, make } from "./elements.js";
import { diceField } from "./dice.js";
import { send } from "./outbox.js";

const MOST_CHIPS = 8;
const LOOK_MS = 800; // A finger that is already on its way must not roll on new stakes.
const dialog = document.getElementById("form");
const ask = asker("aid");

let onBoard = () => {};
addEventListener("board", () => dialog.open && onBoard());

// `earlier` has the boxes of the form that this one replaces.
export function openForm(control, earlier = []) {
  const fields = control.inputs.map((input, index) => ({ input, ...KINDS[input.kind](input, `input-${index}`) }));
  const rare = fields.filter(({ input }) => input.is_rare).map(({ node }) => node);
  const title = control.title ?? control.label;
  const aid = make("p", { className: "aid", role: "status" });
  const news = make("p", { className: "news", role: "alert" });
  let sent = null;
  const cancel = () => {
    sent?.cancel();
    dialog.close();
  };
  const dice = fields.find(({ input }) => input.kind === "dice");
  const submit = make("button", { className: "main" }, control.submit ?? "Record");
  const form = make(
    "form",
    {},
    make("header", {}, make("h2", { id: "form-title", dir: "auto" }, title), control.preview && aid),
    make(
      "div",
      { className: "fields" },
      control.preview !== "odds" && lines(control.text),
      ...fields.filter(({ input }) => !input.is_rare).map(({ node }) => node),
      rare.length && make("details", {}, make("summary", {}, "More"), ...rare),
      control.preview === "odds" && lines(control.text),
    ),
    news,
    make("div", { className: "buttons" }, make("button", { type: "button", onclick: cancel }, "Cancel"), submit),
  );

  const tap = (some = fields) => {
    const values = [];
    const words = some.map((field) => field.words(values));
    return { line: [control.line, ...words].filter(Boolean).join(" "), values, about: control.about ?? "" };
  };
  const preview = () => {
    submit.textContent = dice?.words() ? "Record" : control.submit ?? "Record";
    if (!control.preview) return;
    ask(tap(fields.filter((field) => field !== dice)), ({ pool, odds, sides, problem }) => {
      dice?.expect(sides);
      const chances = control.preview === "odds" && make("b", {}, odds.join(" · "));
      aid.replaceChildren(...[make("span", { className: problem ? "mixed" : "" }, problem || pool), chances].filter(Boolean));
    });
  };
  form.oninput = preview;
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    if (dice?.lack()) return void (news.textContent = dice.lack());
    sent = send(title, tap(), () => form.isConnected && dialog.close());
    if (!sent) return;
    form.ariaBusy = "true";
    news.textContent = "Sending…";
    const answer = await sent.answer;
    form.ariaBusy = "false";
    if (!form.isConnected) return;
    const hasText = tap().values.length > 0;
    if (!answer || answer.ok || (answer.is_stale && !hasText)) return dialog.close();
    news.textContent = answer.text;
    onBoard();
  };
  // The GM often sets the stakes while a roll's form is open. Any other question is asked anew.
  onBoard = () => {
    const fresh = control.preview === "odds" && form.ariaBusy !== "true" && sameRoll(control);
    if (fresh && fresh.about !== control.about) openForm(fresh, boxesOf(form));
    else preview();
  };
  for (const box of boxesOf(form)) {
    const old = earlier.find((one) => labelOf(one) === labelOf(box));
    if (old) Object.assign(box, { value: old.value, checked: old.checked });
  }
  if (earlier.length) {
    dice?.show();
    news.textContent = "This roll has changed. Look again.";
    submit.disabled = true;
    setTimeout(() => (submit.disabled = false), LOOK_MS);
  }
  dialog.replaceChildren(form);
  if (!dialog.open) dialog.showModal();
  // A phone's keyboard would hide the form, so a text gets the focus only where it is needed.
  (form.querySelector("[required]") ?? (submit.disabled ? form.querySelector("input:not([type=hidden])") : submit)).focus();
  preview();
}

function sameRoll({ line }) {
  return Array.from(document.querySelectorAll("[data-control]"), (one) => JSON.parse(one.dataset.control)).find((one) => one.line === line);
}

const boxesOf = (form) => [...form.querySelectorAll("input, select, textarea")];
const labelOf = (box) => [box.closest("fieldset"), box.closest("label")].map((part) => part?.querySelector("legend, span").textContent).join();

function lines(text) {
  return text && make("div", { className: "rules" }, ...text.map((line) => make("p", { dir: "auto" }, line)));
}

function chip(type, name, label, checked) {
  const box = make("input", { type, name, checked });
  return { box, node: make("label", { className: "chip" }, box, make("span", { dir: "auto" }, label)) };
}

function labelled(label, box) {
  return make("label", { className: "field" }, make("span", {}, label), box);
}

// Each gives its element, and its words for the line. Free text goes apart, in `values`.
const KINDS = {
  switch(input, name) {
    const { box, node } = chip("checkbox", name, input.label, Boolean(input.value));
    return { node, words: () => (box.checked ? input.words : "") };
  },
  choice(input, name) {
    const isShort = input.options.every(([label]) => label.length < 30);
    if (input.options.length > MOST_CHIPS && isShort) {
      const options = [...(input.needed ? [["", ""]] : []), ...input.options];
      const box = make("select", { name, required: Boolean(input.needed) }, ...options.map(([label]) => make("option", {}, label)));
      box.selectedIndex = Math.max(0, options.findIndex(([, words]) => words === input.value));
      return { node: labelled(input.label, box), words: () => options[box.selectedIndex]?.[1] };
    }
    const first = Math.max(0, input.options.findIndex(([, words]) => words === input.value));
    const chips = input.options.map(([label], index) => chip("radio", name, label, index === first && !input.needed));
    chips[0].box.required = Boolean(input.needed);
    const node = make("fieldset", { className: isShort ? "short" : "" }, make("legend", {}, input.label), ...chips.map((one) => one.node));
    return { node, words: () => input.options[chips.findIndex(({ box }) => box.checked)]?.[1] };
  },
  text(input, name) {
    const box = make(input.may_be_empty ? "textarea" : "input", { name, dir: "auto", required: Boolean(input.needed), autocomplete: "off" });
    box.value = input.value ?? "";
    const words = (values) => (box.value.trim() || input.may_be_empty ? values.push(box.value) && input.words : "");
    return { node: labelled(input.label, box), words };
  },
  dice: diceField,
};

// A double tap's second half must not land on what its first has opened, or uncovered.
let openedAt = 0;
new MutationObserver(() => (openedAt = Date.now())).observe(dialog, { attributeFilter: ["open"] });
for (const name of ["click", "mousedown"]) {
  document.addEventListener(name, (event) => {
    if (event.detail > 1 && Date.now() - openedAt < 500) {
      event.preventDefault();
      event.stopPropagation();
    }
  }, true);
}
