// The learner's whole work as one file.

import { addVersions, keepVersion } from "./history.ts";
import { isRecord, type Kind, type Records } from "./records.ts";
import type { Store } from "./store.ts";

const FORMAT = "etude-work";
const FILE_VERSION = 1;
export const MAX_FILE_BYTES = 20_000_000;

export function exportWork(store: Store, course: string): string {
  return JSON.stringify({ format: FORMAT, version: FILE_VERSION, course, ...store.everything() }, null, 1);
}

/** All or nothing: throws an error worded for the learner, or gives a function that undoes the import. */
export function importWork(store: Store, course: string, text: string): () => void {
  const records = readWork(course, text);
  const before = store.everything().records;
  for (const [key, record] of records) merge(store, key, record);
  const after = store.everything().records;
  return () => {
    for (const [key] of records) {
      const [kind, name] = split(key);
      if (kind === "history") continue;
      const typed = kind === "draft" && store.read(kind, name)?.code;
      if (typed && typed !== (after[key] as Records["draft"]).code) {
        keepVersion(store, name, typed, "Before undoing an import");
      }
      store.write<Kind>(kind, name, before[key]);
    }
  };
}

function readWork(course: string, text: string): [string, Records[Kind]][] {
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    throw new Error("It is damaged, or is not a file from “Download all my work”.");
  }
  if (file?.format !== FORMAT) throw new Error("It is not a file from “Download all my work”.");
  if (file.version !== FILE_VERSION) throw new Error("It comes from a newer release of this site.");
  if (file.course !== course) {
    throw new Error(`It belongs to another course, “${String(file.course).slice(0, 80)}”.`);
  }
  if (typeof file.records !== "object" || !file.records) throw new Error("It is damaged: it has no records.");
  const records = Object.entries(file.records);
  const damaged = records.find(([key, record]) => !/^\w+:[\w-]+$/.test(key) || !isRecord(key, record));
  if (damaged) throw new Error(`Its entry “${damaged[0].slice(0, 80)}” is damaged.`);
  return records as [string, Records[Kind]][];
}

function split(key: string): [Kind, string] {
  return key.split(":") as [Kind, string];
}

function merge(store: Store, key: string, incoming: Records[Kind]) {
  const [kind, name] = split(key);
  if (kind === "history") return addVersions(store, name, (incoming as Records["history"]).versions);
  if (kind === "progress") {
    const { accepted, hints = 0 } = incoming as Records["progress"];
    return store.update(kind, name, (old) => ({
      accepted: accepted || (old?.accepted ?? accepted),
      hints: Math.max(hints, old?.hints ?? 0),
    }));
  }
  if (kind === "deck") {
    const { cards, right } = incoming as Records["deck"];
    return store.update(kind, name, (old) => {
      const byTime = [...Object.entries(old?.cards ?? {}), ...Object.entries(cards)].sort(([, a], [, b]) =>
        a.reviewed - b.reviewed
      );
      return { cards: Object.fromEntries(byTime), right: [...new Set([...old?.right ?? [], ...right])] };
    });
  }
  const replaced = kind === "draft" && store.read(kind, name)?.code;
  if (replaced && replaced !== (incoming as Records["draft"]).code) {
    keepVersion(store, name, replaced, "Before an import");
  }
  store.write<Kind>(kind, name, incoming);
}
