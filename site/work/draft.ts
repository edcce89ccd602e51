import { keepVersion } from "./history.ts";
import type { Store } from "./store.ts";

/** Keeps an editor and a stored draft in step, whatever other tabs do. */
export class Draft {
  /** The stored code that this tab last saw. Undefined while the learner has written nothing. */
  #seen?: string;

  constructor(
    private store: Store,
    private slug: string,
    private starter: string,
  ) {
    this.#seen = this.#stored();
  }

  get code(): string {
    return this.#seen ?? this.starter;
  }

  /** Whether the stored draft has changed behind this tab's back. If so, `code` is now that draft. */
  catchUp(): boolean {
    const before = this.#seen;
    this.#seen = this.#stored();
    return this.#seen !== before;
  }

  /** False if there was newer work, which then stays. The stale `code` goes to the history. */
  save(code: string): boolean {
    if (this.catchUp() && this.#seen !== undefined) {
      keepVersion(this.store, this.slug, code, "Typed in an out-of-date tab");
      return false;
    }
    this.#seen = code;
    this.store.write("draft", this.slug, { code, at: Date.now() });
    return true;
  }

  #stored(): string | undefined {
    return this.store.read("draft", this.slug)?.code;
  }
}
