// The editor of what narrows the rows: a column's values, segments, and any other condition, which can be dropped.
import { api, url } from "../lib/api.js";
import { fill, h, whenPaused } from "../lib/dom.js";
import { choice, field, group, oneOf, select } from "../lib/fields.js";
import { attempt } from "../lib/notices.js";
import { language, t } from "../lib/words.js";
import { dimensionsOf, reaches } from "./query.js";

const words = t.chips;

export function filter(query, terms, reading) {
  // The reading words each condition: the filters first, and the thresholds last.
  const worded = reading.filter(({ part }) => part === "filter").map(({ text }) => text);
  const dimensions = dimensionsOf(query, terms);
  const picker = valuePicker(dimensions, query.filters);
  const others = [
    ...query.filters.flatMap((item, at) => (picker.holds(item) ? [] : condition("filters", item, worded[at]))),
    ...query.having.map((item, at) => condition("having", item, worded.at(at - query.having.length))),
    ...terms.segments.flatMap(({ name, title, table }) => {
      if (query.without_segments.includes(name)) return condition("without_segments", name, words.without(title));
      const chosen = query.segments.includes(name);
      return chosen || reaches(query, terms, table) ? condition("segments", name, title, chosen) : [];
    }),
  ];
  const offer = ({ title, chosen }, index) => choice("checkbox", "other", index, chosen, title);

  return {
    fields: [
      dimensions.length > 0 && picker.fields,
      others.length > 0 && group(words.conditions, h(".choices", others.map(offer))),
    ],
    read(data) {
      const kept = [...picker.conditions(), ...data.getAll("other").map((index) => others[index])];
      const change = { filters: [], having: [], segments: [], without_segments: [] };
      for (const { key, item } of kept) change[key].push(item);
      return { change, words: kept.map(({ title }) => title).join(t.comma) };
    },
  };
}

const condition = (key, item, title, chosen = true) => ({ key, item, title, chosen });

/** Picks values one column at a time, and remembers the picks of every column. */
function valuePicker(dimensions, filters) {
  const picks = new Map(
    dimensions.map(({ column }) => {
      const given = filters.find((item) => item.column === column && ["in", "not_in"].includes(item.op));
      const values = new Map(given?.values.map((value) => [`${value}`, `${value}`]));
      return [column, { given, op: given?.op ?? "in", values }];
    }),
  );
  const first = dimensions.find(({ column }) => picks.get(column).given) ?? dimensions[0];
  const columns = select(
    { onchange: open },
    dimensions.map(({ column, title }) => [column, title]),
    first?.column,
  );
  const search = h("input", { type: "search", oninput: whenPaused((signal) => list(signal)) });
  const operator = h("div", { onchange: ({ target }) => (pick().op = target.value) });
  const values = h(".choices.values", { role: "group", "aria-label": words.values });
  const pick = () => picks.get(columns.value);

  const list = attempt(async (signal) => {
    const [column, chosen] = [columns.value, pick().values];
    const path = url`/glossary/values?column=${column}&q=${search.value}&language=${language}`;
    const found = (await api.get(path, { signal })).map(({ value, title }) => [value, title]);
    if (column !== columns.value) return;
    for (const [value, title] of found) if (chosen.has(value)) chosen.set(value, title);
    const offers = [...new Map([...chosen, ...found])].map(([value, title]) => {
      const offer = choice("checkbox", null, value, chosen.has(value), title);
      offer.onchange = ({ target }) => (target.checked ? chosen.set(value, title) : chosen.delete(value));
      return offer;
    });
    fill(values, offers.length ? offers : h("p.soft.small", words.noValues));
  });

  function open() {
    search.value = "";
    fill(operator, oneOf("op", words.operators, pick().op));
    fill(values);
    list();
  }

  if (first) open();
  return {
    fields: [h(".row", field(words.column, columns), field(words.find, search)), operator, values],
    holds: (item) => picks.get(item.column)?.given === item,
    conditions: () =>
      [...picks]
        .filter(([, { values }]) => values.size)
        .map(([column, { op, values }]) => {
          const listed = [...values.values()].join(t.comma);
          return condition(
            "filters",
            { column, op, values: [...values.keys()] },
            op === "in" ? listed : words.without(listed),
          );
        }),
  };
}
