import { el, part } from "../page/dom.ts";
import type { Site } from "../page/site.ts";
import { addVersions } from "../work/history.ts";
import type { Store } from "../work/store.ts";
import type { Lms } from "./lms.ts";
import { pack, type SavedDraft, type Suspended, unpack } from "./suspend.ts";

export interface Scoring {
  /** `key` is a short, lasting name for the problem. */
  problems: { slug: string; key: string; title: string; weight: number }[];
  passMark: number;
}

const SAVE_AFTER_MS = 3000;

/** Resumes from the LMS, and keeps it told of the score and the drafts. */
export function reportToLms(
  site: Site,
  { problems, passMark }: Scoring,
  lms?: Lms,
): void {
  const { store, notices, submitted } = site;
  const warn = (text: string) => notices.show("lms", text);
  if (!lms?.connected) {
    return warn(
      "This is not connected to your course's gradebook, so no score is recorded. Open it again from the course.",
    );
  }
  const suspended = unpack(lms.get("cmi.suspend_data"));
  if (suspended) resume(store, problems, suspended);
  // Only a Submit here counts, so that importing a friend's work scores nothing.
  const solved = new Set(suspended?.solved);
  let best = Number(lms.get("cmi.core.score.raw")) || 0;
  let passed = lms.get("cmi.core.lesson_status") === "passed";
  let timer: ReturnType<typeof setTimeout> | undefined;
  let warnedOf = "";
  // Clearing this computer must not clear the LMS, so a draft that has gone from the store stays here.
  const drafts = new Map<string, SavedDraft>();
  const noteDrafts = () => {
    for (const { slug, key } of problems) {
      const draft = store.read("draft", slug);
      if (draft) drafts.set(key, [key, draft.at, draft.code]);
    }
  };
  noteDrafts();
  store.watch(noteDrafts);

  const save = (extra: Record<string, string> = {}) => {
    clearTimeout(timer);
    timer = undefined;
    const weigh = (some: Scoring["problems"]) => some.reduce((sum, { weight }) => sum + weight, 0);
    const score = 100 * weigh(problems.filter(({ key }) => solved.has(key))) / weigh(problems);
    best = Math.max(best, Number(score.toFixed(2)));
    passed ||= score >= passMark - 1e-9;
    const { text, left } = pack({ solved: [...solved], drafts: [...drafts.values()] });
    const taken = lms.save({
      "cmi.core.lesson_status": passed ? "passed" : "incomplete",
      "cmi.core.exit": "suspend",
      ...scored &&
        { "cmi.core.score.min": "0", "cmi.core.score.max": "100", "cmi.core.score.raw": String(best) },
      ...suspended && { "cmi.suspend_data": text },
      ...extra,
    });
    part(document, "offline").textContent = taken && scored ? `Score sent: ${best}%` : "";
    if (!taken) {
      return warn("Your course site did not take your progress. Submit again, or download your work.");
    }
    if (suspended) notices.hide("lms");
    const titles = problems.filter(({ key }) => left.some(([other]) => other === key)).map(({ title }) =>
      title
    ).join(", ");
    if (!titles) notices.hide("room");
    else if (titles !== warnedOf) {
      notices.show(
        "room",
        `Your score is safe, but your course site has no room for this code, which is on this computer only: ${titles}. “My work” downloads it.`,
      );
    }
    warnedOf = titles;
  };

  // No score is sent before the first Submit, so that merely looking leaves no zero in the gradebook.
  let scored = best > 0 || solved.size > 0;
  save();
  if (!suspended) {
    warn("The progress that your course site holds could not be read, and has been left as it is.");
  } else if (
    problems.some(({ slug, key }) => !solved.has(key) && store.read("progress", slug)?.accepted !== undefined)
  ) {
    notices.show(
      "uncounted",
      "Some problems marked Solved are not in this attempt's score. Submit them again to count them.",
    );
  }

  submitted.add(({ problem, score }) => {
    if (score) solved.add(problems.find(({ slug }) => slug === problem)!.key);
    scored = true;
    save();
  });
  store.watch(() => timer ??= setTimeout(save, SAVE_AFTER_MS));
  addEventListener("visibilitychange", () => timer && save());
  const leaving = new AbortController();
  const leave = () => {
    leaving.abort();
    save({
      "cmi.core.session_time": new Date(Math.min(performance.now(), 86_399_000)).toISOString().slice(11, 19),
    });
    lms.finish();
  };
  addEventListener("pagehide", leave, { signal: leaving.signal });
  // A reload would fetch the work back from the LMS, if the LMS allowed a second start at all.
  site.afterClearing = () => {
    leave();
    const message =
      "Your work is cleared from this computer. Your course site keeps its copy. You can close this page.";
    document.body.replaceChildren(el("main", { class: "sheet", role: "alert" }, message));
  };
}

/** Of two drafts the newer goes in the editor, and the other in the history. */
function resume(store: Store, problems: Scoring["problems"], { solved, drafts }: Suspended) {
  for (const { slug, key } of problems) {
    // The LMS has no room for the accepted code as well.
    if (solved.includes(key)) store.update("progress", slug, (old) => ({ accepted: "", ...old }));
    const [, at, code] = drafts.find(([other]) => other === key) ?? [];
    const local = store.read("draft", slug);
    if (at === undefined || code === undefined || local?.code === code) continue;
    const [newer, older] = local && local.at > at ? [local, { at, code }] : [{ at, code }, local];
    if (older) {
      addVersions(store, slug, [{ code: older.code, at: older.at, label: "Replaced by newer work" }]);
    }
    store.write("draft", slug, newer);
  }
}
