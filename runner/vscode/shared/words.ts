import type { Verdict } from "./events";
import type { Tally, Tone } from "./messages";

export const VERDICT_WORDS: Record<Verdict, string> = {
  AC: "Accepted",
  WA: "Wrong answer",
  TLE: "Time limit exceeded",
  MLE: "Memory limit exceeded",
  OLE: "Output limit exceeded",
  RE: "Runtime error",
  CE: "Compile error",
  JE: "The problem is at fault",
  NA: "No answer to compare with",
  SKIP: "Its language is not installed",
};

export function toneOf(verdict: Verdict): Exclude<Tone, "plain"> {
  if (verdict === "AC") return "good";
  return verdict === "NA" || verdict === "JE" || verdict === "SKIP" ? "unsure" : "bad";
}

export function showTime(ms: number): string {
  return ms < 1000 ? `${Math.max(1, Math.round(ms))} ms` : `${Number((ms / 1000).toFixed(2))} s`;
}

export function showSize(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${["B", "KiB", "MiB", "GiB"][power] ?? ""}`;
}

export function showTally({ passed, failed, unanswered, notRun, skipped }: Tally): string {
  const counts = { failed, passed, "without an answer": unanswered, "not run": notRun, skipped };
  const parts = Object.entries(counts).filter(([, count]) => count > 0);
  return parts.map(([what, count]) => `${count} ${what}`).join(" · ") || "No cases yet";
}
