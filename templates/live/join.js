// Claiming a character, or making one, and going to its seat.
const form = document.getElementById("join");
const news = form.querySelector(".news");
// The id lasts as long as the page, so a retry after a lost answer gets the same seat.
const id = Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => n.toString(16).padStart(8, "0")).join("");

async function claim(wanted) {
  news.textContent = "Joining…";
  const body = JSON.stringify({ id, player: form.elements.player.value, ...wanted });
  try {
    const answer = await (await fetch("claim", { method: "POST", body })).json();
    if (answer.seat) location.replace(answer.seat);
    else news.textContent = answer.text;
  } catch {
    news.textContent = "The table cannot be reached. Try again.";
  }
}

form.onsubmit = (event) => {
  event.preventDefault();
  claim({ name: form.elements.character.value });
};
for (const button of form.querySelectorAll("[data-who]")) button.onclick = () => claim({ who: button.dataset.who });
