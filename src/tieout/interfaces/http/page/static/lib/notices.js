// Telling the user what happened: in place, in a passing toast, or to a screen reader alone.
import { isAbort } from "./api.js";
import { button, h } from "./dom.js";
import { icon } from "./icons.js";
import { t } from "./words.js";

const TOAST_MS = 4000;
let toastTimer;

export function announce(text) {
  document.getElementById("announcer").textContent = text;
}

export function toast(text) {
  const element = document.getElementById("toast");
  element.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.replaceChildren(), TOAST_MS);
}

/** Wraps an action whose failure needs no more than a toast. */
export const attempt =
  (action) =>
  async (...values) => {
    try {
      await action(...values);
    } catch (error) {
      if (!isAbort(error) && error.status !== 401) toast([error.message, error.hint].join(" "));
    }
  };

export const problem = ({ message, hint }, retry) =>
  h(
    ".problem",
    { role: "alert" },
    h("p", message),
    hint && h("p.soft", hint),
    retry && button("", retry, icon("retry"), t.retry),
  );

/** The clipboard exists only under HTTPS and on localhost. Elsewhere the text is selected, for the user to copy. */
export async function copy(text, select) {
  try {
    await navigator.clipboard.writeText(text);
    toast(t.copied);
  } catch {
    select();
    toast(t.copyYourself);
  }
}
