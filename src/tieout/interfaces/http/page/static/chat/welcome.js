// What an empty thread shows: the promise, and questions that are known to work.
import { api, url } from "../lib/api.js";
import { button, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { attempt } from "../lib/notices.js";
import { language, t } from "../lib/words.js";

export function welcome(me, ask, signal) {
  const place = h("div");
  attempt(async () => {
    const questions = await api.get(url`/suggestions?language=${language}`, { signal });
    if (questions.length) place.replaceWith(suggestions(t.welcome.try, questions, ask));
  })();
  return h(
    ".welcome",
    h("h1", t.welcome.title),
    h("p.lead", t.welcome.lead(h("span.figure.marked", t.welcome.figure))),
    place,
    !me.model && h("p.soft.small", t.welcome.noModel),
  );
}

export const suggestions = (label, questions, ask) =>
  h(
    "section.suggestions",
    { "aria-label": label },
    h("p.label", label),
    h(
      "ul",
      questions.map((question) =>
        h(
          "li",
          button("", () => ask(question), question, icon("next")),
        ),
      ),
    ),
  );
