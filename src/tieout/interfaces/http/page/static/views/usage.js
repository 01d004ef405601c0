// Questions, tokens and cost, by user and day.
import { api, url } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { group, oneOf } from "../lib/fields.js";
import { attempt } from "../lib/notices.js";
import { t } from "../lib/words.js";
import { cost, count } from "../trace/format.js";

const words = t.usage;
const SPANS = [7, 30, 90].map((days) => [`${days}`, words.days(days)]);
const AMOUNTS = { questions: count, model_calls: count, input_tokens: count, output_tokens: count, cost };

export default async function usageView({ signal }) {
  const listing = h("div");
  const show = async (days) => fill(listing, tables(await api.get(url`/usage?days=${days}`, { signal })));
  await show(30);
  return h(
    ".main-column.padded",
    h(
      "header.heading",
      h("h1", t.nav.usage),
      h("p.soft", words.about),
      h("div", { onchange: attempt(({ target }) => show(target.value)) }, group(words.span, oneOf("days", SPANS, "30"))),
    ),
    listing,
  );
}

function tables(days) {
  if (!days.length) return h("p.soft", words.empty);
  const users = Array.from(Map.groupBy(days, ({ user }) => user), ([user, rows]) => ({ user, ...summed(rows) }));
  users.sort((one, other) => other.cost - one.cost || other.questions - one.questions);
  return [table(words.byUser, ["user"], users, summed(users)), table(words.byDay, ["day", "user"], days)];
}

const summed = (rows) =>
  Object.fromEntries(Object.keys(AMOUNTS).map((name) => [name, rows.reduce((sum, row) => sum + row[name], 0)]));

function table(title, names, rows, total) {
  const amounts = (row) => Object.entries(AMOUNTS).map(([name, print]) => h("td.numeric", print(row[name])));
  const heads = (tag, keys) => keys.map((name) => h(tag, { scope: "col" }, words[name]));
  const line = (row) => h("tr", names.map((name) => h("td", row[name])), amounts(row));
  return h(
    "section.part.ledger",
    h("h2", title),
    h(
      ".scroller",
      { tabindex: 0 },
      h(
        "table",
        h("thead", h("tr", heads("th", names), heads("th.numeric", Object.keys(AMOUNTS)))),
        h("tbody", rows.map(line)),
        total && h("tfoot", h("tr", h("th", { scope: "row" }, words.total), amounts(total))),
      ),
    ),
  );
}
