// The editor of the period. A shortcut sends its words, which the server reads as it would in a question.
import { button, h } from "../lib/dom.js";
import { field } from "../lib/fields.js";
import { t } from "../lib/words.js";

const words = t.chips;

export function period(query) {
  const inputs = ["start", "end"].map((name) => h("input", { type: "date", name, value: query.period?.[name] }));
  let pressed = null;

  const shortcut = (name) => {
    const onclick = () => {
      pressed = name;
      for (const input of inputs) input.value = ""; // a half-typed date would keep the form from being sent
      inputs[0].form.requestSubmit();
    };
    return button("", onclick, name);
  };

  return {
    fields: [
      h(".choices", [...words.periods, words.allTime].map(shortcut)),
      h(".row", field(words.from, inputs[0]), field(words.to, inputs[1])),
    ],
    read() {
      if (pressed && pressed !== words.allTime) return { period: pressed, words: pressed };
      const [start, end] = inputs.map((input) => input.value || null);
      if (!start && !end) return { change: { period: null }, words: words.allTime };
      if (start && end && start > end) return { refusal: words.backwards };
      return { change: { period: { start, end } }, words: t.term.span(start ?? "…", end ?? "…") };
    },
  };
}
