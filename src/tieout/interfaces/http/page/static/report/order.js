// The order of a section's rows by one column. Exact, although decimals and long integers arrive as strings.
const NUMERIC = new Set(["integer", "decimal", "float"]);
const DECIMAL = /^-?\d+(\.\d+)?$/;
const DATE = /^\d{4}-[\dQ]/;
const collator = new Intl.Collator("zh", { numeric: true }); // Chinese by pinyin, and Latin as in English

/** Row numbers. Empty cells come last either way, and equal ones keep the server's order. */
export function sortedRows({ columns, rows, printed }, position, descending) {
  const { name, kind, numeric } = columns[position];
  const values = rows.map((row) => row[name]);
  const filled = [...values.keys()].filter((row) => values[row] !== null);
  const empty = [...values.keys()].filter((row) => values[row] === null);
  const all = (test) => filled.every((row) => test(values[row]));

  let compare = (a, b) => collator.compare(printed[a][position], printed[b][position]);
  if ((numeric || NUMERIC.has(kind)) && all((value) => !Number.isNaN(Number(value)))) {
    compare = (a, b) => compareNumbers(values[a], values[b]);
  } else if (all((value) => DATE.test(value))) {
    compare = (a, b) => sign(values[a], values[b]);
  }
  return [...filled.sort((a, b) => (descending ? compare(b, a) : compare(a, b))), ...empty];
}

const sign = (a, b) => (a < b ? -1 : a > b ? 1 : 0);

/** Rounding to a double never swaps two numbers. It can make them equal, and then their digits decide. */
function compareNumbers(a, b) {
  const rough = sign(Number(a), Number(b));
  if (rough || !DECIMAL.test(a) || !DECIMAL.test(b)) return rough;
  const parts = [a, b].map((value) => `${value}`.split("."));
  const places = Math.max(...parts.map(([, fraction = ""]) => fraction.length));
  return sign(...parts.map(([whole, fraction = ""]) => BigInt(whole + fraction.padEnd(places, "0"))));
}
