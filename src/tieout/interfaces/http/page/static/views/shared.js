// A report that someone shared. It can be traced and exported, and not changed.
import { api, url } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { moment, t } from "../lib/words.js";
import { exportButton } from "../report/actions.js";
import { reportView } from "../report/report.js";
import { closeSource } from "../report/source.js";

export default async function shared({ params, signal }) {
  const path = url`/shared/${params.shareId}`;
  const { at, answer } = await api.get(path, { signal });
  signal.addEventListener("abort", closeSource);
  return h(
    ".main-column",
    h(
      "article.turn",
      h("p.label", t.share.heading, " · ", h("time", { datetime: at }, moment(at))),
      h("h1.question", answer.report.question),
      reportView(answer, { actions: exportButton(path, answer.report) }),
    ),
  );
}
