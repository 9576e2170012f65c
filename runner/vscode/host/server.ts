// The language server, `judge lsp`. It judges each save, marks the line at fault, and compiles while the user types.

import * as vscode from "vscode";
import { LanguageClient, RevealOutputChannelOn } from "vscode-languageclient/node";

import type { JudgeEvent } from "../shared/events";
import type { PanelCommand } from "../shared/messages";
import { LANGUAGES, Owner } from "./editor";
import type { Judge, Listener } from "./judge";
import type { Solution } from "./solution";

const RUN = "judge.lsp.run";

/** Its code actions do what the panel's buttons do. */
const ACTIONS: Record<string, PanelCommand> = {
  [RUN]: "run",
  "judge.lsp.add": "addCase",
  "judge.lsp.check": "check",
  "judge.lsp.stress": "stress",
  "judge.lsp.submit": "submit",
};

function about(file: string): { textDocument: { uri: string } } {
  return { textDocument: { uri: vscode.Uri.file(file).toString() } };
}

export class Server extends Owner {
  private readonly client: LanguageClient;
  private readonly started: Promise<void>;
  /** The listener for the judging that is under way. It does one at a time. */
  private listener: Promise<Listener | undefined> | undefined;

  constructor(
    judge: Judge,
    private readonly solutionOf: (file: string) => Promise<Solution>,
  ) {
    super();
    const judgesSaves = (): boolean => vscode.workspace.getConfiguration("judge").get("onSave", true);
    this.client = new LanguageClient(
      "judge",
      { command: judge.path, args: ["lsp"] },
      {
        documentSelector: LANGUAGES.map((language) => ({ scheme: "file", language })),
        initializationOptions: { events: true },
        outputChannel: judge.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        middleware: {
          didSave: (document, next) => (judgesSaves() ? next(document) : Promise.resolve()),
          executeCommand: (name) => vscode.commands.executeCommand(`judge.${ACTIONS[name] ?? "run"}`),
        },
      },
    );
    this.own(
      this.client.onNotification("judge/event", (event: JudgeEvent & { uri: string }) => {
        this.take(event);
      }),
    );
    this.started = this.client.start();
    this.own(new vscode.Disposable(() => this.client.dispose().catch(() => undefined)));
  }

  /** Whether `file` is a solution, or would be one if it had cases. A module or a checker is not. */
  async canJudge(file: string): Promise<boolean> {
    await this.started;
    return this.client.sendRequest<boolean>("judge/canJudge", about(file));
  }

  /** Judges all its cases, in place of the judging that a save may just have begun. */
  async judge(solution: Solution): Promise<void> {
    const { uri } = about(solution.file).textDocument;
    await this.client.sendRequest("workspace/executeCommand", { command: RUN, arguments: [uri] });
  }

  /** The server hears only of saves, so it cannot know when the case that it marked has been mended. */
  unmarkIfMended({ file, judging, trouble, cases }: Solution): void {
    const hasFailure = cases.some(({ isSkipped, result }) => !isSkipped && result !== null && result.verdict !== "AC");
    if (!judging && trouble === null && !hasFailure) this.client.diagnostics?.delete(vscode.Uri.file(file));
  }

  private take(event: JudgeEvent & { uri: string }): void {
    const file = vscode.Uri.parse(event.uri).fsPath;
    const stop = (): void => void this.client.sendNotification("judge/stop", about(file));
    this.listener ??= this.solutionOf(file).then(
      (solution) => solution.follow(stop),
      () => undefined,
    );
    void this.listener.then((listener) => listener?.(event));
    if (event.event === "finished") this.listener = undefined;
  }
}
