import { loadPyodide } from "./pyodide/pyodide.mjs";

let output = "";
const started = loadPyodide({ stdout: (line) => output += line + "\n" });

self.onmessage = async ({ data: { code, packages } }) => {
  const pyodide = await started;
  output = "";
  if (packages.length) await pyodide.loadPackage(packages.map((name) => new URL(name, location).href));
  await pyodide.runPythonAsync(code);
  self.postMessage({ output });
};
