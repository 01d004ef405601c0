// What the editors need to know about a metric query.
import { named } from "../lib/glossary.js";
import { capitalized, t } from "../lib/words.js";

const MAX_TITLE = 200;

export const metricTitle = (terms, name) => named(terms.metrics, name)?.title ?? name;

export const hasGroups = (query) => query.group_by.length > 0 || Boolean(query.grain);

export const isComparable = (query) => Boolean(query.period?.start || query.grain) && !query.share_of.length;

/** Whether every metric of the query can be cut by a table. */
export const reaches = (query, terms, table) =>
  query.metrics.every((name) => named(terms.metrics, name)?.cut_by.includes(table));

/** The cuts that suit the query. Where two have one title, each also names its table. */
export function cutsOf(query, terms) {
  const cuts = terms.cuts.filter(({ table }) => reaches(query, terms, table));
  const byTitle = Map.groupBy(cuts, ({ title }) => title);
  return cuts.map((cut) =>
    byTitle.get(cut.title).length > 1 ? { ...cut, title: `${cut.table_title} · ${cut.title}` } : cut,
  );
}

/** Drops what a change has left with nothing to apply to, such as a ranking with no groups. */
export function coherent(query) {
  const compare = isComparable(query) ? query.compare : null;
  const share = query.share && hasGroups(query);
  const running_total = query.running_total && Boolean(query.grain);
  const aspects = { value: true, previous: compare, change: compare, growth: compare, running_total };
  const exists = ({ of }) => Boolean(of === "share" ? share || query.share_of.length : aspects[of]);
  const keepsOrder = hasGroups(query) && (!query.order || exists(query.order));
  const ranking = keepsOrder ? {} : { order: null, limit: null };
  return { ...query, compare, share, running_total, having: query.having.filter(exists), ...ranking };
}

export function titleOf(query, terms, part, words) {
  const metrics = capitalized(query.metrics.map((name) => metricTitle(terms, name)).join(t.comma));
  const title = part === "metric" ? metrics : t.chips.title(metrics, t.chips.parts[part], words || t.chips.none);
  return Array.from(title).slice(0, MAX_TITLE).join("");
}
