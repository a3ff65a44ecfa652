// Makes the browser's Back close a form, and then a pane.
//
// Going back takes a moment, in which the next form may open. So what closes by itself does not go
// back. Its step in the history is marked as spent, and is used again or skipped.

let here = {};
let onPane = () => {};

function go(state, { replaces = here.isSpent } = {}) {
  here = state;
  history[replaces ? "replaceState" : "pushState"](state, "");
}

export function whenThePaneChanges(callback) {
  onPane = callback;
}

export function openPane(pane, options) {
  const earlier = options?.replaces ? here.earlier : options?.isFromAPane && here.pane && { pane: here.pane, earlier: here.earlier };
  go({ pane, earlier }, options?.replaces ? options : {});
  onPane(pane);
}

export const hasAnEarlierPane = () => Boolean(here.earlier);

export function leavePane({ goesBack = false } = {}) {
  go({ ...(goesBack && here.earlier), isSpent: true }, { replaces: true });
  onPane(here.pane);
}

export function openDialog(dialog) {
  if (dialog.open) return;
  dialog.showModal();
  go({ pane: here.pane, earlier: here.earlier, isDialog: true }, { replaces: here.isSpent || here.isDialog });
}

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("close", () => {
    if (here.isDialog && !document.querySelector("dialog[open]")) go({ ...here, isDialog: false, isSpent: true }, { replaces: true });
  });
}

addEventListener("popstate", ({ state }) => {
  const left = here;
  here = { ...state, isDialog: false };
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
  if (here.pane !== left.pane) onPane(here.pane);
  else if (left.isSpent) history.back();
});
