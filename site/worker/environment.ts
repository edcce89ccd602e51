// Imported before Pyodide, which looks around as it loads. It must find a plain module worker:
// it refuses a classic one, and under Deno it would read the disk instead of the bytes that it is given.

const hidden = ["importScripts", "process", "Deno"].map((name) => {
  const original = Object.getOwnPropertyDescriptor(globalThis, name);
  Object.defineProperty(globalThis, name, { value: undefined, configurable: true, writable: true });
  return { name, original };
});

/** Hiding guards nothing: the sandbox does, and tests can only show that with these in reach. */
export function restoreEnvironment(): void {
  for (const { name, original } of hidden) {
    if (original) Object.defineProperty(globalThis, name, original);
  }
}
