// Imported before Pyodide, which looks around as it loads. It must find a plain module worker:
// it refuses a classic one, and under Deno it would read the disk instead of the bytes that it is given.
for (const name of ["importScripts", "process", "Deno"]) {
  Object.defineProperty(globalThis, name, { value: undefined, configurable: true, writable: true });
}

// Learner code can reach the console, which under Deno is the line to the command.
for (const name of Object.keys(console)) Object.assign(console, { [name]: () => {} });
