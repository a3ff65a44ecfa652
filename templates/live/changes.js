// Asks the server for HTML, which it sends as changes to the version that this page has.

const PIECE = /[^>}]*[>}]|[^>}]+/g; // As in recorder/web/changes.py.

export class Copy {
  constructor() {
    this.version = "";
    this.html = "";
  }

  // Gives false for changes to some other version.
  take({ version, since, steps }) {
    if (since && since !== this.version) return false;
    const old = this.html.match(PIECE) || [];
    this.html = steps.map((step) => (typeof step === "string" ? step : old.slice(step[0], step[0] + step[1]).join(""))).join("");
    this.version = version;
    return true;
  }
}

// Gives the status and the JSON of crewlog's own answer. It gives null for none, or for a proxy's.
export async function ask(path, patience, options = {}, stopper = new AbortController()) {
  const timer = setTimeout(() => stopper.abort(), patience);
  try {
    const answer = await fetch(path, { ...options, signal: stopper.signal });
    if (!answer.headers.has("x-crewlog")) return null;
    const isJson = answer.headers.get("content-type") === "application/json";
    return { status: answer.status, said: isJson ? await answer.json() : {} };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}
