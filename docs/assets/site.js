// The one script that every page loads. All else is imported where an element asks for it.
import { enableCopying } from "./page/copy.js";
import { enableFrame } from "./page/frame.js";

enableFrame();
enableCopying();

for (const element of document.querySelectorAll("[data-module]")) {
  const address = new URL(`${element.getAttribute("data-module")}.js`, import.meta.url);
  import(address.href)
    .then((module) => module.default(element))
    .catch((error) => {
      element.classList.add("unloaded"); // the styles fall back on what a reader without scripts sees
      reportError(error);
    });
}
