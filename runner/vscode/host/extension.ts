// Where VS Code starts the extension. Nothing is run before the folder is trusted.

import * as vscode from "vscode";

import type { Absence, FromPanel, PanelCommand } from "../shared/messages";
import { attempt, complain, Owner } from "./editor";
import { Judge } from "./judge";
import { Panel } from "./panel";
import { Session } from "./session";

class Extension extends Owner {
  private readonly log = this.own(vscode.window.createOutputChannel("judge", { log: true }));
  private readonly panel: Panel;
  private state: Session | Absence = { kind: "starting" };
  private starting: Promise<void> = Promise.resolve();

  constructor(private readonly context: vscode.ExtensionContext) {
    super();
    this.panel = this.own(new Panel(vscode.Uri.joinPath(context.extensionUri, "dist")));
    this.own(
      this.panel.onMessage((message) => {
        this.take(message);
      }),
    );
    this.own(
      this.panel.onShown(() => {
        this.draw();
      }),
    );
    for (const [name, command] of Object.entries(this.commands())) {
      this.own(vscode.commands.registerCommand(`judge.${name}`, () => command().then(undefined, complain)));
    }
    this.own(
      vscode.workspace.onDidGrantWorkspaceTrust(() => {
        attempt(this.restart());
      }),
    );
    this.own(
      vscode.workspace.onDidChangeConfiguration((change) => {
        if (["judge.path", "judge.companion"].some((key) => change.affectsConfiguration(key))) attempt(this.restart());
      }),
    );
    this.own(
      new vscode.Disposable(() => {
        this.become({ kind: "starting" });
      }),
    );
    attempt(this.restart());
  }

  private commands(): Record<PanelCommand, () => Thenable<unknown>> {
    const inSession = (work: (session: Session) => Promise<void> | void) => async () => {
      await this.starting;
      // The panel says why there is none.
      await (this.state instanceof Session ? work(this.state) : this.panel.reveal({ preserveFocus: true }));
    };
    return {
      run: inSession((session) => session.run()),
      stop: inSession((session) => {
        session.stop();
      }),
      check: inSession((session) => session.job("check")),
      stress: inSession((session) => session.job("stress")),
      submit: inSession((session) => session.job("submit")),
      addCase: inSession((session) => session.addCase()),
      statement: inSession((session) => session.openStatement()),
      newProblem: inSession(({ problems }) => problems.create()),
      import: inSession(({ problems }) => problems.import()),
      init: inSession(({ problems }) => problems.init()),
      restart: () => this.restart(),
      locate,
      trust: () => vscode.commands.executeCommand("workbench.trust.manage"),
    };
  }

  private restart(): Promise<void> {
    const start = async (): Promise<void> => {
      this.become({ kind: "starting" });
      const found: Judge | Absence = vscode.workspace.isTrusted ? await Judge.find(this.log) : { kind: "untrusted" };
      this.become(found instanceof Judge ? new Session(found, this.panel, this.context) : found);
    };
    return (this.starting = this.starting.then(start, start));
  }

  private become(state: Session | Absence): void {
    if (this.state instanceof Session) this.state.dispose();
    this.state = state;
    this.draw();
  }

  private draw(): void {
    if (this.state instanceof Session) this.state.draw();
    else this.panel.post({ kind: "absence", absence: this.state });
  }

  private take(message: FromPanel): void {
    if (message.kind === "command") void vscode.commands.executeCommand(`judge.${message.command}`);
    if (message.kind === "request" && this.state instanceof Session)
      attempt(this.state.request(message.file, message.request));
  }
}

async function locate(): Promise<void> {
  const [file] = (await vscode.window.showOpenDialog({ title: "The program judge" })) ?? [];
  if (file)
    await vscode.workspace.getConfiguration("judge").update("path", file.fsPath, vscode.ConfigurationTarget.Global);
}

export function activate(context: vscode.ExtensionContext): void {
  context.subscriptions.push(new Extension(context));
}
