import { type Card, createEmptyCard, fsrs, type Grade } from "ts-fsrs";
import type { Schedule } from "../work/records.ts";

const scheduler = fsrs();

/** Grades run from 1, Again, to 4, Easy. The stored form is our own, so that the library can change. */
export function reschedule(old: Schedule | undefined, grade: number, now: number): Schedule {
  const blank: Card = createEmptyCard(new Date(now));
  const before: Card = !old ? blank : {
    ...blank,
    due: new Date(old.due),
    // A clock that has been put back must not make time run backwards.
    last_review: new Date(Math.min(old.reviewed, now)),
    stability: old.stability,
    difficulty: old.difficulty,
    scheduled_days: old.days,
    learning_steps: old.step,
    reps: old.reviews,
    lapses: old.lapses,
    state: old.state as Card["state"],
  };
  const { card } = scheduler.next(before, new Date(now), grade as Grade);
  return {
    due: card.due.getTime(),
    reviewed: now,
    stability: card.stability,
    difficulty: card.difficulty,
    days: card.scheduled_days,
    step: card.learning_steps,
    reviews: card.reps,
    lapses: card.lapses,
    state: card.state,
  };
}

export function inWords(milliseconds: number): string {
  const minutes = Math.max(Math.round(milliseconds / 60_000), 1);
  const [count, unit] = minutes < 60
    ? [minutes, "minute"]
    : minutes < 1440
    ? [Math.round(minutes / 60), "hour"]
    : [Math.round(minutes / 1440), "day"];
  return `${count} ${unit}${count === 1 ? "" : "s"}`;
}
