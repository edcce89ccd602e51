import type { Version } from "./records.ts";
import type { Store } from "./store.ts";

const MAX_VERSIONS = 20;
// Browsers give a whole site about five million characters.
const MAX_CHARACTERS = 200_000;

/** Adds to the versions of a problem's code that can be restored. The newest come first. */
export function addVersions(store: Store, slug: string, added: Version[]): void {
  store.update("history", slug, (old) => {
    const all = [...added, ...old?.versions ?? []].sort((a, b) => b.at - a.at);
    const distinct = all.filter(({ code }, index) => all.findIndex((other) => other.code === code) === index);
    let characters = 0;
    const fits = ({ code }: Version, index: number) =>
      (characters += code.length) <= MAX_CHARACTERS || index < 2;
    return { versions: distinct.filter(fits).slice(0, MAX_VERSIONS) };
  });
}

export function keepVersion(store: Store, slug: string, code: string, label: string): void {
  addVersions(store, slug, [{ code, label, at: Date.now() }]);
}
