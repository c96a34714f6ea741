// Starts Pyodide with NumPy and esik, then runs what python.js sends. See `Message` there for the replies.

const assets = new URL("../", import.meta.url);
const download = fetch.bind(self);

/** @param {import("./python.js").Message} message */
const send = (message) => postMessage(message);
const fail = () => send({ status: "failed" });

/**
 * A `fetch` that reports progress and failure. Pyodide does neither: it waits for ever on a file that is lost.
 * @param {number} total bytes in all the files
 * @returns {typeof fetch}
 */
function watchedFetch(total) {
  let received = 0;
  /** @param {Response} response */
  async function count(response) {
    if (!response.ok || !response.body) throw new Error(response.statusText);
    const reader = response.body.getReader();
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      received += chunk.value.length;
      send({ loading: received / total });
    }
  }
  return async (url) => {
    const request = download(url);
    request.then((response) => count(response.clone())).catch(fail);
    // Compiling while downloading needs this type, which not every static host gives.
    const type = String(url).endsWith(".wasm") ? "application/wasm" : "application/zip";
    return new Response((await request).body, { headers: { "content-type": type } });
  };
}

/** Pyodide also waits for ever on WebAssembly that the browser refuses. */
function watchCompiling() {
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (...parts) => {
    const compiling = instantiateStreaming(...parts);
    compiling.catch(fail);
    return compiling;
  };
}

/** Resolves to `grade` of grader.py. */
async function start() {
  /** @param {string} path */
  const at = (path) => new URL(path, assets).href;
  const [manifest, { loadPyodide }] = await Promise.all([
    download(at("python/manifest.json"), { cache: "no-cache" }).then((response) => response.json()),
    import(at("python/pyodide.js")),
  ]);
  self.fetch = watchedFetch(manifest.bytes);
  watchCompiling();
  const engine = import(at("python/pyodide.asm.js"));
  const [pyodide, ...archives] = await Promise.all([
    loadPyodide({
      indexURL: at("python/"),
      stdLibURL: at(manifest.stdlib),
      lockFileContents: { info: manifest.info, packages: {} },
      createPyodideModule: async (/** @type {object} */ settings) => (await engine).default(settings),
    }),
    ...manifest.packages.map(async (/** @type {string} */ path) => (await fetch(at(path))).arrayBuffer()),
  ]);
  const [extractDir] = pyodide.pyimport("site").getsitepackages();
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir });
  return pyodide.pyimport("esik_site.exercises.grader").grade;
}

/** @param {string} stream @param {string} text */
const write = (stream, text) => send({ stream, text });

start().then((grade) => {
  let first = true;
  addEventListener("message", ({ data }) => {
    try {
      const outcome = grade(data.code, data.checks, write);
      send(outcome.toJs({ dict_converter: Object.fromEntries }));
      outcome.destroy();
      // While the reader looks at the first result, load what later blocks will import.
      if (first) grade("import esik, numpy.random", "", () => {}).destroy();
      first = false;
    } catch {
      send({ status: "crashed" });
    }
  });
  send({ ready: true });
}, fail);
