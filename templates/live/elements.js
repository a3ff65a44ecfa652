// Makes an element. Text goes in as text, never as markup.
export function make(name, properties = {}, ...children) {
  const element = Object.assign(document.createElement(name), properties);
  element.append(...children.filter(Boolean));
  return element;
}

export function post(path, body, options = {}) {
  const isJson = !(body instanceof Blob);
  return fetch(path, {
    method: "POST",
    body: isJson ? JSON.stringify(body) : body,
    headers: isJson ? { "content-type": "application/json" } : {},
    referrerPolicy: "same-origin", // Or some browsers would leave the origin out.
    ...options,
  });
}

// Only the answer to the latest question counts.
export function asker(path) {
  let latest = 0;
  return async (body, use) => {
    const turn = (latest += 1);
    const answer = await post(path, body).then((got) => (got.ok ? got.json() : null), () => null);
    if (answer && turn === latest) use(answer);
  };
}
