// A conversation: its turns down one sheet, and the box to ask in. With no thread yet, a welcome.
import { createComposer } from "../chat/composer.js";
import { createTurn } from "../chat/turn.js";
import { welcome } from "../chat/welcome.js";
import { api, url } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { closeSource } from "../report/source.js";
import { refreshHistory } from "../shell/history.js";

export default async function thread({ me, params, signal }) {
  const threadId = params.threadId ?? newThreadId();
  const past = params.threadId ? await api.get(url`/threads/${threadId}`, { signal }) : { turns: [], jobs: [] };
  const title = h("h1.unseen", past.turns[0]?.question ?? past.jobs[0]?.message);
  const sheet = h(".sheet", params.threadId ? title : welcome(me, ask, signal));
  const composer = createComposer({ draftKey: () => `${me.user} ${location.hash || "#/"}`, ask, stop, signal });
  const turns = [];

  function add(question, at) {
    if (!turns.length) sheet.replaceChildren(title);
    const previous = turns.at(-1);
    const turn = createTurn({ me, number: turns.length + 1, question, at, previous, ask, onChange, signal });
    previous?.supersede();
    turns.push(turn);
    sheet.append(turn.element);
    composer.placeholder = t.composer.followUp;
    return turn;
  }

  function ask(message, query) {
    closeSource();
    title.textContent ||= message;
    const turn = add(message, new Date().toISOString());
    turn.element.classList.add("latest");
    turn.send({ message, thread_id: threadId, query });
    turn.element.scrollIntoView();
    if (!composer.element.contains(document.activeElement)) turn.element.focus({ preventScroll: true });
    return turn.accepted;
  }

  function stop() {
    for (const turn of turns) turn.cancel();
  }

  function onChange({ accepted }) {
    composer.busy = turns.some((turn) => turn.busy);
    if (!accepted) return;
    if (!signal.aborted && !params.threadId) address();
    refreshHistory();
  }

  function address() {
    history.replaceState(null, "", url`#/t/${threadId}`);
    document.title = `${title.textContent} · tieout`;
  }

  signal.addEventListener("abort", closeSource);

  const again = new Set(past.jobs.map((job) => job.job_id)); // a failed turn that is being retried is in both lists
  const settled = past.turns.filter((entry) => !again.has(entry.answer.trace_id));
  for (const entry of settled) add(entry.question, entry.at).show(entry);
  for (const job of past.jobs) add(job.message, new Date().toISOString()).follow(job);

  function onshown() {
    const wanted = turns[settled.findIndex((entry) => entry.answer.trace_id === params.traceId)] ?? turns.at(-1);
    if (wanted !== turns[0]) wanted.element.scrollIntoView({ behavior: "instant" });
    if (matchMedia("(hover: hover)").matches) composer.focus(); // on a phone the keyboard would cover the page
  }

  return h(".thread", { onshown }, sheet, composer.element);
}

function newThreadId() {
  const bytes = crypto.getRandomValues(new Uint8Array(6));
  return `t_${Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}
