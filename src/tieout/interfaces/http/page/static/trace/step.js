// One step of a trace: a line with its place in time, which opens on what went in and came out.
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { sqlBlock } from "../report/sql.js";
import { cost, count, duration } from "./format.js";

const words = t.trace;

export function stepView(step, totalMs) {
  const bar = h("span");
  const line = [
    h("span.what", h("strong", title(step)), h("span.soft", remark(step)), step.error && h("code.notice", step.error)),
    h("span.track", bar),
    h("span.amount.soft", duration(step.elapsed_ms)),
  ];
  const parts = Object.entries(step.content).flatMap(partsOf);
  const element = h(
    "li",
    { "data-kind": step.kind, "data-failed": Boolean(step.error) },
    parts.length
      ? h("details", { open: step.kind === "question" }, h("summary.stride", line), h("dl", parts))
      : h(".stride", line),
  );
  element.style.setProperty("--depth", step.depth);
  bar.style.setProperty("--from", step.offset_ms / totalMs);
  bar.style.setProperty("--share", step.elapsed_ms / totalMs);
  return element;
}

const title = ({ kind, name }) => (kind === "node" ? (words.nodes[name] ?? name) : words.kinds[kind]);

function remark({ kind, name, facts }) {
  const remarks = {
    question: () => [words.statuses[facts.status]],
    tool: () => [name],
    query: () => [facts.rows !== null && words.rows(facts.rows)],
    model: () => [
      facts.model ?? name,
      facts.model && words.tokens(count(facts.input_tokens), count(facts.output_tokens)),
      facts.cost > 0 && cost(facts.cost),
    ],
  };
  return remarks[kind]?.().filter(Boolean).join(" · ");
}

function partsOf([name, value]) {
  if (name === "messages") return value.flatMap(({ role, content }) => (role ? part(words.roles[role], content) : []));
  return part(words.parts[name] ?? name, name === "sql" ? sqlBlock(value) : value);
}

function part(label, value) {
  const text = () => (typeof value === "string" ? value : JSON.stringify(value, null, 2));
  return [h("dt.label", label), h("dd", value instanceof Node ? value : h("pre", { tabindex: 0 }, text()))];
}
