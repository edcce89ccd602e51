import { isRecord, type Kind, RECORD_VERSION, type Records } from "./records.ts";

export type Trouble = "blocked" | "full" | "damaged";

/**
 * One learner's work on one course. It uses localStorage, whose writes are done before a tab can close.
 * What cannot be stored is held in memory, where it can still be downloaded.
 */
export class Store {
  /** Called once for each kind of trouble, and with nothing when saving works again. */
  onTrouble: (trouble?: Trouble) => void = () => {};
  #prefix: string;
  #storage?: Storage;
  #unsaved = new Map<string, Records[Kind] | undefined>();
  #reported = new Set<Trouble>();
  #changes = new EventTarget();

  constructor(course: string, learner: string) {
    this.#prefix = `etude:${course}:${encodeURIComponent(learner)}:`;
    try {
      this.#storage = localStorage ?? undefined;
    } catch {
      // Blocked, as in many cross-site frames.
    }
    addEventListener("storage", ({ key }) => {
      if (key === null || key.startsWith(this.#prefix)) this.#changes.dispatchEvent(new Event("change"));
    });
  }

  /** Calls `listener` after any change, here or in another tab. */
  watch(listener: () => void, signal?: AbortSignal): void {
    this.#changes.addEventListener("change", listener, { signal });
    // A page restored by Back or Forward has missed its storage events.
    addEventListener("pageshow", listener, { signal });
  }

  read<K extends Kind>(kind: K, name: string): Records[K] | undefined {
    const key = `${kind}:${name}`;
    return (this.#unsaved.has(key) ? this.#unsaved.get(key) : this.#locate(key).record) as
      | Records[K]
      | undefined;
  }

  /** Undefined removes the record. */
  write<K extends Kind>(kind: K, name: string, value: Records[K] | undefined): void {
    const key = `${kind}:${name}`;
    const record = value && { ...value, version: RECORD_VERSION };
    try {
      const { slot } = this.#locate(key);
      if (record) this.#storage!.setItem(slot, JSON.stringify(record));
      else this.#storage!.removeItem(slot);
      if (this.#unsaved.delete(key) && !this.#unsaved.size && this.#reported.delete("full")) this.onTrouble();
    } catch {
      this.#unsaved.set(key, record);
      this.#report(this.#storage ? "full" : "blocked");
    }
    this.#changes.dispatchEvent(new Event("change"));
  }

  update<K extends Kind>(kind: K, name: string, change: (old?: Records[K]) => Records[K]): void {
    this.write(kind, name, change(this.read(kind, name)));
  }

  /** Every record by key, and the text of whatever could not be read. */
  everything(): { records: Record<string, Records[Kind]>; unreadable: Record<string, string> } {
    const records: Record<string, Records[Kind]> = {};
    const unreadable: Record<string, string> = {};
    for (const slot of this.#slots()) {
      const [key, text] = [slot.slice(this.#prefix.length), this.#storage!.getItem(slot)!];
      const record = parse(key, text);
      if (record) records[key.replace(/~+$/, "")] = record;
      else unreadable[key] = text;
    }
    for (const [key, record] of this.#unsaved) {
      if (record) records[key] = record;
      else delete records[key];
    }
    return { records, unreadable };
  }

  clear(): void {
    for (const slot of this.#slots()) this.#storage!.removeItem(slot);
    this.#unsaved.clear();
    this.#changes.dispatchEvent(new Event("change"));
  }

  #slots(): string[] {
    return Object.keys(this.#storage ?? {}).filter((slot) => slot.startsWith(this.#prefix));
  }

  /** A slot that is damaged, or from a later release, is left as it is. New work goes in the next one. */
  #locate(key: string): { slot: string; record?: Records[Kind] } {
    if (!this.#storage) this.#report("blocked");
    for (let slot = this.#prefix + key;; slot += "~") {
      const text = this.#storage?.getItem(slot) ?? null;
      if (text === null) {
        if (slot.endsWith("~")) this.#report("damaged");
        return { slot };
      }
      const record = parse(key, text);
      if (record) return { slot, record };
    }
  }

  #report(trouble: Trouble) {
    if (this.#reported.has(trouble)) return;
    this.#reported.add(trouble);
    this.onTrouble(trouble);
  }
}

function parse(key: string, text: string): Records[Kind] | undefined {
  try {
    const value = JSON.parse(text);
    return isRecord(key, value) ? value : undefined;
  } catch {
    return undefined;
  }
}
