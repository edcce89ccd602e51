// What is stored for a learner. docs/stored-formats.md describes the format: a change to it needs a new version.

export const RECORD_VERSION = 1;

export interface Version {
  code: string;
  label: string;
  at: number;
}

/** A card's state in FSRS. Times are in milliseconds since 1970. */
export interface Schedule {
  due: number;
  reviewed: number;
  stability: number;
  difficulty: number;
  days: number;
  step: number;
  reviews: number;
  lapses: number;
  state: number;
}

export interface Records {
  draft: { code: string; at: number };
  /** `accepted` is the latest code to be accepted. */
  progress: { accepted?: string; hints?: number };
  history: { versions: Version[] };
  /** `right` lists the checked questions that have been answered rightly. */
  deck: { cards: Record<string, Schedule>; right: string[] };
  profile: { name: string; studentId: string };
}

export type Kind = keyof Records;

type Loose = Record<string, unknown>;

const isText = (value: unknown) => typeof value === "string";
const isDated = (value: Loose) => isText(value.code) && Number.isFinite(value.at);

const SCHEDULE = ["due", "reviewed", "stability", "difficulty", "days", "step", "reviews", "lapses", "state"];
const isSchedule = (value?: Loose) => SCHEDULE.every((field) => Number.isFinite(value?.[field]));

const CHECKS: Record<Kind, (record: Loose) => boolean> = {
  draft: isDated,
  progress: ({ accepted = "", hints = 0 }) => isText(accepted) && Number.isInteger(hints),
  history: ({ versions }) =>
    Array.isArray(versions) && versions.every((v) => v && isDated(v) && isText(v.label)),
  deck: ({ cards, right }) =>
    Array.isArray(right) && right.every(isText) && cards instanceof Object &&
    Object.values(cards).every(isSchedule),
  profile: ({ name, studentId }) => isText(name) && isText(studentId),
};

/** Keys read "kind:name". */
export function isRecord(key: string, value: unknown): value is Records[Kind] {
  const kind = key.split(":")[0] as Kind;
  const record = value as Loose | null;
  return Object.hasOwn(CHECKS, kind) && record?.version === RECORD_VERSION && CHECKS[kind](record);
}
