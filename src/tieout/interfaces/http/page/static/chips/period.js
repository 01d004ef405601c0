// The editor of the period. Its shortcuts mean what the same words mean in a question, from the server's today.
import { button, h } from "../lib/dom.js";
import { field } from "../lib/fields.js";
import { t } from "../lib/words.js";

const words = t.chips;

function shortcuts(today) {
  const now = new Date(today);
  const [year, month, date] = [now.getUTCFullYear(), now.getUTCMonth(), now.getUTCDate()];
  const day = (...parts) => new Date(Date.UTC(...parts)).toISOString().slice(0, 10);
  const [monday, quarter] = [date - ((now.getUTCDay() + 6) % 7), month - (month % 3)];
  return {
    last7: [day(year, month, date - 6), today],
    last30: [day(year, month, date - 29), today],
    lastWeek: [day(year, month, monday - 7), day(year, month, monday - 1)],
    thisMonth: [day(year, month, 1), today],
    lastMonth: [day(year, month - 1, 1), day(year, month, 0)],
    thisQuarter: [day(year, quarter, 1), today],
    lastQuarter: [day(year, quarter - 3, 1), day(year, quarter, 0)],
    thisYear: [day(year, 0, 1), today],
    lastYear: [day(year - 1, 0, 1), day(year, 0, 0)],
    all: ["", ""],
  };
}

export function period(query, { today }) {
  const inputs = ["start", "end"].map((name) => h("input", { type: "date", name, value: query.period?.[name] }));
  inputs[0].max = today;
  let pressed = null;

  const shortcut = ([name, days]) => {
    const onclick = () => {
      for (const [at, input] of inputs.entries()) input.value = days[at];
      pressed = words.periods[name];
      inputs[0].form.requestSubmit();
    };
    return button("", onclick, words.periods[name]);
  };

  return {
    fields: [
      h(".choices", Object.entries(shortcuts(today)).map(shortcut)),
      h(".row", field(words.from, inputs[0]), field(words.to, inputs[1])),
    ],
    read() {
      const [start, end] = inputs.map((input) => input.value || null);
      if (start && end && start > end) return { refusal: words.backwards };
      const said = start || end ? t.term.span(start ?? "…", end ?? today) : words.periods.all;
      return { change: { period: start || end ? { start, end } : null }, words: pressed ?? said };
    },
  };
}
