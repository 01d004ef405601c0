// What a rule left out: for those who may waive it, a button that asks the same query without it.
import { button, fill, h } from "../lib/dom.js";
import { glossary } from "../lib/glossary.js";
import { icon } from "../lib/icons.js";
import { attempt } from "../lib/notices.js";
import { t } from "../lib/words.js";

export function withoutEachRule({ report, query }, ask) {
  const element = h(".chips.leads.waivers", { role: "group", "aria-label": t.definitions.leftOut });
  const [first] = report.sections;
  const applied = first.rules_applied ?? report.rules_applied;
  const waiver = ({ name, title }) => {
    const label = t.definitions.without(title);
    const send = () => ask(`${first.title} · ${label}`, { query, waive: [name], language: report.language });
    return button(".quiet", send, icon("search"), t.definitions.seeWithout(title));
  };
  attempt(async () => {
    const { rules } = await glossary();
    fill(element, rules.filter(({ name, waivable }) => waivable && applied.includes(name)).map(waiver));
  })();
  return element;
}
