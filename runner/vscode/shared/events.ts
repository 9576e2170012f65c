// The events of `judge COMMAND --events`, as far as the extension reads them. src/events/ defines them.

export type Verdict = "AC" | "WA" | "TLE" | "MLE" | "OLE" | "RE" | "CE" | "JE" | "NA" | "SKIP";

/** A text whole, or its two ends. The lines are printable. */
export interface Quote {
  first: string[];
  omitted: number;
  last: string[];
  is_cut: boolean;
  bytes: number;
  file: string | null;
}

/** One line of a difference, with the part to draw the eye to. */
export interface Row {
  side: "both" | "expected" | "got";
  line: number;
  before: string;
  focus: string;
  after: string;
}

/** A case that could not be run has none of the optional keys. */
export interface CaseResult {
  case: string;
  verdict: Verdict;
  score: number | null;
  cpu_ms: number;
  memory_kib: number;
  message: string | null;
  input?: Quote;
  expected?: Quote;
  got?: Quote;
  stderr?: Quote;
  dialogue?: Quote;
  difference?: Row[] | null;
  remarks?: string[];
  hint?: string | null;
}

export interface Cause {
  /** From the problem's root. */
  file: string;
  line: number;
  column: number;
  message: string;
}

export interface Problem {
  problem: string;
  title: string | null;
  root: string;
  folder: string;
  interactive: boolean;
  time_limit_ms: number;
  memory_limit_kib: number;
  notes: string[];
}

export interface ListedProblem {
  problem: string;
  title: string | null;
  file: string | null;
  cases: number;
}

export interface ListedCase {
  name: string;
  first_line: string;
  skipped: boolean;
  removed: boolean;
  input: string;
  answer: string | null;
  /** Another tool's file that holds the case. `input` and `answer` are then copies. */
  document: string | null;
}

export interface StoredText {
  /** Null if it is too large or too odd to be edited in a box. */
  whole: string | null;
  ends: Quote;
}

export interface Step {
  step: string;
  state: "passed" | "failed" | "unknown";
  message?: string;
}

export interface Debuggee {
  program: string;
  arguments: string[];
  variables: Record<string, string>;
  folder: string;
  stdin: string | null;
  stack_kib: number;
}

interface Saved {
  case: string;
  is_new: boolean;
}

interface Keys {
  progress: object;
  error: { message: string };
  finished: { status: number };

  problem: Problem;
  broken: { error: { message: string } };
  case: CaseResult;
  solution: { verdict: Verdict; message: string | null; score: number | null; max_score: number | null };
  cause: Cause & { case: string };
  "no-cause": object;
  summary: object;
  "not-compiled": { message: string };
  debuggable: Debuggee;

  listed: { problems: ListedProblem[] };
  cases: { cases: ListedCase[] };
  "case-texts": { input: StoredText; answer: StoredText | null };
  added: Saved;
  made: { file: string };
  statement: { html: string; style: string };

  step: Step & { remarks: string[] };
  "no-failure": { has_reference: boolean };
  saved: Saved;
  unsaved: CaseResult;
  withheld: CaseResult & { seed: number | null };

  listening: { port: number };
  imported: { problem: string | null; file: string | null };
  "not-imported": object;

  "failed-on": CaseResult;
  "not-passed": { can_force: boolean };
  "no-route": object;
  ready: { destination: string | null };
  "dry-run": object;
  "handed-to-user": { file: string; copied: string | null; page: string | null; opened: boolean };
  "site-verdict": { ok: boolean };
}

export type EventName = keyof Keys;

/** `text` is what the terminal would have shown. Events of other names come too, and have only that to read. */
export type JudgeEvent<Name extends EventName = EventName> = {
  [Each in Name]: { event: Each; text?: string } & Keys[Each];
}[Name];

/** Exit statuses. */
export const Status = { passed: 0, failed: 1, broken: 2, interrupted: 130 } as const;
