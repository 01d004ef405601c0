// The editor of the period. A shortcut sends its words, which the server reads as it would in a question.
import { h } from "../lib/dom.js";
import { field } from "../lib/fields.js";
import { t } from "../lib/words.js";

const words = t.chips;

export function period(query) {
  const inputs = ["start", "end"].map((name) => h("input", { type: "date", name, value: query.period?.[name] }));
  const shortcut = (name) => h("button", { type: "button", name: "period", value: name }, name);

  return {
    fields: [
      h(".choices", [...words.periods, words.allTime].map(shortcut)),
      h(".row", field(words.from, inputs[0]), field(words.to, inputs[1])),
    ],
    read(data) {
      const pressed = data.get("period");
      if (pressed && pressed !== words.allTime) return { period: pressed, words: pressed };
      const [start, end] = inputs.map((input) => (!pressed && input.value) || null);
      if (!start && !end) return { change: { period: null }, words: words.allTime };
      if (start && end && start > end) return { refusal: words.backwards };
      return { change: { period: { start, end } }, words: t.term.span(start ?? "…", end ?? "…") };
    },
  };
}
