import { restoreEnvironment } from "./environment.ts";
import { loadPyodide, type PyodideAPI } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import type { Bytes } from "../python/protocol.ts";

// Never contacted: the loader's requests are answered from bytes.
const INDEX_URL = "https://etude.invalid/";
// Pyodide refuses to start if this is not its own.
const ABI_VERSION = "2026_0";
const PRELOADED = ["etude.session.practice", "etude.session.bridge"];

interface Internals {
  _api: { config: { _makeSnapshot?: boolean }; on_fatal?: (error: unknown) => void };
  makeMemorySnapshot(): Uint8Array<ArrayBuffer>;
}

export async function readBytes(bytes: Bytes): Promise<Uint8Array> {
  return new Uint8Array(bytes instanceof Blob ? await bytes.arrayBuffer() : bytes);
}

/** Starts Python from `snapshot`, or else from nothing. */
export async function boot(
  files: { wasm: Bytes; core: Bytes; snapshot?: Bytes; hashSeed: number },
  write: (stream: string, text: string) => void,
  die: (error: unknown) => void,
): Promise<PyodideAPI> {
  // Begun now, since the loader would wait until it had read the snapshot.
  const wasm = new Response(files.wasm, { headers: { "Content-Type": "application/wasm" } });
  const compiled = WebAssembly.compileStreaming(wasm);
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (_response, imports) => {
    const instantiated = compiled.then(async (module) => ({
      module,
      instance: await WebAssembly.instantiate(module, imports),
    }));
    // Pyodide only logs this failure, and then waits for ever.
    instantiated.catch(die);
    return instantiated;
  };
  const { fetch } = globalThis;
  globalThis.fetch = (url) => Promise.resolve(new Response(String(url).endsWith(".wasm") ? "" : files.core));

  const pyodide = await loadPyodide(
    {
      indexURL: INDEX_URL,
      createPyodideModule,
      env: { PYTHONHASHSEED: String(files.hashSeed) },
      lockFileContents: { info: { abi_version: ABI_VERSION }, packages: {} },
      stdout: (line: string) => write("out", line + "\n"),
      stderr: (line: string) => write("err", line + "\n"),
      _loadSnapshot: files.snapshot && readBytes(files.snapshot),
    } as unknown as Parameters<typeof loadPyodide>[0],
  );
  globalThis.fetch = fetch;
  WebAssembly.instantiateStreaming = instantiateStreaming;
  restoreEnvironment();

  (pyodide as unknown as Internals)._api.on_fatal = die;
  for (const name of PRELOADED) pyodide.pyimport(name);
  return pyodide;
}

export function makeSnapshot(pyodide: PyodideAPI): ArrayBuffer {
  // Start-up put these off. Later workers have them for nothing.
  for (const name of ["asyncio", "_colorize"]) pyodide.pyimport(name);
  const internals = pyodide as unknown as Internals;
  // Set only now: as an option it would also wrap `js` in a proxy, which this worker has no use for.
  internals._api.config._makeSnapshot = true;
  return internals.makeMemorySnapshot().buffer;
}
