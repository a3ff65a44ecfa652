// The inputs of a form. Each has its element, and its words for the line; free text goes apart, in
// `values`. Its `others` are the boxes that could be chosen instead, each with its words.
import { diceField } from "./dice.js";
import { button, make } from "./elements.js";

const MOST_CHIPS = 8;
const LONGEST_CHIP = 30;
const STAND_IN = "Something";

export const fieldFor = (input, name) => ({ input, others: [], ...KINDS[input.kind](input, name) });

function chip(type, name, label, checked) {
  const box = make("input", { type, name, checked });
  return { box, node: make("label", { className: "chip" }, box, make("span", { dir: "auto" }, label)) };
}

const labelled = (label, box) => make("label", { className: "field" }, make("span", {}, label), box);

const KINDS = {
  fixed: (input) => ({ words: () => input.words }),
  switch(input, name) {
    const { box, node } = chip("checkbox", name, input.label, Boolean(input.value));
    return { node, box, words: () => (box.checked ? input.words : ""), others: [{ box, words: input.words }] };
  },
  choice(input, name) {
    const isShort = input.options.every(([label]) => label.length < LONGEST_CHIP);
    const start = (options) => Math.max(0, options.findIndex(([, words]) => words === (input.value ?? "")));
    if (input.options.length > MOST_CHIPS && isShort) {
      const options = [...(input.needed ? [["", ""]] : []), ...input.options];
      const others = options.map(([label, words]) => ({ box: make("option", {}, label), words }));
      const box = make("select", { name, required: Boolean(input.needed) }, ...others.map((one) => one.box));
      box.selectedIndex = start(options);
      return { node: labelled(input.label, box), words: () => options[box.selectedIndex][1], others };
    }
    const first = input.needed ? -1 : start(input.options);
    const others = input.options.map(([label, words], index) => ({ ...chip("radio", name, label, index === first), words }));
    for (const { box } of others) box.required = Boolean(input.needed);
    const node = make("fieldset", { className: isShort ? "short" : "" }, make("legend", {}, input.label), ...others.map((one) => one.node));
    return { node, words: () => others.find(({ box }) => box.checked)?.words ?? "", others };
  },
  text(input, name) {
    const box = make(input.is_long ? "textarea" : "input", { name, dir: "auto", required: Boolean(input.needed), autocomplete: "off" });
    box.value = input.value ?? "";
    const first = box.value;
    // A line that is only being tried out needs no real text yet.
    const words = (values) => {
      if (input.edits ? box.value === first : !(box.value.trim() || input.needed)) return "";
      values.push(box.value.trim() || !input.needed ? box.value : STAND_IN);
      return input.words;
    };
    return { node: labelled(input.label, box), words };
  },
  number(input, name) {
    const [min, max] = input.limits;
    const box = make("input", { type: "number", name, min, max, step: 1, required: true, value: input.value, "aria-label": input.label });
    const step = (by, sign, word) =>
      button(sign, () => {
        box.value = Math.min(max, Math.max(min, Number(box.value) + by));
        box.dispatchEvent(new Event("input", { bubbles: true }));
      }, { "aria-label": `${word} ${input.label}` });
    const words = () => {
      const number = Number(box.value);
      if (input.edits && number === Number(input.value)) return "";
      return input.words.replace("{}", input.signed && number >= 0 ? `+${number}` : number);
    };
    const node = make("div", { className: "number" }, make("span", {}, input.label), step(-1, "−", "Lower"), box, step(1, "+", "Raise"));
    return { node, words };
  },
  dice: diceField,
};
