// A control's form. It stands outside the board, so no update disturbs it.
import { asker, button, make } from "./elements.js";
import { fieldFor } from "./inputs.js";
import { openDialog } from "./navigation.js";
import { send } from "./outbox.js";

const LOOK_MS = 800; // A finger that is already on its way must not roll on new stakes.
const TYPING_MS = 250;
const MOST_TRIED = 60;
const SECRET = { kind: "switch", label: "Secret", words: "--secret" };
const IF_SECRET = "Only you see it, until you reveal it.";
const IF_PUBLIC = "The players see it.";

const isTheGm = document.documentElement.dataset.seat === "gm";
const dialog = document.getElementById("form");
const ask = asker("aid");

let onBoard = () => {};
addEventListener("board", () => dialog.open && onBoard());

// `earlier` has the boxes of the form that this one replaces.
export function openForm(control, onRecorded, earlier = []) {
  const isPlay = control.is_play !== false;
  const own = (control.inputs ?? []).map((input, index) => fieldFor(input, `input-${index}`));
  const secret = isTheGm && isPlay && fieldFor({ ...SECRET, value: control.is_secret }, "secret");
  const fields = secret ? [...own, secret] : own;
  const dice = own.find(({ input }) => input.kind === "dice");
  const title = control.title ?? control.label;
  const [aid, price, whoSees] = ["aid", "price", "who-sees"].map((className) => make("p", { className, role: "status" }));
  const news = make("p", { className: "news", role: "alert" });
  const submit = make("button", { className: "main" }, control.submit ?? "Record");
  let sent = null;
  let typing;
  let heldUntil = 0;
  let isTouched = false;

  const rare = own.filter(({ input }) => input.is_rare).map(({ node }) => node);
  const cancel = () => {
    sent?.cancel();
    dialog.close();
  };
  const form = make(
    "form",
    {},
    make("header", {}, make("h2", { id: "form-title", dir: "auto" }, title), control.preview && aid),
    make(
      "div",
      { className: "fields" },
      control.preview !== "odds" && lines(control.text),
      ...own.filter(({ input }) => !input.is_rare).map(({ node }) => node),
      rare.length && make("details", {}, make("summary", {}, "More"), ...rare),
      control.preview === "odds" && lines(control.text),
    ),
    make("footer", {}, price, news, secret && make("div", { className: "secret-switch" }, secret.node, whoSees), make("div", { className: "buttons" }, button("Cancel", cancel), submit)),
  );
  if (secret && control.is_secret) Object.assign(secret, { others: [] }).box.disabled = true;

  const tap = (some = fields, changed = null, instead = "") => {
    const values = [];
    const words = some.map((field) => (field === changed ? instead : field.words(values)));
    return { line: [control.line, ...words].filter(Boolean).join(" "), values, about: control.about ?? "" };
  };

  function tryOut() {
    submit.textContent = dice?.words() ? "Record" : control.submit ?? "Record";
    if (secret) whoSees.textContent = secret.box.checked ? IF_SECRET : IF_PUBLIC;
    if (!isPlay) return;
    const rest = fields.filter((field) => field !== dice);
    const others = rest.flatMap((field) => field.others.filter(({ words }) => words).map((one) => ({ ...one, field }))).slice(0, MOST_TRIED);
    const lines = others.map(({ field, words }) => tap(rest, field, words).line);
    ask({ ...tap(rest), others: lines }, (found) => {
      // With no answer, the form can still be sent: the tap waits for the table.
      const { pool = "", odds = [], sides, problem = "", refusals = [], read_back = [], ...more } = found ?? {};
      dice?.expect(sides, control.preview === "odds");
      aid.replaceChildren(make("span", {}, pool), make("b", {}, control.preview === "odds" ? odds.join(" · ") : ""));
      // A form that is not filled in yet has nothing wrong with it.
      const isUntouched = !isTouched && !control.preview && own.some(({ input }) => input.edits || input.kind === "choice" && input.value);
      price.textContent = !form.checkValidity() || (problem && isUntouched) ? "" : problem || (more.price ?? []).join(" · ");
      price.classList.toggle("mixed", Boolean(problem));
      const secrets = read_back.map(({ text }) => text).filter((text) => text !== "secret");
      if (secret && !secret.box.checked && secrets.length) whoSees.textContent = `${secrets.join(". ")}, so the players see only the rest.`;
      ruleOut(others, refusals, problem);
      setTimeout(() => (submit.disabled = Boolean(problem) || Date.now() < heldUntil), Math.max(0, heldUntil - Date.now() + 1));
    });
  }

  form.oninput = ({ target }) => {
    isTouched = true;
    clearTimeout(typing);
    news.textContent = "";
    if (Date.now() >= heldUntil) submit.disabled = false;
    if (target.matches("textarea, [dir=auto]")) typing = setTimeout(() => form.isConnected && tryOut(), TYPING_MS);
    else tryOut();
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (form.dataset.sending) return;
    if (dice?.lack()) return void (news.textContent = dice.lack());
    sent = send(title, tap(), { onWaiting: () => form.isConnected && dialog.close(), isQuietIfRefused: () => form.isConnected && dialog.open });
    if (!sent) return;
    form.dataset.sending = "yes";
    news.textContent = "Sending…";
    const answer = await sent.answer;
    delete form.dataset.sending;
    if (!form.isConnected) return;
    if (!answer || answer.ok) {
      dialog.close();
      return answer && onRecorded();
    }
    news.textContent = answer.brief || answer.text;
    onBoard();
  };
  // The GM often sets the stakes while a roll's form is open. Any other question is asked anew.
  onBoard = () => {
    const fresh = control.preview === "odds" && !form.dataset.sending && sameRoll(control);
    if (fresh && fresh.about !== control.about) openForm(fresh, onRecorded, boxesOf(form));
    else tryOut();
  };
  for (const box of boxesOf(form)) {
    const old = earlier.find((one) => labelOf(one) === labelOf(box));
    if (old) Object.assign(box, { value: old.value, checked: old.checked });
  }
  if (earlier.length) {
    dice?.show();
    news.textContent = "This roll has changed. Look again.";
    submit.disabled = true;
    heldUntil = Date.now() + LOOK_MS;
  }
  dialog.replaceChildren(form);
  openDialog(dialog);
  // A phone's keyboard would hide the form, so a text gets the focus only where it is needed.
  (form.querySelector("[required]:not([type=number])") ?? (submit.disabled ? form.querySelector("input:not([type=hidden])") : submit)).focus();
  tryOut();
}

// A choice that would be refused cannot be made. While the line is refused as it stands, the fault
// may be anywhere, so that holds only within a choice that has another option that works.
function ruleOut(others, refusals, problem) {
  others.forEach(({ box, field }, index) => {
    const mayMend = others.some((one, at) => one.field === field && refusals[at] === "");
    box.disabled = Boolean(refusals[index]) && !(box.checked || box.selected) && (!problem || mayMend);
    (box.closest(".chip") ?? box).title = box.disabled ? refusals[index] : "";
  });
}

function sameRoll({ line }) {
  return Array.from(document.querySelectorAll("[data-control]"), (one) => JSON.parse(one.dataset.control)).find((one) => one.line === line);
}

const boxesOf = (form) => [...form.querySelectorAll("input, select, textarea")];
const labelOf = (box) => [box.closest("fieldset"), box.closest("label, .number")].map((part) => part?.querySelector("legend, span").textContent).join();

function lines(text) {
  return text && make("div", { className: "rules" }, ...text.map((line) => make("p", { dir: "auto" }, line)));
}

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
