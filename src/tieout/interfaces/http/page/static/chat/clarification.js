// Questions back to the asker. One is answered with a click; several are filled in and sent together.
import { button, h, submitting } from "../lib/dom.js";
import { choice, group } from "../lib/fields.js";
import { localeOf, t } from "../lib/words.js";

const letter = (index) => String.fromCharCode(65 + index);
const lettered = (option, index) => [h("span.letter", { "aria-hidden": "true" }, letter(index)), option];

export function clarification({ questions, language }, ask) {
  const content = questions.length === 1 ? single(questions[0], ask) : several(questions, ask);
  return h(".clarification", { lang: localeOf(language) }, content, h("p.soft.small", t.clarify.orType));
}

export function single({ question, options }, ask) {
  const offer = (option, index) => button("", () => ask(option), lettered(option, index));
  return group(question, h(".choices", options.map(offer)));
}

function several(questions, ask) {
  const part = ({ question, options }, number) => {
    const offer = (option, index) => choice("radio", number, index, false, lettered(option, index));
    const control = options.length
      ? h(".choices", options.map(offer))
      : h("input", { name: number, "aria-label": question });
    const fieldset = group(`${number + 1}. ${question}`, control);
    fieldset.querySelector("input").required = true;
    return fieldset;
  };
  const onsubmit = submitting((data) => ask(reply(questions, [...data.values()])));
  return h("form", { onsubmit }, questions.map(part), h("fieldset", h("button.primary", t.clarify.send)));
}

/** "1A 2C", which the server settles by itself, unless some question took words. */
function reply(questions, given) {
  if (questions.every(({ options }) => options.length)) {
    return given.map((index, number) => `${number + 1}${letter(Number(index))}`).join(" ");
  }
  const inWords = ({ options }, number) => (options.length ? options[given[number]] : given[number]);
  return questions.map((asked, number) => `${number + 1}. ${inWords(asked, number)}`).join("\n");
}
