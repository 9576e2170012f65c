// Problems and their cases in the Testing view. It shows every judging, wherever that was started.

import * as vscode from "vscode";

import type { CaseResult, JudgeEvent, ListedProblem, Quote } from "../shared/events";
import { VERDICT_WORDS } from "../shared/words";
import type { Case } from "./case";
import type { Debugging } from "./debugging";
import { saveAll } from "./editing";
import { asText, describe, normalised, Owner } from "./editor";
import type { Solution } from "./solution";
import type { Solutions } from "./solutions";

function lines(quote: Quote | undefined): string {
  const { first = [], omitted = 0, last = [] } = quote ?? {};
  return [...first, ...(omitted > 0 ? [`⋯ ${omitted} more lines`] : []), ...last].join("\n");
}

function explain(result: CaseResult): vscode.TestMessage {
  const words = [VERDICT_WORDS[result.verdict], result.message].filter(Boolean).join(": ");
  return result.difference
    ? vscode.TestMessage.diff(words, lines(result.expected), lines(result.got))
    : new vscode.TestMessage(words);
}

/** A problem's item has its solution's path as its id, and a case's item has the case's name. */
export class Testing extends Owner {
  private readonly controller = this.own(vscode.tests.createTestController("judge", "judge"));
  /** `isAsked` if the view started it. Otherwise it ends with the judging that it mirrors. */
  private readonly runs = new Map<Solution, { run: vscode.TestRun; isAsked: boolean }>();
  /** The names of the cases that each problem's item was last given. */
  private readonly shown = new WeakMap<vscode.TestItem, string>();

  constructor(
    private readonly solutions: Solutions,
    private readonly debugging: Debugging,
  ) {
    super();
    const { controller } = this;
    controller.resolveHandler = async (item) => {
      if (item) await this.resolve(item);
    };
    controller.refreshHandler = async () => {
      await solutions.survey();
    };
    controller.createRunProfile(
      "Judge",
      vscode.TestRunProfileKind.Run,
      (request, token) => this.run(request, token),
      true,
    );
    controller.createRunProfile("Debug", vscode.TestRunProfileKind.Debug, (request) => this.debug(request), true);
    this.own(
      solutions.onSurveyed((problems) => {
        this.showProblems(problems);
      }),
    );
    this.own(
      solutions.onChanged((solution) => {
        this.showCases(solution);
        const shown = controller.items.get(solution.file)?.children;
        const stale = solution.cases.filter((one) => solution.isStale(one));
        const items = stale.flatMap(({ name }) => shown?.get(name ?? "") ?? []);
        if (items.length > 0) controller.invalidateTestResults(items);
      }),
    );
    this.own(
      solutions.onJudged(({ solution, event }) => {
        this.mirror(solution, event);
      }),
    );
    this.own(
      solutions.onEdited(({ file }) => {
        const item = controller.items.get(file);
        if (item) controller.invalidateTestResults(item);
      }),
    );
  }

  private showProblems(problems: ListedProblem[]): void {
    const items = problems.flatMap(({ problem, title, file, cases }) => {
      if (file === null || cases === 0) return [];
      const id = normalised(file);
      const item = this.controller.items.get(id) ?? this.controller.createTestItem(id, "", vscode.Uri.file(id));
      return Object.assign(item, {
        label: asText(problem),
        description: asText(title ?? ""),
        canResolveChildren: true,
      });
    });
    this.controller.items.replace(items);
    for (const solution of this.solutions.known) this.showCases(solution);
  }

  private showCases(solution: Solution): void {
    const parent = this.controller.items.get(solution.file);
    if (!parent) return;
    const names = solution.cases.flatMap(({ name }) => name ?? []);
    if (this.shown.get(parent) === names.join("\n")) return;
    this.shown.set(parent, names.join("\n"));
    const make = (name: string): vscode.TestItem =>
      parent.children.get(name) ?? this.controller.createTestItem(name, asText(name), parent.uri);
    parent.children.replace(
      names.map((name, index) => Object.assign(make(name), { sortText: String(index).padStart(6, "0") })),
    );
  }

