// Reads lines of JSON, `[tex, display]`, and answers each with `{html}` or `{error}`.
import { createInterface } from "node:readline";
import katex from "katex";

// Turkish letters inside \text{} have no KaTeX metrics, and are set in the page's own font.
console.warn = () => {};

for await (const line of createInterface({ input: process.stdin })) {
  const [tex, displayMode] = JSON.parse(line);
  try {
    const html = katex.renderToString(tex, {
      displayMode,
      strict: (/** @type {string} */ rule) => (rule === "unknownSymbol" ? "ignore" : "error"),
    });
    console.log(JSON.stringify({ html }));
  } catch (error) {
    console.log(JSON.stringify({ error: String(error) }));
  }
}
