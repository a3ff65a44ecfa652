// Makes a seat's controls work. The board is replaced in parts, so its events are caught above it.
import { make } from "./elements.js";
import { openForm } from "./form.js";
import { fill } from "./line_box.js";
import { send } from "./outbox.js";

const PORTRAIT_SIDE = 900;
const main = document.querySelector("main");

main.addEventListener("click", (event) => {
  const button = event.target.closest("[data-control]");
  // The board may change between the two halves of a double tap, and put another control there.
  if (!button || (event.detail > 1 && button.dataset.control !== main.lastTapped)) return;
  main.lastTapped = button.dataset.control;
  const control = JSON.parse(button.dataset.control);
  if (control.fills) fill(control.line);
  else if (control.inputs) openForm(control);
  else send(control.title ?? control.label, { line: control.line, about: control.about ?? "" });
});

// A player looks at their code, so it covers the whole board, with its secrets.
main.addEventListener("click", ({ target }) => {
  const { code, name, link } = target.closest("[data-code]")?.dataset ?? {};
  if (!code) return;
  const dialog = document.getElementById("code");
  dialog.replaceChildren(
    make("h2", { dir: "auto" }, name),
    make("img", { className: "code", src: code, alt: `The QR code of ${name}’s link` }),
    make("p", { className: "address" }, link),
    make("button", { type: "button", onclick: () => dialog.close() }, "Close"),
  );
  dialog.showModal();
});

addEventListener("offer", ({ detail }) => fill(detail));

main.addEventListener("change", async ({ target }) => {
  if (target.id !== "portrait" || !target.files.length) return;
  const [file] = target.files;
  send("Your portrait", await smaller(file).catch(() => file));
  target.value = "";
});

// A phone's photograph is far larger than a tunnel lets through, or a sheet needs.
async function smaller(file) {
  const picture = await createImageBitmap(file);
  const scale = Math.min(1, PORTRAIT_SIDE / Math.max(picture.width, picture.height));
  const canvas = make("canvas", { width: Math.ceil(picture.width * scale), height: Math.ceil(picture.height * scale) });
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "white" });
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return (await new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.9))) ?? file;
}

// Whatever has the focus must not be hidden behind the parts that stay in view.
const watcher = new ResizeObserver(() => {
  for (const part of staying()) document.documentElement.style.setProperty(`--${part.id}`, `${part.offsetHeight}px`);
});
const staying = () => document.querySelectorAll("#latest, #dock");
const watch = () => staying().forEach((part) => watcher.observe(part));
addEventListener("board", watch); // The GM's page comes without its board.
watch();
