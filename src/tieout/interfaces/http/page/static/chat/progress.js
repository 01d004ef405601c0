// The steps of a question that is being answered, ticked off as they pass, and its report so far.
import { button, fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { announce } from "../lib/notices.js";
import { t } from "../lib/words.js";
import { reportView } from "../report/report.js";

export function createProgress(cancel) {
  const list = h("ol.steps");
  const notice = h("p.soft.small", { hidden: true }, t.steps.reconnecting);
  const soFar = h(".so-far");
  let steps = [];

  /** A repair goes back to an earlier step, and so does a stream that is replayed. */
  function enter(step) {
    const passed = steps.includes(step) ? steps.slice(0, steps.indexOf(step)) : steps;
    steps = [...passed.filter((name) => name !== "queued"), step];
    fill(
      list,
      steps.map((name) => h("li", { "aria-current": name === step && "step" }, icon("tick"), t.steps[name])),
    );
    announce(t.steps[step]);
  }

  function reconnecting(lost) {
    if (lost && notice.hidden) announce(t.steps.reconnecting);
    notice.hidden = !lost;
  }

  enter("reading");
  const preview = (report) => fill(soFar, reportView({ report }, {}));
  const element = h("div", soFar, h(".progress", list, notice, button("", cancel, t.cancel)));
  return { element, enter, preview, reconnecting };
}
