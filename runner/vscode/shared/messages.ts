// What the extension and its panel say to each other. The extension holds all state, and the panel draws it.

import type { CaseResult, Cause, Step, StoredText, Verdict } from "./events";

export type Field = "input" | "expected";

/** What has been typed, and is not yet in the case's files. */
export type Draft = Partial<Record<Field, string>>;

export type ResultText = "got" | "stderr" | "dialogue";

export interface CaseView {
  key: number;
  /** A new case has none until it is saved. */
  name: string | null;
  preview: string;
  skipped: boolean;
  running: boolean;
  /** Whether the solution or the case has changed since it got its verdict. */
  stale: boolean;
  unsaved: boolean;
  verdict: Verdict | null;
  cpuMs: number | null;
  /** Only while it is open. */
  detail: CaseDetail | null;
}

export interface CaseDetail {
  /** Null until they have been read. */
  texts: Record<Field, StoredText | null> | null;
  draft: Draft;
  /** Why the draft could not be saved. */
  refusal: string | null;
  result: CaseResult | null;
  cause: Cause | null;
}

export type JobName = "check" | "stress" | "submit";

export type Tone = "good" | "bad" | "unsure" | "plain";

export type Entry =
  | { kind: "words"; text: string; tone: Tone }
  | { kind: "step"; step: Step }
  | { kind: "cause"; cause: Cause }
  | { kind: "failure"; result: CaseResult };

export interface JobView {
  name: JobName;
  /** What it is doing, until it ends. */
  progress: string | null;
  tone: Tone;
  stale: boolean;
  entries: Entry[];
  /** The label of a way to go on, such as "Submit anyway". */
  offer: string | null;
}

export interface Tally {
  passed: number;
  failed: number;
  unanswered: number;
  notRun: number;
  skipped: number;
}

export interface SolutionView {
  file: string;
  fileName: string;
  title: string;
  timeLimitMs: number;
  memoryLimitKib: number;
  interactive: boolean;
  progress: string | null;
  /** Only if every case was run on the solution and the cases as they are now. */
  verdict: Verdict | null;
  score: string | null;
  tally: Tally;
  /** A compile error, or what kept it from being judged. */
  trouble: string | null;
  notes: string[];
  job: JobView | null;
  cases: CaseView[];
  /** How many more there are. */
  hidden: number;
  removed: string[];
}

/** Why no solution is shown. */
export type Absence =
  | { kind: "starting" | "untrusted" | "no-workspace" }
  | { kind: "missing" | "outdated"; path: string }
  | { kind: "no-solution"; why: string | null; isListening: boolean };

export type ToPanel =
  | { kind: "absence"; absence: Absence }
  /** `typed` is the number of the last `type` request that it reflects. */
  | { kind: "solution"; solution: SolutionView; typed: number }
  | { kind: "focus"; key: number };

export type CaseAction = "toggle" | "keep-open" | "save" | "discard" | "run" | "debug" | "skip" | "remove" | "accept";

export type SolutionRequest =
  | { kind: "case"; key: number; action: CaseAction }
  | { kind: "type"; key: number; field: Field; text: string; number: number }
  | { kind: "open-text"; key: number; text: Field | ResultText }
  | { kind: "open-cause"; cause: Cause }
  | { kind: "restore"; name: string }
  | { kind: "show-more" | "take-offer" | "close-job" };

/** The commands that the panel has buttons for. */
export type PanelCommand =
  | JobName
  | "run"
  | "stop"
  | "addCase"
  | "statement"
  | "newProblem"
  | "import"
  | "init"
  | "restart"
  | "locate"
  | "trust";

export type FromPanel =
  | { kind: "ready" }
  | { kind: "command"; command: PanelCommand }
  | { kind: "request"; file: string; request: SolutionRequest };