  private async resolve(item: vscode.TestItem): Promise<Solution | undefined> {
    try {
      const solution = await this.solutions.of(item.id);
      this.showCases(solution);
      item.error = undefined;
      return solution;
    } catch (error) {
      item.error = describe(error);
      return undefined;
    }
  }

  /** Each problem that `request` touches, with its cases that are meant, unless all are. */
  private async *chosen({
    include,
    exclude = [],
  }: vscode.TestRunRequest): AsyncGenerator<[Solution, Case[] | undefined]> {
    const included = include ?? [...this.controller.items].map(([, item]) => item);
    for (const problem of new Set(included.map((item) => item.parent ?? item))) {
      const solution = exclude.includes(problem) ? undefined : await this.resolve(problem);
      if (!solution) continue;
      await saveAll(solution);
      const among = (items: readonly vscode.TestItem[], { name }: Case): boolean =>
        items.some((item) => item.parent === problem && item.id === name);
      const isWhole = included.includes(problem);
      const cases = solution.cases.filter(
        (one) => (isWhole ? !one.isSkipped : among(included, one)) && !among(exclude, one),
      );
      yield [solution, isWhole && !exclude.some((item) => item.parent === problem) ? undefined : cases];
    }
  }

  private async run(request: vscode.TestRunRequest, token: vscode.CancellationToken): Promise<void> {
    const run = this.controller.createTestRun(request);
    try {
      for await (const [solution, only] of this.chosen(request)) {
        if (token.isCancellationRequested) break;
        const earlier = this.runs.get(solution);
        if (earlier?.isAsked === false) earlier.run.end();
        this.runs.set(solution, { run, isAsked: true });
        const stopping = token.onCancellationRequested(() => solution.judging?.stop());
        await solution.judge(only);
        stopping.dispose();
        this.runs.delete(solution);
      }
    } finally {
      run.end();
    }
  }

  /** Of several cases, it takes the first that has failed. */
  private async debug(request: vscode.TestRunRequest): Promise<void> {
    for await (const [solution, cases = solution.cases] of this.chosen(request)) {
      const one = cases.find(({ result }) => result !== null && result.verdict !== "AC") ?? cases[0];
      if (one) return this.debugging.debug(solution, one);
    }
  }

  private mirror(solution: Solution, event: JudgeEvent): void {
    const problem = this.controller.items.get(solution.file);
    if (!problem) return;
    this.showCases(solution);
    const itemsOf = (cases: Iterable<Case>): vscode.TestItem[] =>
      [...cases].flatMap(({ name }) => problem.children.get(name ?? "") ?? []);
    const waiting = (): vscode.TestItem[] => itemsOf(solution.judging?.waiting ?? []);
    if (event.event === "problem" && !this.runs.has(solution)) {
      const run = this.controller.createTestRun(new vscode.TestRunRequest(waiting()), undefined, false);
      run.token.onCancellationRequested(() => {
        if (this.runs.get(solution)?.run === run) solution.judging?.stop();
      });
      this.runs.set(solution, { run, isAsked: false });
    }
    const { run, isAsked } = this.runs.get(solution) ?? {};
    if (!run) return;
    if (event.text && event.event !== "progress") run.appendOutput(`${event.text}\n`.replaceAll("\n", "\r\n"));
    const item = event.event === "case" ? problem.children.get(event.case) : undefined;
    if (event.event === "problem") {
      for (const item of waiting()) run.started(item);
    } else if (event.event === "case" && item) {
      if (event.verdict === "AC") run.passed(item, event.cpu_ms);
      else if (event.verdict === "NA" || event.verdict === "SKIP") run.skipped(item);
      else run[event.verdict === "JE" ? "errored" : "failed"](item, explain(event), event.cpu_ms);
    } else if (event.event === "solution" && solution.trouble !== null) {
      for (const item of waiting()) run.errored(item, new vscode.TestMessage(solution.trouble));
    } else if (event.event === "finished") {
      if (solution.trouble !== null) run.errored(problem, new vscode.TestMessage(solution.trouble));
      if (!isAsked && this.runs.delete(solution)) run.end();
    }
  }
}
