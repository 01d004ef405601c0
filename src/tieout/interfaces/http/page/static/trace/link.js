// The link from an answer to its trace.
import { url } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/words.js";

export const traceLink = ({ trace_id }) =>
  h("a.button.quiet", { href: url`#/trace/${trace_id}` }, icon("steps"), t.trace.title);
