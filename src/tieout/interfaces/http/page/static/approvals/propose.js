// Proposing a data fix in SQL, which needs no model.
import { api, url } from "../lib/api.js";
import { fill, h, submitting } from "../lib/dom.js";
import { problem } from "../lib/notices.js";
import { t } from "../lib/words.js";
import { reasonField, sqlField } from "./decisions.js";

const words = t.approvals;

export function proposalForm(tables) {
  const [submit, errorBox] = [h("button.primary", words.preview), h("div")];

  async function send(data) {
    submit.disabled = true;
    try {
      const { approval } = await api.post("/approvals", Object.fromEntries(data));
      location.assign(url`#/approvals/${approval.id}`);
    } catch (error) {
      fill(errorBox, problem(error));
    }
    submit.disabled = false;
  }

  return h(
    "details.decisions.proposal",
    h("summary.button", words.propose),
    h(
      "form",
      { onsubmit: submitting(send) },
      sqlField("", `UPDATE ${tables[0]} SET … WHERE …`),
      h("p.soft.small", words.proposeAbout(tables.join(t.comma))),
      reasonField(words.whyFix, true),
      errorBox,
      h(".row", submit),
    ),
  );
}
