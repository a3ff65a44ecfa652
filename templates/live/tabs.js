// A player's three tabs. Each keeps its own place on the page.

const root = document.documentElement;
const tabs = [...document.querySelectorAll("[role=tab]")];
const scrolled = {};

function choose(tab) {
  scrolled[root.dataset.tab] = scrollY;
  root.dataset.tab = tab.dataset.tab;
  for (const one of tabs) one.setAttribute("aria-selected", one === tab);
  scrollTo(0, scrolled[root.dataset.tab] ?? 0);
}

tabs.forEach((tab, index) => {
  tab.onclick = () => choose(tab);
  tab.onkeydown = ({ key }) => {
    const next = tabs[index + { ArrowLeft: -1, ArrowRight: 1 }[key]];
    next?.focus();
    next?.click();
  };
});
