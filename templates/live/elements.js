import { ask } from "./changes.js";

const ANSWER_MS = 10000;

// Makes an element. Text goes in as text, never as markup.
export function make(name, properties = {}, ...children) {
  const element = document.createElement(name);
  for (const [key, value] of Object.entries(properties)) {
    if (key === "role" || key.startsWith("aria-")) element.setAttribute(key, value);
    else element[key] = value;
  }
  element.append(...children.filter(Boolean));
  return element;
}

export const button = (label, onclick, more = {}) => make("button", { type: "button", onclick, ...more }, label);

export function post(path, body, stopper) {
  const isJson = !(body instanceof Blob);
  const options = {
    method: "POST",
    body: isJson ? JSON.stringify(body) : body,
    headers: isJson ? { "content-type": "application/json" } : {},
    referrerPolicy: "same-origin", // Or some browsers would leave the origin out.
  };
  return ask(path, ANSWER_MS, options, stopper);
}

// Only the answer to the latest question counts. If none comes, `use` is given null.
export function asker(path) {
  let latest = 0;
  return async (body, use) => {
    const turn = (latest += 1);
    const answer = await post(path, body);
    if (turn === latest) use(answer?.status === 200 ? answer.said : null);
  };
}
