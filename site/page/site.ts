import type { Store } from "../work/store.ts";
import type { Asset, Assets } from "./assets.ts";
import type { Notices } from "./notices.ts";
import type { Python } from "./python.ts";

/** What the build says of the site, in every page. */
export interface SiteConfig {
  course: { id: string; embedOrigins: string[] };
  /** Changes with anything in the site. */
  build: string;
  /** Changes with the scripts, styles or runtime. Pages that share it can share one Python. */
  engine: string;
  /** This page's path from the site's root. */
  path: string;
  assets: Record<string, Asset>;
}

interface Submitted {
  problem: string;
  verdict: string;
  score: number;
  mistakes: string[];
  code: string;
}

/** All that lives longer than one page. */
export interface Site {
  config: SiteConfig;
  assets: Assets;
  python: Python;
  store: Store;
  notices: Notices;
  /** Whether to download what has not been asked for yet. */
  fetchAhead: boolean;
  /** Results, the editor's undo history and any Undo button still hold the learner's code. */
  afterClearing(): void;
  /** Each is told how every Submit went. */
  submitted: Set<(result: Submitted) => void>;
}

/** Brings a page to life inside `root`, until `signal` aborts. */
export type Mount = (root: HTMLElement, site: Site, signal: AbortSignal) => void;
