// Getting problems: by name, by address, or from Competitive Companion.

import { join } from "node:path";
import * as vscode from "vscode";

import type { JudgeEvent } from "../shared/events";
import { Companion } from "./companion";
import { asText, attempt, complain, normalised, openFolders, openSource, Owner } from "./editor";
import type { Judge } from "./judge";
import type { Panel } from "./panel";
import type { Solutions } from "./solutions";

/** Problems that come closer together than this are one contest, of which only the first is opened. */
const CONTEST_GAP_MS = 1500;

export class Problems extends Owner {
  private companion: Companion | undefined;
  private lastArrival = 0;

  constructor(
    private readonly judge: Judge,
    private readonly solutions: Solutions,
    private readonly panel: Panel,
    private readonly storage: string,
  ) {
    super();
    this.own(
      solutions.onSurveyed(() => {
        this.listen();
      }),
    );
    this.own(new vscode.Disposable(() => this.companion?.dispose()));
  }

  get isListening(): boolean {
    return this.companion !== undefined;
  }

  private listen(): void {
    const isWanted = vscode.workspace.getConfiguration("judge").get<boolean>("companion.enabled", true);
    const folder = isWanted ? this.solutions.homes?.[0] : undefined;
    if (folder === this.companion?.folder) return;
    this.companion?.dispose();
    this.companion =
      folder === undefined
        ? undefined
        : new Companion(this.judge, join(this.storage, "windows"), folder, (event) => {
            this.take(event);
          });
  }

  private take(event: JudgeEvent): void {
    if (event.event === "not-imported") complain(event.text);
    if (event.event !== "imported") return;
    this.judge.log.info(event.text ?? "");
    const isFirst = Date.now() - this.lastArrival > CONTEST_GAP_MS;
    this.lastArrival = Date.now();
    if (isFirst) attempt(this.openImported(event));
  }

  /** The event names a solution only if it is new. */
  private async openImported({ problem, file }: JudgeEvent<"imported">): Promise<void> {
    const solution = file ?? (await this.solutions.survey()).find((listed) => listed.problem === problem)?.file;
    if (solution) await this.open(solution);
  }

  private async open(file: string): Promise<void> {
    await openSource(normalised(file));
    await this.panel.reveal({ preserveFocus: true });
  }

  private home(): string {
    const folder = this.solutions.homes?.[0] ?? openFolders()[0];
    if (folder === undefined) throw new Error("Open a folder first.");
    return folder;
  }

  async init(): Promise<void> {
    if (openFolders().length === 0) return vscode.commands.executeCommand("vscode.openFolder");
    await this.judge.ask(["init"], this.home());
    await this.solutions.survey();
  }

  async create(): Promise<void> {
    const slug = await vscode.window.showInputBox({
      title: "New problem",
      prompt: "Its folder's name, or CONTEST/NAME",
    });
    if (!slug) return;
    const { events } = await this.judge.ask(["new", "--", slug], this.home());
    const made = events.find((event) => event.event === "made");
    if (made) await this.open(made.file);
  }

  async import(): Promise<void> {
    const address = await vscode.window.showInputBox({
      title: "Import",
      prompt: "The address of a problem or a contest",
      ignoreFocusOut: true,
    });
    if (!address) return;
    const progress = { location: vscode.ProgressLocation.Window, title: asText(`Importing ${address}`) };
    const { events } = await vscode.window.withProgress(progress, () =>
      this.judge.ask(["import", "--", address.trim()], this.home()),
    );
    const first = events.find((event) => event.event === "imported");
    if (first) await this.openImported(first);
  }
}
