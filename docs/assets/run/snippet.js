// A snippet that runs: its Run and Stop button, its status line and its output.

import { data, make, part } from "../page/dom.js";
import { markScrollers } from "../page/scrollers.js";
import { createDraft } from "./draft.js";
import { run, stop } from "./python.js";
import { watch } from "./saved.js";

/** @typedef {import("./python.js").Outcome} Outcome */

/**
 * @param {HTMLElement} snippet
 * @param {(outcome?: Outcome) => string | undefined} [report] hears how a run ended, or with nothing that the
 *   last one no longer stands. What it returns goes in the status line.
 */
export default function runnable(snippet, report) {
  const words = data(part(document, "#run-words"));
  const button = part(snippet, ".run-start");
  const action = button.textContent;
  const printed = snippet.querySelector(".snippet-output code")?.textContent ?? "";
  const output = make("code", "");
  const panel = make(
    "div",
    "snippet-output run-output",
    make("span", "snippet-label", words.output),
    make("pre", "", output),
  );
  const hint = make("p", "run-hint");
  const status = make("span", "");
  const progress = make("progress", "");
  const line = make("p", "run-status", status, progress);
  status.role = "status";
  output.tabIndex = 0;
  progress.ariaLabel = words.loading;
  snippet
    .querySelector(".snippet-output .snippet-label")
    ?.after(make("span", "snippet-label run-original", words.original));
  snippet.append(panel, hint, line);
  let busy = false;
  /** The run that the snippet is showing. An earlier one may still end, unheard. @type {{code: string} | undefined} */
  let current;

  /** @param {string} text */
  function say(text, tone = "") {
    if (status.textContent !== text) status.textContent = text;
    line.className = `run-status ${text ? tone : "visually-hidden"}`;
    progress.hidden = text !== words.loading;
  }

  /** Shows the run's output in place of the page's, or the other way round. @param {boolean} live */
  function showOutput(live) {
    snippet.classList.toggle("ran", live);
    panel.hidden = !live || !output.firstChild;
  }

  function clear() {
    current = undefined;
    setBusy(false);
    snippet.classList.remove("stale");
    output.replaceChildren();
    hint.replaceChildren();
    showOutput(false);
    say("");
    report?.();
  }

  /** @param {import("./python.js").News} news */
  function hear(news) {
    if ("loading" in news) {
      say(words.loading);
      progress.value = Math.max(progress.value, news.loading * 0.9); // the rest is Python starting
    } else if ("fetching" in news && news.fetching) {
      say(words.loading);
      progress.removeAttribute("value");
    } else if (!("stream" in news)) say(words.running);
    else if (news.stream === "hint") hint.textContent = news.text;
    else {
      output.append(news.stream === "err" ? make("span", "run-error", news.text) : news.text);
      showOutput(true);
    }
  }

  /** @param {Outcome} outcome */
  function conclude(outcome) {
    const text = output.textContent.trimEnd();
    const { status } = outcome;
    if (status === "done") {
      showOutput(true);
      const plain = !text ? words.silent : text === printed.trimEnd() ? words.same : words.done;
      say(report?.(outcome) ?? plain, report ? (outcome.passed ? "good" : "bad") : "");
    } else say(words[status], status === "stopped" ? "" : "bad");
    if (status !== "done" && status !== "cut") output.scrollTop = output.scrollHeight;
    markScrollers(panel);
  }

  /** @param {boolean} value */
  function setBusy(value) {
    busy = snippet.classList.toggle("running", value);
    button.textContent = busy ? words.stop : action;
  }

  /** A verdict holds only for the code that was run. Its output stays, to be read while mending. */
  function noteChange() {
    if (busy || !current || current.code === draft.code()) return;
    snippet.classList.add("stale");
    say(words.stale);
  }

  async function start() {
    clear();
    setBusy(true);
    progress.value = 0;
    const { task } = snippet.dataset;
    const request = { code: draft.code(), task: task && JSON.parse(task) };
    current = request;
    const outcome = await run(request, hear);
    if (current !== request) return;
    setBusy(false);
    conclude(outcome);
    noteChange();
  }

  function replaced() {
    if (busy) stop();
    clear();
  }

  const draft = createDraft(snippet, words, { run: start, replaced });
  watch(noteChange);
  button.removeAttribute("disabled");
  // The second click of a double click on Run is not meant for Stop.
  button.addEventListener("click", (event) => (busy ? event.detail < 2 && stop() : start()));
  clear();
  return draft;
}
