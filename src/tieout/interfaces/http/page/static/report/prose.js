// The answer's text, with each figure as a control that opens its source.
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";

export function prose({ answer, figures }, open) {
  const characters = Array.from(answer); // spans count code points, and a string's own indexes do not
  const text = (start, end) => characters.slice(start, end).join("");
  const controls = figures.map(({ span }, index) => control(text(...span), (opener) => open(index, opener)));
  const between = (start, end) => {
    const within = figures.flatMap(({ span }, index) => (span[0] >= start && span[1] <= end ? [index] : []));
    const ends = [start, ...within.map((index) => figures[index].span[1])];
    return [
      ...within.flatMap((index, at) => [text(ends[at], figures[index].span[0]), controls[index]]),
      text(ends.at(-1), end),
    ];
  };
  return { between, length: characters.length, figures: controls };
}

/** A real button is a box of its own, and a line would break between it and the bracket or comma beside it. */
export function control(text, open) {
  const attributes = {
    role: "button",
    tabindex: 0,
    title: t.report.trace,
    "aria-expanded": "false",
    onclick: () => open(element),
    onkeydown(event) {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      open(element);
    },
  };
  const element = h("span.figure", attributes, text);
  return element;
}
