// Offers the vocabulary's words while a question is typed. Nothing is chosen until an arrow key or a tap says so.
import { api, url } from "../lib/api.js";
import { fill, h, uniqueId, whenPaused } from "../lib/dom.js";
import { t } from "../lib/words.js";

const MAX_LENGTH = 200;

export function createCompletions(input, write) {
  const element = h("ul.completions", { id: uniqueId(), role: "listbox", "aria-label": t.composer.completions });
  let texts = [];
  let active = -1;

  function show(found, chosen = -1) {
    [texts, active] = [found, chosen];
    fill(element, texts.map(option));
    element.hidden = !texts.length;
    input.setAttribute("aria-activedescendant", element.children[active]?.id ?? "");
  }

  function option(text, index) {
    const onmousedown = (event) => {
      event.preventDefault(); // the box keeps the focus
      accept(text);
    };
    const typed = text.startsWith(input.value) ? input.value : "";
    const attributes = { id: uniqueId(), role: "option", "aria-selected": `${index === active}`, onmousedown };
    return h("li", attributes, h("span.soft", typed), text.slice(typed.length));
  }

  function accept(text) {
    write(text);
    close();
  }

  const lookUp = whenPaused(async (signal, text) => {
    if (!text.trim() || text.length > MAX_LENGTH) return show([]);
    const found = await api.get(url`/completions?text=${text}`, { signal }).catch(() => []);
    if (!signal.aborted) show(found.filter((completed) => completed !== text));
  });

  function close() {
    lookUp("");
    show([]);
  }

  /** Whether the key was meant for the list. */
  function take({ key }) {
    if (!texts.length) return false;
    if (key === "ArrowDown") show(texts, (active + 1) % texts.length);
    else if (key === "ArrowUp") show(texts, (active <= 0 ? texts.length : active) - 1);
    else if (key === "Escape") close();
    else if (active >= 0 && (key === "Enter" || key === "Tab")) accept(texts[active]);
    else return false;
    return true;
  }

  input.setAttribute("aria-autocomplete", "list");
  input.setAttribute("aria-controls", element.id);
  input.addEventListener("input", (event) => (event.isComposing ? close() : lookUp(input.value)));
  input.addEventListener("compositionend", () => lookUp(input.value));
  input.addEventListener("blur", close);
  show([]);
  return { element, take, close };
}
