// The button on an answer that sends it on a schedule, or alerts on a condition. The server words what would be set.
import { api } from "../lib/api.js";
import { fill, h, submitting, whenPaused } from "../lib/dom.js";
import { choice, field, group, oneOf, select } from "../lib/fields.js";
import { attempt, problem, toast } from "../lib/notices.js";
import { opener, openPopup } from "../lib/popup.js";
import { t } from "../lib/words.js";
import { nextRun } from "./runs.js";

const words = t.watches;
const CRON = {
  hour: () => "0 * * * *",
  day: (time) => `${time} * * *`,
  workday: (time) => `${time} * * 1-5`,
  week: (time, data) => `${time} * * ${data.get("weekday")}`,
  month: (time, data) => `${time} ${data.get("day")} * *`,
};
const DAYS = [...Array.from({ length: 28 }, (_, index) => [`${index + 1}`, `${index + 1}`]), ["L", words.lastDay]];

/** `subject` is what is sent, as the API takes it: a question and its query. Only a metric query can be an alert. */
export function scheduleButton(subject) {
  return opener("bell", words.schedule, async (anchor) => {
    const destinations = await api.get("/destinations");
    openPopup(anchor, words.schedule, (close) => form(subject, destinations, close));
  });
}

function form(subject, destinations, close) {
  const preview = h(".soft.small", { role: "status" });
  const input = (name, attributes) => h("input", { name, required: true, ...attributes });
  const optional = {
    weekday: field(words.on, select({ name: "weekday" }, words.weekdays, "1")),
    day: field(words.on, select({ name: "day" }, DAYS, "1")),
    time: field(words.at, input("time", { type: "time", value: "09:00" })),
    amount: field(words.amount, input("amount", { placeholder: words.amountExample, maxlength: 40 })),
  };
  const save = attempt(async (data) => {
    await api.post("/watches", request(subject, data));
    close();
    toast(words.added);
  });
  const element = h(
    "form.watch-form",
    { onsubmit: submitting(save), oninput: update },
    field(words.title, input("question", { value: subject.question, maxlength: 300 })),
    subject.query?.metrics && group(words.send, oneOf("when", words.conditions)),
    optional.amount,
    field(words.every, select({ name: "every" }, words.repeats, "week")),
    h(".row", optional.weekday, optional.day, optional.time),
    destinations.length > 0 &&
      group(words.alsoTo, h(".choices", destinations.map((name) => choice("checkbox", "to", name, false, name)))),
    preview,
    h(".row.end", h("button.primary", words.add)),
  );

  const describe = whenPaused(async (signal) => {
    if (!element.checkValidity()) return fill(preview);
    try {
      const watch = await api.post("/watches?preview=true", request(subject, new FormData(element)), { signal });
      fill(preview, watch.description, " ", nextRun(watch.next_run));
    } catch (error) {
      if (!signal.aborted) fill(preview, problem(error));
    }
  }, 300);

  function update() {
    const { every, when } = Object.fromEntries(new FormData(element));
    const needed = { weekday: every === "week", day: every === "month", time: every !== "hour", amount: "<>".includes(when) };
    for (const [name, part] of Object.entries(optional)) part.hidden = part.control.disabled = !needed[name];
    describe();
  }

  update();
  return element;
}

function request(subject, data) {
  const [hour, minute] = (data.get("time") ?? "").split(":").map(Number);
  const when = data.get("when") ?? "none";
  return {
    ...subject,
    question: data.get("question"),
    every: CRON[data.get("every")](`${minute} ${hour}`, data),
    to: data.getAll("to"),
    when: when === "none" ? null : `${when} ${data.get("amount") ?? ""}`,
  };
}
