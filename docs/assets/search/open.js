// Opens the search dialog on a click or the / key. Nothing else of search loads until then.

/** @param {HTMLElement} button */
export default function opener(button) {
  let early = "";

  async function open() {
    if (button.ariaBusy) return;
    button.ariaBusy = "true";
    try {
      await (await import("./dialog.js")).show(() => early);
    } catch {
      alert(button.dataset.failed);
    }
    button.ariaBusy = null;
    early = "";
  }

  button.ariaHasPopup = "dialog";
  button.ariaKeyShortcuts = "/";
  button.addEventListener("click", open);
  addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (target.closest("dialog, textarea, input:not([type=radio], [type=range])")) return;
    if (event.metaKey || (event.ctrlKey && !event.altKey) || event.key.length > 1) return;
    // Letters typed while the dialog is on its way belong to the query.
    if (button.ariaBusy) early += event.key;
    else if (event.key === "/") open();
    else return;
    event.preventDefault();
  });
}
