// Stock Pyodide in a bare worker. A clean state, or a stop, means a new worker.
let worker;

function restart() {
  worker?.terminate();
  worker = new Worker("stock_worker.js", { type: "module" });
}

function run(code, packages = []) {
  return new Promise((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.postMessage({ code, packages });
  });
}

restart();
Object.assign(globalThis, { restart, run });
fetch("work.py").then((response) => response.text()).then(run).then(({ output }) => {
  if (output.includes("3.0285282")) globalThis.firstResult = performance.now();
});
