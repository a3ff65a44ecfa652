// Keeps whatever has the focus clear of the keyboard, and of the parts that stay in view.

const style = document.documentElement.style;
const STAYING = "#pinned, #waiting, #dock";

// iOS lays its keyboard over the page, and only the visual viewport tells how much is left.
function fitTheKeyboard() {
  const { height, offsetTop, scale } = visualViewport;
  const covered = scale > 1.01 ? 0 : Math.max(0, innerHeight - height - offsetTop);
  style.setProperty("--keyboard", `${covered}px`);
  style.setProperty("--visible", `${scale > 1.01 ? innerHeight : height}px`);
  if (document.activeElement?.matches("dialog input, dialog textarea")) document.activeElement.scrollIntoView({ block: "nearest" });
}

const watcher = new ResizeObserver((resized) => {
  for (const { target } of resized) style.setProperty(`--${target.id}`, `${target.offsetHeight}px`);
});
const watch = () => document.querySelectorAll(STAYING).forEach((part) => watcher.observe(part));

// A tablet draws no scroll bar, so a list says when it has more below.
function markLongLists() {
  for (const list of document.querySelectorAll("#side .list")) {
    document.documentElement.toggleAttribute(`data-more-${list.parentElement.id}`, list.scrollHeight - list.scrollTop - list.clientHeight > 8);
  }
}
for (const name of ["board", "resize", "scroll"]) addEventListener(name, markLongLists, true);

visualViewport.addEventListener("resize", fitTheKeyboard);
visualViewport.addEventListener("scroll", fitTheKeyboard);
fitTheKeyboard();
addEventListener("board", watch); // The GM's page comes without its board.
watch();
