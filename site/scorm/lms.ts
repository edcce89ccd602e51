// SCORM 1.2's run-time interface. Its calls answer with the strings "true" and "false".

interface Api {
  LMSInitialize(empty: ""): string;
  LMSFinish(empty: ""): string;
  LMSCommit(empty: ""): string;
  LMSGetValue(element: string): string;
  LMSSetValue(element: string, value: string): string;
}

export class Lms {
  readonly learner: string;
  readonly connected: boolean;
  #finished = false;

  constructor(private api: Api) {
    this.connected = String(api.LMSInitialize("")) === "true";
    // With no name for the learner, show them nobody's drafts.
    this.learner = this.get("cmi.core.student_id") || `unknown-${Date.now()}`;
  }

  get(element: string): string {
    return String(this.api.LMSGetValue(element) ?? "");
  }

  /** Whether the LMS took it all. */
  save(values: Record<string, string>): boolean {
    if (this.#finished || !this.connected) return false;
    const answers = Object.entries(values).map(([element, value]) => this.api.LMSSetValue(element, value));
    return [...answers, this.api.LMSCommit("")].every((answer) => String(answer) === "true");
  }

  finish(): void {
    if (!this.#finished && this.connected) this.api.LMSFinish("");
    this.#finished = true;
  }
}

/** Looks up the parent frames, and then up the opener's. */
export function openLms(): Lms | undefined {
  const api = search(window) ?? search(attempt(() => top!.opener));
  return api && new Lms(api);
}

function search(frame: Window | undefined): Api | undefined {
  if (!frame) return undefined;
  const api = attempt(() => (frame as Window & { API?: Api }).API);
  return api ?? (frame.parent === frame ? undefined : search(frame.parent));
}

/** A frame from another origin throws when it is read. */
function attempt<Value>(read: () => Value): Value | undefined {
  try {
    return read() ?? undefined;
  } catch {
    return undefined;
  }
}
