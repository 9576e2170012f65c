// A problem's statement, beside the code.

import * as vscode from "vscode";

import { asText, Owner } from "./editor";
import type { Solution } from "./solution";

/** `judge` makes the markup safe. Even so, the page can run nothing and load nothing. */
const HEAD = `<!DOCTYPE html>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<style>body { max-width: 48em; margin: auto; padding: 16px 24px; }</style>`;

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
    const html = await this.read(solution).catch(() => "<p>No statement can be shown for this problem.</p>");
    if (this.shown === solution) this.fill(solution, html);
  }

  private async read(solution: Solution): Promise<string> {
    const { html = "", style = "" } = (await solution.ask("statement")).last("statement") ?? {};
    return `<style>${style}</style><article>${html}</article>`;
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
