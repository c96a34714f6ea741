// The workshop: holds the reader's files in memory, and shows what esik_site/workshop/actions.py replies.

import { data, download, part } from "../page/dom.js";
import { markScrollers } from "../page/scrollers.js";
import { coloured } from "../run/editor.js";
import { show } from "./charts.js";
import { copyTable } from "./clipboard.js";
import { control, showWhatApplies, tick, values } from "./form.js";
import { picture } from "./picture.js";
import { abandon, ask, load } from "./python.js";

/** @typedef {"read" | "read-new"} Reading @typedef {Reading | "sample" | "run"} Action */
/** @typedef {{name: string, bytes: Uint8Array<ArrayBuffer>}} Upload */

const READING = /^(new-)?(sheet$|kinds:|gaps:|decimal:)/;

class Workshop {
  /** @type {Partial<Record<Reading, Upload>>} */
  uploads = {};
  /** The files that the last run wrote. @type {Record<string, Uint8Array<ArrayBuffer>>} */
  made = {};
  /** Values that the form does not hold yet. @type {Record<string, string>} */
  answers = {};

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    this.words = data(part(form, "#workshop-words"));
  }

  /** @param {string} name */
  slot(name) {
    return part(this.form, `[data-slot="${name}"]`);
  }

  /** Takes down whatever answers earlier choices: a result, a problem, or work that is under way. */
  outdate() {
    const { classList, dataset } = this.form;
    if (this.slot("result").hasChildNodes()) classList.add("stale");
    for (const name of ["result", "takeaway", "run-problem"]) this.slot(name).replaceChildren();
    for (const problem of this.slot("form").querySelectorAll(".workshop-problem")) problem.remove();
    this.made = {};
    if (dataset.busy === "run") this.stop(false);
  }

  /** @param {boolean} evenLoading */
  stop(evenLoading) {
    abandon(evenLoading);
    this.busy("");
  }

  /** While a file is read, the controls that its reply will replace are out of reach. @param {string} step */
  busy(step) {
    this.form.dataset.busy = step;
    for (const name of ["overview", "form", "new-overview"]) this.slot(name).inert = step.startsWith("read");
  }

  /** Shows a problem in a step, or under the control that it is about. @param {string} step @param {string} html */
  complain(step, html, about = "") {
    const slot = this.slot(`${step}-problem`);
    this.form.classList.remove(step); // what was read before no longer holds
    slot.innerHTML = html;
    const [problem, culprit] = [part(slot, ".workshop-problem"), about && control(this.form, about)];
    if (culprit) culprit.closest(".workshop-field, .workshop-group")?.after(problem);
    (culprit || problem).focus({ preventScroll: true });
    problem.scrollIntoView({ block: "center" });
  }

  /** @param {Action} action @returns {Promise<boolean>} whether it worked */
  async act(action) {
    const { form, words, uploads } = this;
    const step = action === "sample" ? "read" : action;
    const chosen = { ...values(form), ...this.answers };
    this.outdate();
    this.slot(`${step}-problem`).replaceChildren();
    this.busy(step);
    const status = part(form, `[data-status="${step}"]`);
    /** @param {string} text @param {number | null} share */
    const say = (text, share = null) => {
      const [line, bar] = [part(status, "span"), part(status, "progress")];
      if (line.textContent !== `${text}…`) line.textContent = `${text}…`;
      if (share && share < 1) bar.setAttribute("value", String(share));
      else bar.removeAttribute("value");
    };
    say(words.loading);
    const second = action !== "read" && chosen.question === "predict" ? uploads["read-new"] : undefined;
    const sent = [uploads.read, second].filter((upload) => upload !== undefined);
    const inputs = { action, values: chosen, file: uploads.read?.name ?? "", newFile: second?.name ?? "" };
    const files = Object.fromEntries(sent.map(({ name, bytes }) => [name, bytes]));
    const outcome = await ask({ ...inputs, lang: document.documentElement.lang }, files, (news) => {
      if ("loading" in news) say(words.loading, news.loading);
      else if ("progress" in news) say(news.text, news.progress);
      else if ("ready" in news) say(words.reading);
    });
    if (!outcome) return false;
    this.busy("");
    const { slots, problem = words[outcome.status] ?? words.error, control: about } = outcome.result ?? {};
    if (!slots) {
      this.complain(step, problem, about);
      return false;
    }
    for (const [name, html] of Object.entries(slots)) this.fill(this.slot(name), html);
    if (action === "run") this.made = outcome.files ?? {};
    else this.answers = {};
    if (action === "sample")
      [uploads.read] = Object.entries(outcome.files ?? {}).map(([name, bytes]) => ({ name, bytes }));
    if (step !== "run") form.classList.add(step);
    showWhatApplies(form);
    return true;
  }

  /** Python has escaped every name and cell in `html`. @param {HTMLElement} slot @param {string} html */
  fill(slot, html) {
    const unfolded = [...slot.querySelectorAll("details[open]")].map((fold) =>
      fold.getAttribute("data-fold"),
    );
    slot.innerHTML = html;
    for (const name of unfolded) slot.querySelector(`[data-fold="${name}"]`)?.setAttribute("open", "");
    for (const frame of slot.querySelectorAll(".workshop-chart")) show(/** @type {HTMLElement} */ (frame));
    const script = slot.querySelector(".workshop-script");
    script?.replaceChildren(...coloured(script.textContent).childNodes);
    markScrollers(slot);
  }

  /** Acts, and then takes the reader to what came of it. @param {Action} action */
  async go(action) {
    if (!(await this.act(action))) return;
    const heading = part(
      this.form,
      action === "run" ? "#result" : `[data-slot="${action === "read-new" ? "new-" : ""}overview"] p`,
    );
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
    heading.scrollIntoView({ block: action === "run" ? "start" : "nearest" });
  }

  /** @param {Reading} role @param {File} file */
  async bring(role, file) {
    this.forget(role);
    if (file.size > Number(this.words.mostBytes)) return this.complain(role, this.words.large);
    const content = await file.arrayBuffer().catch(() => undefined);
    if (!content) return this.complain(role, this.words.unopened);
    // The two files share a folder, so they cannot share a name.
    const other = this.uploads[role === "read" ? "read-new" : "read"];
    const name = file.name === other?.name ? `2-${file.name}` : file.name;
    this.uploads[role] = { name, bytes: new Uint8Array(content) };
    this.form.classList.add(`has-${role}`);
    return this.go(role);
  }

  /** Drops a file. Choices stay for the next one, but for its decimal marks, which may differ. @param {Reading} role */
  forget(role) {
    const { form } = this;
    this.stop(false);
    this.outdate();
    this.answers = {};
    delete this.uploads[role];
    this.slot(`${role}-problem`).replaceChildren();
    form.classList.remove(role, `has-${role}`);
    for (const mark of form.querySelectorAll(`[name^="${role === "read" ? "" : "new-"}decimal:"]`))
      mark.remove();
    if (role !== "read" || !form.classList.contains("sample")) return;
    form.classList.remove("sample", "stale");
    for (const name of ["overview", "form"]) this.slot(name).replaceChildren();
  }

  /** Settles a problem in one of the ways that it offered, and takes up the work that it halted. @param {HTMLButtonElement} button */
  async answer(button) {
    const [name, halted] = [data(button).control, button.closest('[data-slot="run-problem"]')];
    const role = name.startsWith("new-") ? "read-new" : "read";
    this.answers[name] = button.value;
    if (!halted) await this.go(role);
    else if (await this.act(role)) await this.go("run");
  }

  /** @param {HTMLButtonElement} button */
  async press(button) {
    const { form, words, uploads } = this;
    const { value, textContent } = button;
    switch (button.dataset.do) {
      case "pick":
        load();
        return part(form, `[data-picker="${value}"]`).click();
      case "sample":
        this.forget("read-new");
        this.forget("read");
        form.classList.add("sample");
        return this.go("sample");
      case "remove":
        this.forget("read-new");
        return part(form, '[value="read-new"]').focus();
      case "stop": {
        const step = data(form).busy;
        this.stop(true);
        return this.complain(step, words.stopped);
      }
      case "retry": {
        const step = /** @type {Action} */ (
          button.closest("[data-slot]")?.getAttribute("data-slot")?.replace("-problem", "")
        );
        return this.go(uploads.read ? step : "sample");
      }
      case "answer":
        return this.answer(button);
      case "all":
      case "none":
        return tick(button, button.dataset.do === "all");
      case "download":
        return download(value, this.made[value]);
      case "original":
        return uploads.read && download(uploads.read.name, uploads.read.bytes);
      case "picture": {
        const frame = /** @type {HTMLElement} */ (button.closest(".workshop-chart"));
        return download(`${data(frame).name}.${value}`, await picture(frame, value));
      }
      case "copy":
        if (!copyTable(/** @type {HTMLTableElement} */ (button.parentElement?.querySelector("table"))))
          return;
        if (textContent !== words.copied) setTimeout(() => button.replaceChildren(textContent), 2500);
        button.textContent = words.copied;
    }
  }

  /** @param {HTMLInputElement} changed */
  async change(changed) {
    const [file] = changed.files ?? [];
    if (file) {
      changed.value = ""; // so that the same file, mended, can be chosen again
      await this.bring(/** @type {Reading} */ (changed.dataset.picker), file);
    } else if (READING.test(changed.name)) {
      if (await this.act(changed.name.startsWith("new-") ? "read-new" : "read"))
        control(this.form, changed.name)?.focus();
    }
  }
}

/** @param {HTMLFormElement} form */
export default function mount(form) {
  const workshop = new Workshop(form);
  form.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("button[data-do]");
    if (button instanceof HTMLButtonElement) workshop.press(button);
  });
  form.addEventListener("input", () => {
    workshop.outdate();
    showWhatApplies(form);
  });
  form.addEventListener("change", ({ target }) => workshop.change(/** @type {HTMLInputElement} */ (target)));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!form.dataset.busy && form.classList.contains("read")) workshop.go("run");
  });
  // A file dropped anywhere is taken: the browser would otherwise leave the page to show it.
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    form.classList.add("dragging");
    load();
  });
  addEventListener("dragleave", () => form.classList.remove("dragging"));
  addEventListener("drop", (event) => {
    const [file] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    form.classList.remove("dragging");
    workshop.bring(
      event.target instanceof Element && event.target.closest("[data-second]") ? "read-new" : "read",
      file,
    );
  });
  for (const button of form.querySelectorAll("button")) button.disabled = false;
  showWhatApplies(form);
}
