// What the LMS keeps for a learner: "1|" and the solved problems' keys, then "|" and their drafts, compressed.

import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";

const VERSION = "1";
const MAX_CHARACTERS = 4096;

export type SavedDraft = [key: string, at: number, code: string];

export interface Suspended {
  solved: string[];
  drafts: SavedDraft[];
}

/** Scores go in first, then each draft that fits, from the newest. */
export function pack({ solved, drafts }: Suspended): { text: string; left: SavedDraft[] } {
  const write = (kept: SavedDraft[]) => {
    const bytes = deflateSync(strToU8(JSON.stringify(kept)), { level: 9 });
    return [VERSION, solved.join(" "), btoa(strFromU8(bytes, true))].join("|");
  };
  const [kept, left]: SavedDraft[][] = [[], []];
  for (const draft of drafts.toSorted((a, b) => b[1] - a[1])) {
    (write([...kept, draft]).length <= MAX_CHARACTERS ? kept : left).push(draft);
  }
  return { text: write(kept), left };
}

/** Undefined if it is damaged, or from a later release. */
export function unpack(text: string): Suspended | undefined {
  if (!text) return { solved: [], drafts: [] };
  try {
    const [version, solved, packed] = text.split("|");
    const drafts: SavedDraft[] = JSON.parse(strFromU8(inflateSync(strToU8(atob(packed), true))));
    const sound = drafts.every(([, at, code]) => Number.isFinite(at) && typeof code === "string");
    return version === VERSION && sound ? { solved: solved.split(" ").filter(Boolean), drafts } : undefined;
  } catch {
    return undefined;
  }
}
