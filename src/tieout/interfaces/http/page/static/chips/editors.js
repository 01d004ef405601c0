// The editors of the metric, the comparison, the grouping and the ranking.
import { h } from "../lib/dom.js";
import { choice, field, group, oneOf, picked, select } from "../lib/fields.js";
import { t } from "../lib/words.js";
import { dimensionsOf, metricTitle, optionsOf } from "./query.js";

const words = t.chips;

const several = (name, options, chosen) =>
  h(
    ".choices",
    options.map(([value, title]) => choice("checkbox", name, value, chosen.includes(value), title)),
  );

/** Those that were there keep their places, and the new ones follow. */
const inOrder = (before, now) => [...new Set([...before.filter((item) => now.includes(item)), ...now])];

export function metric(query, terms) {
  const metrics = terms.metrics.map(({ name, title }) => [name, title]);
  const options = optionsOf(query, terms).map(({ option, title }) => [option, title]);
  const ticked = options.map(([option]) => option).filter((option) => query[option]);
  return {
    fields: [
      several("metric", metrics, query.metrics),
      options.length > 0 && group(words.also, several("option", options, ticked)),
    ],
    read(data) {
      const chosen = inOrder(query.metrics, data.getAll("metric"));
      if (!chosen.length) return { refusal: words.needsMetric };
      const dropped = query.metrics.includes(query.order?.metric) && !chosen.includes(query.order.metric);
      const order = dropped ? { ...query.order, metric: chosen[0] } : query.order;
      const flags = options.map(([option]) => [option, data.getAll("option").includes(option)]);
      return { change: { metrics: chosen, order, ...Object.fromEntries(flags) } };
    },
  };
}

export function comparison(query) {
  const named = query.compare?.start && { named: t.term.span(query.compare.start, query.compare.end ?? "") };
  const labels = { ...words.comparisons, ...named };
  return {
    fields: oneOf("compare", labels, named ? "named" : query.compare),
    read(data) {
      const kind = picked(data, "compare");
      return { change: { compare: kind === "named" ? query.compare : kind }, words: kind && labels[kind] };
    },
  };
}

export function grouping(query, terms, reading) {
  const known = dimensionsOf(query, terms);
  // The query may name a table's label column where the glossary names the table.
  const current = query.group_by.map((ref) => known.find(({ column }) => column === ref) ?? { ref });
  const titles = new Map(known.map((each) => [current.includes(each) ? each.column : each.ref, each.title]));
  const worded = query.group_by.length === 1 ? reading.findLast(({ part }) => part === "grouping")?.text : null;
  for (const ref of query.group_by) if (!titles.has(ref)) titles.set(ref, worded ?? ref);
  return {
    fields: [
      titles.size > 0 && several("dimension", [...titles], query.group_by),
      group(words.overTime, oneOf("grain", words.grains, query.grain)),
    ],
    read(data) {
      const [group_by, grain] = [inOrder(query.group_by, data.getAll("dimension")), picked(data, "grain")];
      const chosen = [grain && words.grains[grain], ...group_by.map((ref) => titles.get(ref))];
      return { change: { group_by, grain }, words: chosen.filter(Boolean).join(t.comma) };
    },
  };
}

export function ranking({ order, limit, metrics }, terms) {
  const by = [...new Set([...metrics, order?.metric ?? metrics[0]])].map((name) => [name, metricTitle(terms, name)]);
  const number = (label, attributes) => field(label, h("input", { type: "number", min: 1, ...attributes }));
  const count = order?.place
    ? number(words.place, { name: "place", value: order.place, required: true })
    : number(words.rows, { name: "limit", value: limit ?? (order ? null : 10), placeholder: words.allRows });
  return {
    fields: [
      oneOf("direction", words.directions, order?.descending === false ? "bottom" : "top"),
      h(".row", field(words.rankBy, select({ name: "metric" }, by, order?.metric)), count),
    ],
    read(data) {
      const [direction, name] = [picked(data, "direction"), data.get("metric")];
      if (!direction) return { change: { order: null, limit: null } };
      const place = Number(data.get("place"));
      const rows = place ? 1 : Number(data.get("limit")) || null;
      const changed = {
        metric: name,
        of: name === order?.metric ? order.of : "value",
        descending: direction === "top",
        place: place > 1 ? place : null,
      };
      const said = place > 1 ? words.placed(direction, place) : words.ranked(direction, rows);
      return { change: { order: changed, limit: rows }, words: said };
    },
  };
}
