// A source file that `judge` can judge, with its cases and their results.

import { stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import * as vscode from "vscode";

import { type Cause, type JudgeEvent, type ListedCase, type Problem, Status } from "../shared/events";
import type { Draft } from "../shared/messages";
import { Case } from "./case";
import { describe, normalised, placeOf } from "./editor";
import { type Judge, type Listener, type Running, type Told, troubleIn } from "./judge";

/** What all the solutions of a window share. */
export interface Surroundings {
  judge: Judge;
  /** Keeps drafts across restarts. */
  memory: vscode.Memento;
  changed: vscode.EventEmitter<Solution>;
  /** Each event of a judging, once the solution has taken it in. */
  judged: vscode.EventEmitter<{ solution: Solution; event: JudgeEvent }>;
}

interface KeptDraft {
  name: string | null;
  draft: Draft;
}

/** A run of cases that is under way. */
interface Judging {
  waiting: Set<Case>;
  progress: string;
  stop: () => void;
}

async function writtenAt(files: string[]): Promise<number> {
  const times = await Promise.all(files.map(async (file) => (await stat(file).catch(() => null))?.mtimeMs ?? 0));
  // A file from an archive may be dated in the future.
  return Math.max(0, ...times.map(Math.floor).filter((time) => time <= Date.now()));
}

/** The copies of a case that lies in another tool's file are named for their contents, and their times say nothing. */
function filesOf({ input, answer, document }: ListedCase): string[] {
  return document === null ? [input, answer ?? input] : [];
}

export class Solution {
  cases: Case[];
  removed: string[] = [];
  judging: Judging | null = null;
  /** What the last run of all cases came to, and when it began. */
  outcome: (JudgeEvent<"solution"> & { judgedAt: number }) | null = null;
  /** Why the last judging could not do its job, and why the cases cannot be listed. */
  trouble: string | null = null;
  unlisted: string | null = null;
  editedAt = 0;
  private queue: Promise<unknown> = Promise.resolve();

  private constructor(
    readonly file: string,
    public problem: Problem,
    private readonly around: Surroundings,
  ) {
    this.cases = around.memory.get<KeptDraft[]>(`drafts ${file}`, []).map(({ name, draft }) => new Case(name, draft));
  }

  /** Throws the reason if `file` is no solution. It runs none of the user's code. */
  static async read(file: string, around: Surroundings): Promise<Solution> {
    const told = await around.judge.ask(["cases", file], folderFor(file));
    const problem = told.last("problem");
    if (!problem) throw new Error("it belongs to no problem");
    const solution = new Solution(file, problem, around);
    await solution.takeList(told);
    return solution;
  }

  get title(): string {
    return this.problem.title ?? this.problem.problem;
  }

  get document(): vscode.TextDocument | undefined {
    return vscode.workspace.textDocuments.find(({ uri }) => uri.scheme === "file" && uri.fsPath === this.file);
  }

  /** The time for a run that begins now. One that misses unsaved edits is out of date from the start. */
  get now(): number {
    return this.document?.isDirty ? -1 : Date.now();
  }

  isStale(one: Case): boolean {
    return one.result !== null && (one.hasDraft || one.judgedAt < Math.max(this.editedAt, one.changedAt));
  }

  named(name: string): Case | undefined {
    return this.cases.find((one) => one.name === name);
  }

  placeOf(cause: Cause): vscode.Location {
    return placeOf(normalised(resolve(this.problem.root, cause.file)), cause);
  }

  tell(): void {
    this.around.changed.fire(this);
  }

  keepDrafts(): void {
    const kept = this.cases.filter((one) => one.hasDraft).map(({ name, draft }): KeptDraft => ({ name, draft }));
    void this.around.memory.update(`drafts ${this.file}`, kept.length > 0 ? kept : undefined);
    this.tell();
  }

  ask(command: string, ...flags: string[]): Promise<Told> {
    return this.around.judge.ask([command, this.file, ...flags], folderFor(this.file));
  }

  start(command: string, flags: string[], listener: Listener): Running {
    return this.around.judge.start([command, this.file, ...flags], folderFor(this.file), listener);
  }

  /** Changes to the cases, and readings of them, happen one at a time. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => undefined);
    return result;
  }

  /** To be called in turn. */
  async list(): Promise<void> {
    try {
      await this.takeList(await this.ask("cases"));
      this.unlisted = null;
    } catch (error) {
      this.unlisted = describe(error);
    }
    this.tell();
  }

  refresh(): Promise<void> {
    return this.inTurn(() => this.list());
  }

  private async takeList(told: Told): Promise<void> {
    const all = told.last("cases")?.cases ?? [];
    const cases = all.filter(({ removed }) => !removed);
    const times = await Promise.all(cases.map((entry) => writtenAt(filesOf(entry))));
    const savedAt = await writtenAt([this.file]);
    this.editedAt = Math.max(this.editedAt, savedAt);
    const isFirst = this.cases.every((one) => one.listed === null);
    const known = new Map(this.cases.map((one) => [one.name, one]));
    // Another tool names its cases by their places, which shift. The copy of an input is named by its text.
    const byText = new Map(this.cases.filter((one) => one.listed?.document).map((one) => [one.listed?.input, one]));
    const isUnique = (input?: string) => cases.filter((entry) => entry.input === input).length === 1;
    const sameText = ({ input }: ListedCase) => (isUnique(input) ? byText.get(input) : undefined);
    const sameName = ({ name }: ListedCase) => {
      const one = known.get(name);
      return one?.listed?.document && isUnique(one.listed.input) ? undefined : one;
    };
    const listed = cases.map((entry, index) => {
      const one = sameText(entry) ?? sameName(entry) ?? new Case(entry.name);
      one.name = entry.name;
      const hasMoved = one.listed && (one.listed.input !== entry.input || one.listed.answer !== entry.answer);
      one.changedAt = hasMoved ? Date.now() : Math.max(one.changedAt, times[index] ?? 0);
      one.listed = entry;
      return one;
    });
    // What was typed into a case that has gone lives on as a new one.
    const kept = new Set(listed);
    const unsaved = this.cases.filter((one) => !kept.has(one) && (one.name === null || one.hasDraft));
    for (const one of unsaved) Object.assign(one, { name: null, listed: null, texts: null, result: null, cause: null });
    // A case keeps its place, or it would jump from under the caret when it gets its name.
    const staying = this.cases.filter((one) => kept.has(one) || one.name === null);
    this.cases = [...new Set(isFirst ? [...listed, ...unsaved] : [...staying, ...listed])];
    this.removed = [...new Set(all.filter(({ removed }) => removed).map(({ name }) => name))];
    this.problem = told.last("problem") ?? this.problem;
  }

  /** Has its texts read, unless they are up to date. */
  wantTexts(one: Case): void {
    if (one.name === null || one.textsAt === one.changedAt) return;
    one.textsAt = one.changedAt;
    this.inTurn(() => this.readTexts(one)).catch((error: unknown) => {
      this.around.judge.log.warn(describe(error));
    });
  }

  /** To be called in turn. */
  async readTexts(one: Case): Promise<void> {
    if (one.name === null) return;
    one.textsAt = one.changedAt;
    const texts = (await this.ask("cases", `--show=${one.name}`)).last("case-texts");
    if (texts) one.texts = { input: texts.input, expected: texts.answer };
    this.tell();
  }

  /** Judges `only` these cases, or all. */
  async judge(only?: Case[]): Promise<void> {
    const flags = (only ?? []).flatMap(({ name }) => (name === null ? [] : `--case=${name}`));
    if (only && flags.length === 0) return;
    const running: Running = this.start(
      "test",
      ["--verbose", ...flags],
      this.follow(() => {
        running.stop();
      }, only),
    );
    await running.ended;
  }

  /** Stops the judging that is under way, and gives the listener for a new one. */
  follow(stop: () => void, only?: Case[]): Listener {
    this.judging?.stop();
    const waiting = new Set(only ?? this.cases.filter((one) => one.name !== null && !one.isSkipped));
    const [judging, judgedAt] = [{ waiting, progress: "starting", stop }, this.now];
    [this.judging, this.trouble] = [judging, null];
    this.tell();
    return (event) => {
      if (this.judging !== judging) return;
      this.trouble = troubleIn(event) ?? this.trouble;
      switch (event.event) {
        case "progress":
          judging.progress = event.text ?? "";
          break;
        case "case": {
          const one = this.named(event.case) ?? this.unforeseen(event.case);
          Object.assign(one, { result: event, cause: null, judgedAt });
          waiting.delete(one);
          break;
        }
        case "cause":
          Object.assign(this.named(event.case) ?? {}, { cause: event });
          break;
        case "solution":
          if (!only || event.verdict === "CE") this.outcome = { ...event, judgedAt };
          this.trouble = event.message ?? this.trouble;
          break;
        case "finished":
          // A case that should have been judged, and was not, keeps no claim to its old verdict.
          if (event.status !== Status.interrupted) for (const one of waiting) one.judgedAt = -1;
          this.judging = null;
          break;
        default:
      }
      this.around.judged.fire({ solution: this, event });
      this.tell();
    };
  }

  /** A case that has come since they were listed. */
  private unforeseen(name: string): Case {
    const one = new Case(name);
    this.cases.push(one);
    return one;
  }
}

/** Where commands about `file` are run. */
function folderFor(file: string): string {
  return vscode.workspace.getWorkspaceFolder(vscode.Uri.file(file))?.uri.fsPath ?? dirname(file);
}
