// A check, a stress test or a submission: one longer command, whose events become entries in the panel.

import { readFile } from "node:fs/promises";
import * as vscode from "vscode";

import { type JudgeEvent, Status } from "../shared/events";
import type { Entry, JobName, JobView, Tone } from "../shared/messages";
import { toneOf } from "../shared/words";
import { attempt } from "./editor";
import type { Listener, Running } from "./judge";
import type { Solution } from "./solution";

export class Job {
  private entries: Entry[] = [];
  private progress: string | null = "starting";
  private tone: Tone = "plain";
  private offer: { label: string; flags: string[] } | null = null;
  private running: Running | undefined;
  private startedAt = 0;

  constructor(
    readonly name: JobName,
    private readonly solution: Solution,
  ) {}

  get isRunning(): boolean {
    return this.progress !== null;
  }

  view(): JobView {
    const { name, progress, tone, entries } = this;
    return {
      name,
      progress,
      tone,
      entries,
      stale: this.startedAt < this.solution.editedAt,
      offer: this.offer?.label ?? null,
    };
  }

  stop(): void {
    this.running?.stop();
  }

  /** Runs it again, in the way that it has offered. */
  async takeOffer(): Promise<void> {
    if (this.offer && !this.isRunning) await this.run(this.offer.flags);
  }

  async run(flags: string[] = []): Promise<void> {
    this.startedAt = this.solution.now;
    try {
      await (this.name === "submit" ? this.submit(flags) : this.command(flags));
    } finally {
      this.progress = null;
      this.solution.tell();
    }
  }

  /** A dry run says what would go where. Nothing is sent unless the user agrees to that. */
  private async submit(flags: string[]): Promise<void> {
    const events = await this.command(["--dry-run", ...flags]);
    const ready = events.find((event) => event.event === "ready");
    if (!ready) return;
    [this.progress, this.tone] = ["waiting for your answer", "plain"];
    const verb = ready.destination === null ? "Copy" : "Submit";
    const detail = this.entries.flatMap((entry) => (entry.kind === "words" ? entry.text : [])).join("\n");
    const answer = await vscode.window.showInformationMessage(
      `${verb} ${this.solution.title}?`,
      { modal: true, detail },
      verb,
    );
    if (answer === undefined) this.say("nothing was sent");
    else if (this.startedAt < this.solution.editedAt)
      this.say("the solution has changed meanwhile, so nothing was sent", "bad");
    else await this.command(["--yes", ...(ready.destination === null ? ["--manual"] : []), ...flags]);
  }

  private async command(flags: string[]): Promise<JudgeEvent[]> {
    const events: JudgeEvent[] = [];
    [this.entries, this.progress, this.tone, this.offer] = [[], "starting", "plain", null];
    const listener: Listener = (event) => {
      if (event.event !== "progress") events.push(event);
      this.take(event);
      this.solution.tell();
    };
    this.solution.tell();
    this.running = this.solution.start(this.name, flags, listener);
    await this.running.ended;
    return events;
  }

  private say(text: string | undefined, tone: Tone = "plain"): void {
    if (text?.trim()) this.entries.push({ kind: "words", text: text.replace(/^\n+/, ""), tone });
  }

  private take(event: JudgeEvent): void {
    switch (event.event) {
      case "progress":
        this.progress = event.text ?? "";
        break;
      case "step":
        this.entries.push({ kind: "step", step: { ...event, message: event.message ?? event.text ?? "" } });
        this.say(event.remarks.join("\n"));
        if (event.state === "unknown") this.tone = "unsure";
        break;
      case "failed-on":
        this.entries.push({ kind: "failure", result: event });
        break;
      case "case":
        // A stress test's find is shown among the cases.
        if (
          this.name !== "stress" &&
          toneOf(event.verdict) === "bad" &&
          !this.entries.some(({ kind }) => kind === "failure")
        ) {
          this.entries.push({ kind: "failure", result: event });
        }
        break;
      case "solution":
        this.say(event.text?.split("\n")[0]);
        this.say(event.message ?? undefined, "bad");
        break;
      case "cause":
        this.entries.push({ kind: "cause", cause: event });
        break;
      case "withheld":
        this.entries.push({ kind: "failure", result: event });
        this.say("This input comes from a guess at the input's shape, so it may not be valid.", "unsure");
        if (event.seed !== null) this.offer = { label: "Keep it as a case", flags: [`--seed=${event.seed}`, "--save"] };
        break;
      case "saved":
        this.say(`saved as the case ${event.case}`);
        attempt(this.judgeNew(event.case));
        break;
      case "no-failure":
        this.say(event.text);
        if (!event.has_reference) this.tone = "unsure";
        break;
      case "not-passed":
        this.say("it does not pass here, so nothing was sent", "bad");
        if (event.can_force) this.offer = { label: "Submit anyway", flags: ["--force"] };
        break;
      case "handed-to-user":
        attempt(this.handOver(event));
        break;
      case "error":
        this.say(event.message, "bad");
        break;
      case "finished":
        this.tone = this.toneAfter(event.status);
        if (event.status === Status.interrupted) this.say("stopped");
        break;
      case "summary":
      case "no-cause":
      case "dry-run":
        break;
      default:
        this.say(event.text);
    }
  }

  private toneAfter(status: number): Tone {
    if (status === Status.passed) return this.tone === "plain" ? "good" : this.tone;
    return status === Status.interrupted ? "plain" : "bad";
  }

  private async judgeNew(name: string): Promise<void> {
    await this.solution.refresh();
    await this.solution.judge(this.solution.cases.filter((one) => one.name === name));
  }

  /** The editor's clipboard and browser are the user's own, even where `judge` runs on another machine. */
  private async handOver({ file, page, opened }: JudgeEvent<"handed-to-user">): Promise<void> {
    this.tone = "unsure";
    await vscode.env.clipboard.writeText(await readFile(file, "utf8"));
    this.say(`it is on your clipboard, to be pasted${page === null ? "" : ` at ${page}`}`);
    this.solution.tell();
    if (page !== null && !opened) await vscode.env.openExternal(vscode.Uri.parse(page));
  }
}
