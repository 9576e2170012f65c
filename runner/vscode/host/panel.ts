// The webview that holds the panel.

import * as vscode from "vscode";

import type { FromPanel, ToPanel } from "../shared/messages";
import { Owner } from "./editor";

export const PANEL = "judge.cases";

export class Panel extends Owner implements vscode.WebviewViewProvider {
  private view: vscode.WebviewView | undefined;
  private ready: Promise<void>;
  private becomeReady = (): void => undefined;
  private readonly heard = this.own(new vscode.EventEmitter<FromPanel>());
  private readonly shown = this.own(new vscode.EventEmitter<void>());
  readonly onMessage = this.heard.event;
  /** It needs to be drawn. */
  readonly onShown = this.shown.event;
  /** The number of the last keystroke that it has sent. */
  typed = 0;

  constructor(private readonly files: vscode.Uri) {
    super();
    this.ready = this.untilReady();
    this.own(
      vscode.window.registerWebviewViewProvider(PANEL, this, { webviewOptions: { retainContextWhenHidden: true } }),
    );
  }

  private untilReady(): Promise<void> {
    return new Promise((resolve) => (this.becomeReady = resolve));
  }

  get isVisible(): boolean {
    return this.view?.visible === true;
  }

  resolveWebviewView(view: vscode.WebviewView): void {
    const { webview } = (this.view = view);
    const address = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(this.files, name)).toString();
    const own = webview.cspSource;
    webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [this.files] };
    webview.html = `<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${own}; style-src ${own}; font-src ${own}">
      <link rel="stylesheet" href="${address("panel.css")}"><script defer src="${address("panel.js")}"></script>
      </head><body></body></html>`;
    webview.onDidReceiveMessage((message: FromPanel) => {
      if (message.kind === "request" && message.request.kind === "type") this.typed = message.request.number;
      this.heard.fire(message);
      if (message.kind !== "ready") return;
      this.typed = 0;
      this.shown.fire();
      this.becomeReady();
    });
    view.onDidChangeVisibility(() => {
      this.shown.fire();
    });
    view.onDidDispose(() => {
      [this.view, this.ready] = [undefined, this.untilReady()];
    });
  }

  post(message: ToPanel): void {
    void this.view?.webview.postMessage(message);
  }

  async reveal({ preserveFocus }: { preserveFocus: boolean }): Promise<void> {
    await vscode.commands.executeCommand(`${PANEL}.focus`, { preserveFocus });
    if (!preserveFocus) await this.ready;
  }
}
