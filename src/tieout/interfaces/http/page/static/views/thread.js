// A conversation: its turns in order, and the box to ask in. With no thread yet, a welcome.
import { createComposer } from "../chat/composer.js";
import { createTurn } from "../chat/turn.js";
import { welcome } from "../chat/welcome.js";
import { api, randomId, url } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { closeSource } from "../report/source.js";
import { refreshHistory, showStarting } from "../shell/history.js";

export default async function thread({ me, params, signal }) {
  const threadId = params.threadId ?? `t_${randomId(6)}`;
  const past = params.threadId ? inOrder(await api.get(url`/threads/${threadId}`, { signal })) : [];
  const title = h("h1.visually-hidden", past[0]?.question);
  const column = h(".main-column", params.threadId ? title : welcome(me, ask, signal));
  const composer = createComposer({ draftKey: () => `${me.user} ${location.hash || "#/"}`, ask, stop, signal });
  const turns = [];

  function add(question, at) {
    if (!turns.length) column.replaceChildren(title);
    const previous = turns.at(-1);
    const turn = createTurn({ me, number: turns.length + 1, question, at, previous, ask, onChange, signal });
    previous?.supersede();
    turns.push(turn);
    column.append(turn.element);
    composer.placeholder = t.composer.followUp;
    return turn;
  }

  /** `edited` is what a chip adds to the request: a metric query, and perhaps the name of a period. */
  function ask(message, edited) {
    closeSource();
    title.textContent ||= message;
    const turn = add(message, new Date().toISOString());
    turn.element.classList.add("latest");
    if (turns.length === 1) showStarting({ threadId, title: message, at: new Date().toISOString() });
    turn.send({ message, thread_id: threadId, ...edited });
    turn.element.scrollIntoView();
    if (!composer.element.contains(document.activeElement)) turn.element.focus({ preventScroll: true });
    return turn.accepted;
  }

  function stop() {
    for (const turn of turns) turn.cancel();
  }

  function onChange({ accepted }) {
    const busy = turns.some((turn) => turn.busy);
    composer.busy = busy;
    if (!signal.aborted && (accepted || !busy)) showStarting(null);
    if (!accepted) return;
    if (!signal.aborted && !params.threadId) address();
    refreshHistory();
  }

  function address() {
    history.replaceState(null, "", url`#/t/${threadId}`);
    document.title = `${title.textContent} · tieout`;
  }

  signal.addEventListener("abort", closeSource);
  signal.addEventListener("abort", () => showStarting(null));

  for (const { question, at, restore } of past) restore(add(question, at));

  function onshown() {
    const wanted = turns[past.findIndex(({ id }) => id === params.traceId)] ?? turns.at(-1);
    if (wanted !== turns[0]) wanted.element.scrollIntoView({ behavior: "instant" });
    if (matchMedia("(hover: hover)").matches) composer.focus(); // on a phone the keyboard would cover the page
  }

  return h(".thread", { onshown }, column, composer.element);
}

/** The thread's answered and cancelled questions by their time, and then those that are still running. */
function inOrder({ turns, cancelled, jobs }) {
  const fromJob = (job, restore) => ({ id: job.job_id, question: job.message, at: job.at, restore });
  const running = jobs.map((job) => fromJob(job, (turn) => turn.follow(job)));
  const ended = turns
    .map((entry) => ({ ...entry, id: entry.answer.trace_id, restore: (turn) => turn.show(entry) }))
    .filter(({ id }) => !running.some((job) => job.id === id)); // a failed turn that is being retried is in both lists
  for (const job of cancelled) {
    const before = ended.findLastIndex(({ at }) => new Date(at) <= new Date(job.at));
    ended.splice(before + 1, 0, fromJob(job, (turn) => turn.showCancelled(job)));
  }
  return [...ended, ...running];
}
