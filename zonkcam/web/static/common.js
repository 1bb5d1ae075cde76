// What every page's script needs.

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

const TOAST_MS = 4000;
const PATIENCE_MS = 25000;
let toastTimer;

export function onClick(selector, handle) {
  document.addEventListener("click", (event) => {
    const found = event.target.closest(selector);
    if (found && (!found.dataset.confirm || confirm(found.dataset.confirm))) handle(found, event);
  });
}

// Always resolves, to {ok, text}.
export async function ask(method, path, body) {
  try {
    const response = await fetch(path, {
      method,
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout?.(PATIENCE_MS),
    });
    return await response.json();
  } catch {
    return { ok: false, text: "The table did not answer. Check the Wi-Fi, and look before you try again." };
  }
}

export function toast({ ok, text }) {
  const note = $("#toast");
  note.textContent = text;
  note.classList.toggle("refused", !ok);
  note.hidden = !text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (note.hidden = true), TOAST_MS);
}
