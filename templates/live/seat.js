// Makes a seat's controls work. The board is replaced in parts, so its events are caught above it.
import { button, make } from "./elements.js";
import { follow } from "./following.js";
import { openForm } from "./form.js";
import { openDialog, openPane } from "./navigation.js";
import { send } from "./outbox.js";
import { closeIfAMenu, refreshPane } from "./panes.js";
import "./line_box.js";
import "./tabs.js";
import "./viewport.js";

const PORTRAIT_SIDE = 900;
let lastTapped = "";

document.addEventListener("click", (event) => {
  const target = event.target.closest("[data-control], [data-opens]");
  if (!target) return;
  // The board may change between the two halves of a double tap, and put another control there.
  const tapped = target.dataset.control ?? target.dataset.opens;
  if (event.detail > 1 && tapped !== lastTapped) return;
  lastTapped = tapped;
  if (target.dataset.opens) openPane(tapped, { isFromAPane: Boolean(target.closest("#pane")) });
  else use(JSON.parse(tapped));
});

function use(control) {
  if (control.code) return showCode(control);
  if (control.inputs || control.submit) return openForm(control, afterAForm);
  const line = control.line + (control.is_secret ? " --secret" : "");
  send(control.title ?? control.label, { line, about: control.about ?? "" }, { repeats: control.repeats });
}

function afterAForm() {
  closeIfAMenu();
  refreshPane(); // A new link changes its pane, but not the board.
}

// A player looks at their code, so it covers the whole board, with its secrets.
function showCode({ code, title, line: link }) {
  const dialog = document.getElementById("code");
  const name = title.replace("Show the code of ", "");
  const box = make("input", { value: link, readOnly: true, "aria-label": "The link" });
  // The clipboard's own API is only for HTTPS, which a room does not have.
  const copy = button("Copy", () => {
    box.select();
    copy.textContent = document.execCommand("copy") ? "Copied" : "Copy it from the box";
  });
  dialog.replaceChildren(
    make("h2", { dir: "auto" }, name),
    make("img", { src: code, alt: `The QR code of ${name}’s link` }),
    make("div", { className: "buttons" }, box, copy, button("Close", () => dialog.close())),
  );
  openDialog(dialog);
  copy.focus();
}

document.addEventListener("change", async ({ target }) => {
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

follow();
