// All that goes on once the folder is trusted and `judge` is found. It does what commands and the panel ask.

import * as vscode from "vscode";

import type { Absence, CaseAction, Field, JobName, ResultText, SolutionRequest } from "../shared/messages";
import type { Case } from "./case";
import { Debugging } from "./debugging";
import * as editing from "./editing";
import { attempt, openSource, Owner, Soon } from "./editor";
import { Job } from "./job";
import type { Judge } from "./judge";
import type { Panel } from "./panel";
import { Problems } from "./problems";
import { Server } from "./server";
import type { Solution } from "./solution";
import { Solutions } from "./solutions";
import { Statement } from "./statement";
import { StatusBar } from "./status";
import { Testing } from "./testing";
import { openCases, viewOf } from "./view";

/** How many closed cases are drawn at a time. */
const PAGE = 100;
const FRAME_MS = 16;

export class Session extends Owner {
  readonly problems: Problems;
  private readonly solutions: Solutions;
  private readonly server: Server;
  private readonly debugging = this.own(new Debugging());
  private readonly statement = this.own(new Statement());
  private readonly status = this.own(new StatusBar());
  private readonly jobs = new Map<Solution, Job>();
  private readonly pages = new Map<Solution, number>();
  private readonly redraw = this.own(
    new Soon(FRAME_MS, () => {
      this.draw();
    }),
  );

  constructor(
    judge: Judge,
    private readonly panel: Panel,
    context: vscode.ExtensionContext,
  ) {
    super();
    this.own(judge);
    const server = (this.server = this.own(new Server(judge, (file) => this.solutions.of(file))));
    const solutions = (this.solutions = this.own(
      new Solutions(judge, context.workspaceState, (file) => server.canJudge(file)),
    ));
    this.problems = this.own(new Problems(judge, solutions, panel, context.globalStorageUri.fsPath));
    this.own(new Testing(solutions, this.debugging));
    this.own(
      solutions.onChanged((solution) => {
        server.unmarkIfMended(solution);
        this.redraw.request();
      }),
    );
    this.own(solutions.onSurveyed(this.redraw.request));
    this.own(
      solutions.onSwitched(() => {
        this.draw();
        if (solutions.active) attempt(this.statement.follow(solutions.active));
      }),
    );
  }

  draw(): void {
    const { active } = this.solutions;
    this.status.show(active);
    void vscode.commands.executeCommand("setContext", "judge.hasCases", !!active?.cases.length);
    if (!this.panel.isVisible) return;
    if (!active) {
      this.panel.post({ kind: "absence", absence: this.absence() });
      return;
    }
    const solution = viewOf(active, this.jobs.get(active), (this.pages.get(active) ?? 1) * PAGE);
    this.panel.post({ kind: "solution", solution, typed: this.panel.typed });
    for (const one of openCases(active)) active.wantTexts(one);
  }

  private absence(): Absence {
    const { homes, why } = this.solutions;
    if (homes === undefined) return { kind: "starting" };
    return homes.length === 0 && why === null
      ? { kind: "no-workspace" }
      : { kind: "no-solution", why, isListening: this.problems.isListening };
  }

  async run(): Promise<void> {
    attempt(this.panel.reveal({ preserveFocus: true }));
    const solution = await this.solutions.inFront();
    if (solution.cases.length === 0) return this.addCase();
    await editing.saveAll(solution);
    // The server refuses a file that has no case on the disk, and `judge test` says why.
    await this.server.judge(solution).catch(() => solution.judge());
  }

  stop(): void {
    const { active } = this.solutions;
    active?.judging?.stop();
    if (active) this.jobs.get(active)?.stop();
  }

  async job(name: JobName): Promise<void> {
    attempt(this.panel.reveal({ preserveFocus: true }));
    const solution = await this.solutions.inFront();
    await editing.saveAll(solution);
    const earlier = this.jobs.get(solution);
    if (earlier?.isRunning && earlier.name === "submit")
      throw new Error("A submission is under way. Wait for it, or stop it.");
    earlier?.stop();
    const job = new Job(name, solution);
    this.jobs.set(solution, job);
    await job.run();
  }

  async addCase(): Promise<void> {
    const { key } = editing.addCase(await this.solutions.inFront());
    await this.panel.reveal({ preserveFocus: false });
    this.draw();
    this.panel.post({ kind: "focus", key });
  }

  async openStatement(): Promise<void> {
    await this.statement.open(await this.solutions.inFront());
  }

  async request(file: string, request: SolutionRequest): Promise<void> {
    const solution = this.solutions.find(file);
    if (!solution) return;
    const one = "key" in request ? solution.cases.find(({ key }) => key === request.key) : undefined;
    const job = this.jobs.get(solution);
    this.redraw.request();
    switch (request.kind) {
      case "type":
        // Its case may have gone while the keystroke was on its way.
        editing.type(solution, one ?? editing.addCase(solution), request.field, request.text);
        break;
      case "case":
        if (one) await this.act(solution, one, request.action);
        break;
      case "open-text":
        if (one) await openText(one, request.text);
        break;
      case "open-cause": {
        const { uri, range } = solution.placeOf(request.cause);
        await openSource(uri.fsPath, range);
        break;
      }
      case "restore":
        await editing.change(solution, "restore", request.name);
        break;
      case "show-more":
        this.pages.set(solution, (this.pages.get(solution) ?? 1) + 1);
        break;
      case "take-offer":
        await editing.saveAll(solution);
        await job?.takeOffer();
        break;
      case "close-job":
        if (job?.isRunning) job.stop();
        else this.jobs.delete(solution);
    }
  }

  private async act(solution: Solution, one: Case, action: CaseAction): Promise<void> {
    switch (action) {
      case "toggle":
      case "keep-open":
        one.isOpen = action === "keep-open" || !openCases(solution).has(one);
        break;
      case "run":
      case "debug":
        await editing.saveAll(solution);
        // What would run is not what the user sees.
        if (one.name === null || one.refusal !== null) break;
        await (action === "run" ? solution.judge([one]) : this.debugging.debug(solution, one));
        break;
      case "skip":
        if (one.name !== null) await editing.change(solution, one.isSkipped ? "unskip" : "skip", one.name);
        break;
      default:
        await editing[action](solution, one);
    }
  }
}

async function openText(one: Case, text: Field | ResultText): Promise<void> {
  const file = text === "input" || text === "expected" ? one.texts?.[text]?.ends.file : one.result?.[text]?.file;
  if (!file) throw new Error("That text has no file. Run the case, and try again.");
  await vscode.commands.executeCommand("vscode.open", vscode.Uri.file(file), { preview: true });
}
