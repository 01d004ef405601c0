// SQL, highlighted. The server lays it out, as it does for every interface and export.
import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";

const TOKEN = /(\s*)('(?:[^']|'')*'|"(?:[^"]|"")*"|`(?:[^`]|``)*`|\d+(?:\.\d+)?\b|[\p{L}\p{N}_$]+|\S|$)/gu;
const KEYWORDS = new Set(
  `SELECT FROM WHERE GROUP HAVING QUALIFY WINDOW ORDER LIMIT OFFSET FETCH UNION INTERSECT EXCEPT LEFT RIGHT FULL INNER
  OUTER CROSS NATURAL JOIN WITH RECURSIVE AS ON USING BY ALL DISTINCT AND OR NOT IN IS NULL TRUE FALSE LIKE ILIKE
  BETWEEN EXISTS CASE WHEN THEN ELSE END OVER PARTITION FILTER ASC DESC NULLS FIRST LAST ROWS RANGE PRECEDING FOLLOWING
  UNBOUNDED CURRENT ROW INTERVAL LATERAL VALUES UPDATE SET DELETE`.split(/\s+/),
);

export const highlighted = (sql) =>
  [...sql.matchAll(TOKEN)].map(([, space, text], at, all) => [space, paint(text, all[at + 1]?.[2])]);

/** Shown at once as it was written, and it stays so if no layout comes. */
export function sqlBlock(sql) {
  const code = h("code");
  const show = (text) => fill(code, text.split("\n").map(line));
  show(sql);
  api.post("/layout", { sql }).then(({ sql }) => show(sql), () => {});
  return h("pre.sql", { tabindex: 0 }, code);
}

function line(text) {
  const element = h("span.line", highlighted(text), "\n");
  element.style.setProperty("--indent", Math.max(text.search(/\S/), 0)); // a long line wraps under its own start
  return element;
}

function paint(text, next) {
  if (KEYWORDS.has(text.toUpperCase())) return h("span.keyword", text);
  if (/^['\d]/.test(text)) return h("span.literal", text);
  if (/^["`]./s.test(text)) return [h("span.quote", text[0]), text.slice(1, -1), h("span.quote", text[0])];
  return next === "(" && /^\w/.test(text) ? h("span.call", text) : text;
}
