// The chart of `etude.runner.charts`.

export interface Axis {
  label: string;
  log?: boolean;
  domain?: number[];
}

export interface Series {
  label: string;
  kind: "line" | "scatter" | "path" | "guide";
  points: ([number, number] | null)[];
}

export interface Chart {
  title: string;
  description: string;
  x: Axis;
  y: Axis;
  series: Series[];
  note?: string;
  square?: boolean;
}

/** Fills `figure` with the chart, and keeps it fitted to the figure's width. */
export type DrawChart = (figure: HTMLElement, chart: Chart) => void;
