// A proposed definition: how the project's files would change, and which answers would.
import { button, h } from "../lib/dom.js";
import { t } from "../lib/words.js";

const words = t.definitions;

export function definitionView({ id, sql, status, needs, undoes, preview }) {
  const { diff, warnings = [], impact, as_patch } = preview ?? {};
  return h(
    ".request",
    undoes && h("p.soft.small", words.takesBack),
    status === "pending" && needs === "admin" && h("p.notice", words.needsAdmin),
    diff ? diffView(diff) : h("pre.diff", sql),
    warnings.map((warning) => h("p.notice", warning)),
    as_patch && h("p.soft.small", status === "pending" ? words.willBePatch : words.isPatch),
    status === "patch_ready" && diff && h(".row", button("", () => download(`${id}.patch`, diff), words.download)),
    impact && impactView(impact),
  );
}

function diffView(diff) {
  const line = (text) => {
    if (/^(--- |@@|\\)/.test(text)) return null;
    if (text.startsWith("+++ ")) return h("b", text.replace("+++ b/", ""));
    return h(text.startsWith("+") ? "ins" : "del", text);
  };
  return h("pre.diff", { "aria-label": words.diff }, diff.trimEnd().split("\n").map(line));
}

function impactView({ changed, unchanged, withheld, unchecked }) {
  const answer = (label, text) => h("div", h("span.label", label), h(text ? "p" : "p.soft", text ?? words.noAnswer));
  const item = ({ question, origin, before, after }) =>
    h(
      "li",
      h("p", h("strong", question), origin === "case" && h("span.badge", words.regressionCase)),
      answer(words.before, before),
      answer(words.after, after),
    );
  const rest = [withheld && words.withheld(withheld), unchanged && words.unchanged(unchanged), unchecked && words.unchecked(unchecked)];
  return h(
    "section.impact",
    h("h2", words.changing(changed.length + withheld)),
    changed.length > 0 && h("ul", changed.map(item)),
    h("p.soft.small", rest.filter(Boolean).join(" ")),
  );
}

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/x-patch" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
