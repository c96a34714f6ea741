// A question with one right option. A wrong answer shows why; the right one shows every explanation.

import { data, part } from "../page/dom.js";
import { load, save, watch } from "../run/saved.js";

/** @param {HTMLElement} card */
export default function question(card) {
  const words = data(part(document, "#exercise-words"));
  const { name } = data(card);
  const options = [...card.querySelectorAll(".exercise-option")];
  const radios = [...card.querySelectorAll("input")].filter((input) => input.name === name);
  const right = options.findIndex((option) => option.classList.contains("right"));
  const verdict = part(card, ".exercise-verdict");
  /** @type {number | undefined} */
  let shown;

  watch(() => {
    const { choice, solved = false } = load()[name] ?? {};
    card.classList.toggle("solved", solved);
    if (choice === shown) return; // an option that is marked but not yet checked stays marked
    shown = choice;
    options.forEach((option, number) => {
      radios[number].checked = option.classList.toggle("chosen", number === choice);
      option.classList.toggle("explained", number === choice || choice === right);
    });
    verdict.textContent = choice === undefined ? "" : choice === right ? words.right : words.wrong;
  });

  part(card, ".exercise-actions button").addEventListener("click", () => {
    const choice = radios.findIndex((radio) => radio.checked);
    if (choice < 0) verdict.textContent = words.choose;
    else if (!save(name, choice === right ? { choice, solved: true } : { choice })) {
      const said = choice === right ? words.right : words.wrong;
      verdict.textContent = `${said} ${data(part(document, "#run-words")).unsaved}`;
    }
  });
}
