// A problem's statement, beside the code.

import * as vscode from "vscode";

import { asText, Owner } from "./editor";
import type { Solution } from "./solution";

/** The page's own policy says the same. It is not relied on. */
const HEAD = `<!DOCTYPE html>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">`;

export class Statement extends Owner {
  private tab: vscode.WebviewPanel | undefined;
  private shown: Solution | undefined;

  async open(solution: Solution): Promise<void> {
    const html = await this.read(solution);
    this.tab ??= this.newTab();
    this.fill(solution, html);
    this.tab.reveal(undefined, true);
  }

  /** An open statement is always that of the solution in front. */
  async follow(solution: Solution): Promise<void> {
    if (!this.tab || this.shown === solution) return;
    this.shown = solution;
    const html = await this.read(solution).catch(() => "<p>This problem has no statement.</p>");
    if (this.shown === solution) this.fill(solution, html);
  }

  private async read(solution: Solution): Promise<string> {
    return (await solution.ask("statement")).last("statement")?.html ?? "";
  }

  private newTab(): vscode.WebviewPanel {
    const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    const tab = this.own(
      vscode.window.createWebviewPanel("judge.statement", "", place, { enableScripts: false, enableFindWidget: true }),
    );
    tab.onDidDispose(() => (this.tab = undefined));
    return tab;
  }

  private fill(solution: Solution, html: string): void {
    this.shown = solution;
    if (!this.tab) return;
    this.tab.title = asText(solution.title);
    this.tab.webview.html = HEAD + html;
  }
}
