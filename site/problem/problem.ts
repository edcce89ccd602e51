import { type Asset, isLoadError } from "../page/assets.ts";
import { download, part, readJson } from "../page/dom.ts";
import { provide } from "../page/modules.ts";
import { keepVersion } from "../work/history.ts";
import { mountLayout } from "./layout.ts";
import { Output } from "./output.ts";
import { errorReport, type ErrorView, mainError, type Report, reportOf } from "./report.ts";
import { Results } from "./results.ts";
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
  const loadProblem = async () => (await assets.load(data.asset)).text();
  const stop = part<HTMLButtonElement>(root, "stop");
  let running = new AbortController();
  let typing: ReturnType<typeof setTimeout> | undefined;

  if (site.fetchAhead) loadProblem().catch(() => {});
  const showTab = mountLayout(root, signal);
  const editor = mountWorkspace(root, site, data, () => {
    clearTimeout(typing);
    typing = setTimeout(prepare, TYPING_PAUSE_MS);
  }, signal);
  const output = new Output(part(root, "output"));
  const results = new Results(part(root, "results"), data.isProgram, {
    goToLine(line) {
      showTab("code");
      editor.goTo(line);
    },
    tryCase: (index) => execute("practice.run_case", { case: index }),
  });

  /** Has the spare check the syntax, and import what the draft needs. */
  async function prepare() {
    const { code } = editor;
    const problem = await loadProblem().catch(() => undefined);
    const answer = problem &&
      await python.inSpare<{ error: ErrorView | null; wanted: string[] }>({
        task: "practice.prepare",
        code,
        problem,
      });
    if (!answer || signal.aborted || code !== editor.code) return;
    editor.underline(answer.error);
    if (!answer.wanted.length || !site.fetchAhead) return;
    Promise.all(answer.wanted.map((name) => assets.load(config.assets[name]))).then(prepare, () => {});
  }

  /** Gives nothing if a later run has taken over the page. */
  async function execute(task: string, fields: object = {}): Promise<Report | undefined> {
    const submitting = task === "practice.submit";
    const { code } = editor;
    running.abort();
    const mine = running = new AbortController();
    stop.disabled = false;
    output.clear();
    editor.markLine(null);
    results.pending(submitting ? "Checking…" : "Running…");
    showTab("results");

    let report: Report;
    try {
      python.start();
      const stopped = new Promise((resolve) => mine.signal.addEventListener("abort", resolve));
      const problem = await Promise.race([loadProblem(), stopped]);
      report = reportOf(
        await python.run({ task, code, problem, ...fields }, {
          signal: mine.signal,
          started: () => output.clear(),
          output: (chunks) => output.write(chunks),
          input: () => (showTab("results"), output.ask(mine.signal)),
        }),
      );
      if (running !== mine || signal.aborted) return undefined;
      results.show(report, submitting);
      const error = code === editor.code ? mainError(report) : undefined;
      editor.markLine(error?.line);
      if (error?.columns) editor.underline(error);
    } catch (error) {
      if (running !== mine || signal.aborted) return undefined;
      report = errorReport(isLoadError(error) ? error.message : "Python sent a result that makes no sense.");
      results.show(report, false);
    }
    mine.abort();
    if (document.activeElement === stop) part(root, "run").focus();
    stop.disabled = true;
    return report;
  }

  async function submit() {
    const { code } = editor;
    const report = await execute("practice.submit");
    if (!report) return;
    keepVersion(store, data.slug, code, String(report.headline).slice(0, 40));
    if (report.verdict === "passed") {
      store.update("progress", data.slug, (old) => ({ ...old, accepted: code }));
    }
    // Firefox asks the learner, so this waits until there is real work to protect.
    if (code !== data.starter) navigator.storage?.persist?.().catch(() => {});
  }

  async function downloadScript() {
    try {
      const request = {
        task: "desktop.script",
        code: editor.code,
        problem: await loadProblem(),
        slug: data.slug,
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
  part(root, "run").onclick = () => execute("practice.run");
  part(root, "submit").onclick = submit;
  part(root, "download-script").onclick = downloadScript;
  stop.onclick = () => running.abort();
  part(root, "skip").onclick = () => (showTab("code"), editor.focus());
  addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.repeat) return;
    event.preventDefault();
    if (event.shiftKey) submit();
    else execute("practice.run");
  }, { signal });
  signal.addEventListener("abort", () => {
    running.abort();
    clearTimeout(typing);
    python.onSpare = () => {};
  });
});
