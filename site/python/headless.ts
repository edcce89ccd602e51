// The same worker under Deno, for the commands: a JSON request a line in, its ending a line out.
// The one argument maps asset names to the only files that this process may read.

import { Pool } from "./pool.ts";
import type { Bytes, Spawn } from "./protocol.ts";

const paths: Record<string, string> = JSON.parse(Deno.args[0]);
const asset = async (name: string) => (await Deno.readFile(paths[name])).buffer;
const workerUrl = URL.createObjectURL(new Blob([await asset("worker")], { type: "text/javascript" }));

const spawn: Spawn = (receive) => {
  const worker = new Worker(workerUrl, { type: "module" });
  worker.onerror = (event) => event.preventDefault();
  const { port1: port, port2: workerPort } = new MessageChannel();
  port.onmessage = (event) => receive(event.data);
  worker.postMessage(null, [workerPort]);
  return Promise.resolve({
    post: (message) => port.postMessage(message),
    close() {
      port.close();
      worker.terminate();
    },
  });
};

let snapshot: Bytes | undefined;
const pool = new Pool({
  spawn,
  asset,
  loadSnapshot: () => Promise.resolve(snapshot),
  saveSnapshot: (made) => snapshot = made,
});

const replies = Deno.stdout.writable.getWriter();
let pending = "";
for await (const text of Deno.stdin.readable.pipeThrough(new TextDecoderStream())) {
  pending += text;
  if (!text.endsWith("\n")) continue;
  const { reuse, ...request } = JSON.parse(pending);
  pending = "";
  const ending = await pool.run(request, { reuse })
    .catch((error) => ({ kind: "crash", cause: "other", label: "Python", detail: String(error) }));
  await replies.write(new TextEncoder().encode(`\n${JSON.stringify(ending)}\n`));
}
Deno.exit();
