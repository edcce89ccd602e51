import type { Asset } from "../page/assets.ts";
import { download, part, readJson } from "../page/dom.ts";
import { provide } from "../page/modules.ts";
import { keepVersion } from "../work/history.ts";
import { mountHelp } from "./help.ts";
import { mountLayout } from "./layout.ts";
import type { ErrorView } from "./report.ts";
import { loadProblem, Runs } from "./runs.ts";
import { mountWorkspace } from "./workspace.ts";

export interface ProblemData {
  slug: string;
  starter: string;
  helpers: string[];
  isProgram: boolean;
  asset: Asset;
}

const TYPING_PAUSE_MS = 500;

provide("problem", (root, site, signal) => {
  const { python, store, assets, config } = site;
  const data = readJson<ProblemData>(root, "data");
  let typing: ReturnType<typeof setTimeout> | undefined;

  if (site.fetchAhead) assets.load(data.asset).catch(() => {});
  const showTab = mountLayout(root, signal);
  const editor = mountWorkspace(root, site, data, () => {
    clearTimeout(typing);
    typing = setTimeout(prepare, TYPING_PAUSE_MS);
  }, signal);
  const runs = new Runs(root, site, data, editor, showTab);
  mountHelp(root, store, data.slug, signal);

  /** Has the spare check the syntax, and import what the draft needs. */
  async function prepare() {
    const { code } = editor;
    const loaded = await loadProblem(site, data).catch(() => undefined);
    const request = { task: "practice.prepare", code, problem: loaded?.problem };
    const answer = loaded && await python.inSpare<{ error: ErrorView | null; wanted: string[] }>(request);
    if (!answer || signal.aborted || code !== editor.code) return;
    editor.underline(answer.error);
    if (!answer.wanted.length || !site.fetchAhead) return;
    Promise.all(answer.wanted.map((name) => assets.load(config.assets[name]))).then(prepare, () => {});
  }

  async function submit() {
    const { code } = editor;
    const report = await runs.start("practice.submit");
    keepVersion(store, data.slug, code, String(report.headline).slice(0, 40));
    if (report.verdict === "passed") {
      runs.results.append(part(root, "onward").cloneNode(true));
      store.update("progress", data.slug, (old) => ({ ...old, accepted: code }));
    }
    const { verdict } = report;
    const result = {
      problem: data.slug,
      verdict,
      score: Number(verdict === "passed"),
      mistakes: runs.results.mistakes(),
      code,
    };
    for (const listener of site.submitted) listener(result);
    // Firefox asks the learner, so this waits until there is real work to protect.
    if (code !== data.starter) navigator.storage?.persist?.().catch(() => {});
  }

  async function downloadScript() {
    try {
      const request = {
        task: "desktop.script",
        code: editor.code,
        slug: data.slug,
        ...store.read("profile", "learner"),
        ...await loadProblem(site, data),
      };
      const ending = await python.run(request, { reuse: true });
      if (ending.kind !== "result") throw new Error("Python did not answer.");
      download(`${data.slug}.py`, JSON.parse(ending.json));
    } catch (error) {
      site.notices.show("download", `The file could not be made. ${(error as Error).message}`);
    }
  }

  const showProgress = () => {
    part(root, "solved").hidden = store.read("progress", data.slug)?.accepted === undefined;
  };
  showProgress();
  store.watch(showProgress, signal);

  python.onSpare = prepare;
  part(root, "run").onclick = () => runs.start("practice.run");
  part(root, "submit").onclick = submit;
  part(root, "download-script").onclick = downloadScript;
  part(root, "skip").onclick = () => (showTab("code"), editor.focus());
  root.querySelector("[data-part=experiment]")?.addEventListener(
    "click",
    () => runs.start("showing.experiment"),
  );
  for (const step of root.querySelectorAll<HTMLElement>("[data-step]")) {
    step.onclick = () => runs.start("stepping.record", { case: Number(step.dataset.step) });
  }
  addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.repeat) return;
    event.preventDefault();
    if (event.shiftKey) submit();
    else runs.start("practice.run");
  }, { signal });
  signal.addEventListener("abort", () => {
    runs.abandon();
    clearTimeout(typing);
    python.onSpare = () => {};
  });
});
