// The box to ask in. A draft outlives a reload or an expired session, until the server has taken the question.
import { h, submitting } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { createCompletions } from "./completions.js";

const MAX_CHARACTERS = 2000;

export function createComposer({ draftKey, ask, stop, signal }) {
  const input = h("textarea", {
    rows: 1,
    maxlength: MAX_CHARACTERS,
    placeholder: t.composer.first,
    enterkeyhint: "send",
    "aria-label": t.composer.label,
  });
  const completions = createCompletions(input, write);
  const sendButton = iconButton("send", t.composer.send, { type: "submit" });
  const stopButton = iconButton("stop", t.composer.stop, { hidden: true, onclick: stop });
  const box = h(".box", completions.element, input, sendButton, stopButton);
  const element = h("form.composer", { onsubmit: submitting(send) }, box);

  function write(text) {
    input.value = text;
    onWritten();
  }

  function onWritten() {
    sessionStorage.setItem(draftKey(), input.value);
    fit();
  }

  function fit() {
    input.style.height = "auto";
    input.style.height = `${input.scrollHeight}px`;
  }

  async function send() {
    const [message, key] = [input.value.trim(), draftKey()];
    if (!message || sendButton.hidden) return;
    input.value = "";
    fit();
    completions.close();
    if (!matchMedia("(hover: hover)").matches) input.blur();
    await ask(message);
    if (sessionStorage.getItem(key)?.trim() === message) sessionStorage.removeItem(key);
  }

  input.value = sessionStorage.getItem(draftKey()) ?? "";
  input.addEventListener("input", onWritten);
  input.addEventListener("keydown", (event) => {
    // Safari ends the composition before it reports the Enter that ended it, and only this key code tells.
    if (event.isComposing || event.keyCode === 229) return;
    if (completions.take(event)) return event.preventDefault();
    if (event.key === "Enter" && !event.shiftKey) {
      event.preventDefault();
      send();
    }
  });

  const onKey = (event) => {
    if (event.key !== "/" || event.target.closest("input, textarea, select, dialog")) return;
    event.preventDefault();
    input.focus();
  };
  addEventListener("keydown", onKey, { signal });

  return {
    element,
    focus() {
      fit();
      input.focus({ preventScroll: true });
    },
    set placeholder(text) {
      input.placeholder = text;
    },
    set busy(busy) {
      const held = [sendButton, stopButton].includes(document.activeElement);
      [sendButton.hidden, stopButton.hidden] = [busy, !busy];
      if (held) (busy ? stopButton : sendButton).focus();
    },
  };
}
