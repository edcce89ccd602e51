import "./environment.ts";
import { loadPyodide, type PyodideAPI } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import lock from "pyodide/pyodide-lock.json" with { type: "json" };
import type { Bytes } from "../python/protocol.ts";

// Never contacted: the loader's requests are answered from bytes.
const INDEX_URL = "https://etude.invalid/";
const PRELOADED = ["etude.session.bridge", "etude.session.practice"];

interface Internals {
  _api: { config: { _makeSnapshot?: boolean }; on_fatal?: (error: unknown) => void };
  makeMemorySnapshot(): Uint8Array<ArrayBuffer>;
}

export async function readBytes(bytes: Bytes): Promise<Uint8Array> {
  return new Uint8Array(bytes instanceof Blob ? await bytes.arrayBuffer() : bytes);
}

/** Starts Python from `snapshot`, or else from nothing, and then makes a snapshot for the next worker. */
export async function boot(
  files: { wasm: Bytes; core: Bytes; snapshot?: Bytes },
  write: (stream: string, text: string) => void,
  die: (error: unknown) => void,
): Promise<{ pyodide: PyodideAPI; snapshot?: ArrayBuffer }> {
  const { fetch } = globalThis;
  globalThis.fetch = (url) => {
    const body = String(url).endsWith(".wasm") ? files.wasm : files.core;
    return Promise.resolve(new Response(body, { headers: { "Content-Type": "application/wasm" } }));
  };
  // Pyodide only logs this failure, and then waits for ever.
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (...parameters) => {
    const instantiated = instantiateStreaming(...parameters);
    instantiated.catch(die);
    return instantiated;
  };

  const pyodide = await loadPyodide({
    indexURL: INDEX_URL,
    createPyodideModule,
    lockFileContents: { info: lock.info, packages: {} },
    stdout: (line: string) => write("out", line + "\n"),
    stderr: (line: string) => write("err", line + "\n"),
    _loadSnapshot: files.snapshot && readBytes(files.snapshot),
  } as Parameters<typeof loadPyodide>[0]);
  globalThis.fetch = fetch;

  const internals = pyodide as unknown as Internals;
  internals._api.on_fatal = die;
  if (files.snapshot) return { pyodide };
  for (const name of PRELOADED) pyodide.pyimport(name);
  // Set only now: as an option it would also wrap `js` in a proxy, which this worker has no use for.
  internals._api.config._makeSnapshot = true;
  return { pyodide, snapshot: internals.makeMemorySnapshot().buffer };
}
