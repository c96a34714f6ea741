// Runs repack.py inside Pyodide. Usage: node repack.js NUMPY_WHEEL TARGET_FOLDER
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [wheel, folder] = process.argv.slice(2);
const pyodide = await loadPyodide();
pyodide.FS.writeFile("numpy.whl", readFileSync(wheel));
pyodide.FS.writeFile("repack.py", readFileSync(new URL("repack.py", import.meta.url)));
pyodide.runPython(`
import site, sys, zipfile
from repack import repack

[packages] = site.getsitepackages()
[stdlib] = [path for path in sys.path if path.endswith(".zip")]
zipfile.ZipFile("numpy.whl").extractall(packages)

# What the worker, esik and most lessons load.
import csv, dataclasses, hashlib, html, json, statistics, tempfile, traceback, unicodedata
import importlib.resources, numpy.linalg, numpy.random, numpy.typing

repack(stdlib, "stdlib.zip", stdlib)
repack("numpy.whl", "numpy.zip", packages)
`);
for (const name of ["stdlib.zip", "numpy.zip"]) writeFileSync(`${folder}/${name}`, pyodide.FS.readFile(name));
