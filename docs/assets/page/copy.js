// A block's copy button takes the code, as edited if it was, and never the output.

/** @param {string} text */
async function write(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // A site served over plain http has no clipboard object, but may still answer a copy command.
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill, { once: true });
  document.execCommand("copy");
}

export function enableCopying() {
  document.addEventListener("click", async ({ target }) => {
    const button = target instanceof Element && target.closest(".snippet-copy");
    if (!(button instanceof HTMLElement)) return;
    const block = button.closest(".snippet, .listing");
    await write(block?.querySelector("textarea")?.value ?? block?.querySelector("code")?.textContent ?? "");
    button.dataset.label ??= button.textContent;
    button.textContent = button.dataset.done ?? "";
    setTimeout(() => {
      button.textContent = button.dataset.label ?? "";
    }, 1500);
  });
}
