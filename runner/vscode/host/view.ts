// What the panel and the status bar are to show of a solution.

import { basename } from "node:path";

import type { Verdict } from "../shared/events";
import type { CaseView, SolutionView, Tally } from "../shared/messages";
import type { Case } from "./case";
import type { Job } from "./job";
import type { Solution } from "./solution";

/** How many of the cases that have not passed are open without being asked. */
const OPEN_AT_FIRST = 4;

function standing(solution: Solution, one: Case): keyof Tally {
  if (one.isSkipped) return "skipped";
  if (one.result === null || solution.isStale(one)) return "notRun";
  return one.result.verdict === "AC" ? "passed" : one.result.verdict === "NA" ? "unanswered" : "failed";
}

export function tallyOf(solution: Solution): Tally {
  const tally = { passed: 0, failed: 0, unanswered: 0, notRun: 0, skipped: 0 };
  for (const one of solution.cases) if (one.name !== null || one.hasDraft) tally[standing(solution, one)] += 1;
  return tally;
}

/** That of the last whole run, for as long as the cases as they are now bear it out. */
export function verdictOf(solution: Solution, { passed, failed, unanswered, notRun }: Tally): Verdict | null {
  const { outcome } = solution;
  if (outcome === null || outcome.judgedAt < solution.editedAt) return null;
  if (outcome.verdict === "CE" || outcome.verdict === "SKIP") return solution.judging ? null : outcome.verdict;
  if (outcome.verdict === "AC") return passed > 0 && failed + unanswered + notRun === 0 ? "AC" : null;
  const shows = (one: Case): boolean =>
    !one.isSkipped && !solution.isStale(one) && one.result?.verdict === outcome.verdict;
  return solution.cases.some(shows) ? outcome.verdict : null;
}

export function openCases(solution: Solution): Set<Case> {
  const candidates = solution.cases.filter((one) => !one.isSkipped);
  const failures = candidates.filter(({ result }) => result !== null && result.verdict !== "AC");
  const telling = new Set([...failures, ...candidates.filter(({ result }) => result === null)].slice(0, OPEN_AT_FIRST));
  return new Set(solution.cases.filter((one) => one.isOpen ?? (one.hasDraft || telling.has(one))));
}

function caseView(solution: Solution, one: Case, isOpen: boolean): CaseView {
  const { key, name, draft, refusal, result, cause } = one;
  const texts = name === null ? { input: null, expected: null } : one.texts;
  return {
    key,
    name,
    preview: one.listed?.first_line ?? "",
    skipped: one.isSkipped,
    running: solution.judging?.waiting.has(one) ?? false,
    stale: solution.isStale(one),
    unsaved: one.hasDraft,
    verdict: result?.verdict ?? null,
    cpuMs: result?.cpu_ms ?? null,
    detail: isOpen ? { texts, draft, refusal, result, cause } : null,
  };
}

/** Of the closed cases, only the first `most` and the first `most` failures are in it. */
export function viewOf(solution: Solution, job: Job | undefined, most: number): SolutionView {
  const { problem, outcome, cases } = solution;
  const [open, tally] = [openCases(solution), tallyOf(solution)];
  const failures = new Set(cases.filter((one) => standing(solution, one) === "failed").slice(0, most));
  const shown = cases.filter((one, index) => index < most || open.has(one) || failures.has(one));
  const verdict = verdictOf(solution, tally);
  const score = verdict && outcome?.score;
  return {
    file: solution.file,
    fileName: basename(solution.file),
    title: solution.title,
    timeLimitMs: problem.time_limit_ms,
    memoryLimitKib: problem.memory_limit_kib,
    interactive: problem.interactive,
    progress: solution.judging?.progress ?? null,
    verdict,
    score: typeof score === "number" ? `score ${score}${outcome?.max_score ? ` of ${outcome.max_score}` : ""}` : null,
    tally,
    trouble: solution.unlisted ?? solution.trouble,
    notes: problem.notes,
    job: job?.view() ?? null,
    cases: shown.map((one) => caseView(solution, one, open.has(one))),
    hidden: cases.length - shown.length,
    removed: solution.removed,
  };
}
