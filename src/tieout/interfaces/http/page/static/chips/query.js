// What the editors need to know about a metric query.
import { named } from "../lib/glossary.js";
import { capitalized, t } from "../lib/words.js";

const MAX_TITLE = 200;

export const metricTitle = (terms, name) => named(terms.metrics, name)?.title ?? name;

export const hasGroups = (query) => query.group_by.length > 0 || Boolean(query.grain);

export const isComparable = (query) => Boolean(query.period?.start || query.grain) && !query.share_of.length;

/** Whether every metric of the query can be grouped by a table. */
export const reaches = (query, terms, table) =>
  query.metrics.every((name) => named(terms.metrics, name)?.cut_by.includes(table));

/** The dimensions that suit the query. Where two have one title, each also names its table. */
export function dimensionsOf(query, terms) {
  const dimensions = terms.cuts.filter(({ table }) => reaches(query, terms, table));
  const byTitle = Map.groupBy(dimensions, ({ title }) => title);
  return dimensions.map((each) =>
    byTitle.get(each.title).length > 1 ? { ...each, title: `${each.table_title} · ${each.title}` } : each,
  );
}

const isSet = (value) => (Array.isArray(value) ? value.length > 0 : Boolean(value));
const inUse = (query, terms) => terms.calculations.filter(({ option }) => isSet(query[option]));
const hasNeeds = (query, { needs }) => !needs.length || needs.some((name) => isSet(query[name]));

/** The calculations that can be switched on for the query, such as a running total if it has a grain. */
export function optionsOf(query, terms) {
  const excluded = inUse(query, terms).flatMap(({ excludes }) => excludes);
  return terms.calculations.filter((each) => each.title && hasNeeds(query, each) && !excluded.includes(each.option));
}

/** Drops what a change has left with nothing to apply to, such as a ranking with no groups. */
export function pruned(changed, terms) {
  const query = { ...changed, compare: isComparable(changed) ? changed.compare : null };
  for (const each of inUse(query, terms)) if (!hasNeeds(query, each)) delete query[each.option];
  const figures = ["value", ...inUse(query, terms).flatMap((each) => each.figures)];
  const exists = ({ of }) => figures.includes(of);
  const keepsOrder = hasGroups(query) && (!query.order || exists(query.order));
  return { ...query, having: query.having.filter(exists), ...(!keepsOrder && { order: null, limit: null }) };
}

export function titleOf(query, terms, part, words) {
  const metrics = capitalized(query.metrics.map((name) => metricTitle(terms, name)).join(t.comma));
  const title = part === "metric" ? metrics : t.chips.title(metrics, t.chips.parts[part], words || t.chips.none);
  return Array.from(title).slice(0, MAX_TITLE).join("");
}
