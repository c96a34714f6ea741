// Install commands and downloaded notebooks name the site. This makes that the place where it really is.

const here = new URL("../../", import.meta.url).href;

/**
 * @param {HTMLAnchorElement} link
 * @param {string} builtFor
 */
function correctDownload(link, builtFor) {
  link.addEventListener("click", async (event) => {
    event.preventDefault();
    const notebook = (await (await fetch(link.href)).text()).replaceAll(builtFor, here);
    const href = URL.createObjectURL(new Blob([notebook], { type: "application/x-ipynb+json" }));
    Object.assign(document.createElement("a"), { href, download: link.pathname.split("/").pop() }).click();
  });
}

/** @param {HTMLElement} element */
export default function correctAddress(element) {
  const builtFor = element.dataset.builtFor ?? here;
  if (builtFor === here) return;
  if (element instanceof HTMLAnchorElement) return correctDownload(element, builtFor);
  for (const code of element.querySelectorAll("code")) {
    code.textContent = code.textContent.replaceAll(builtFor, here);
  }
}
