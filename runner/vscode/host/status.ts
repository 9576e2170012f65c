// The verdict in the status bar, for when the panel is out of sight.

import * as vscode from "vscode";

import { showTally, toneOf } from "../shared/words";
import { Owner } from "./editor";
import { PANEL } from "./panel";
import type { Solution } from "./solution";
import { tallyOf, verdictOf } from "./view";

const ICONS = { good: "pass-filled", bad: "error", unsure: "question" };

export class StatusBar extends Owner {
  private readonly item = this.own(vscode.window.createStatusBarItem("judge.verdict", vscode.StatusBarAlignment.Left));

  show(solution: Solution | undefined): void {
    const { item } = this;
    if (!solution?.cases.length) {
      item.hide();
      return;
    }
    const tally = tallyOf(solution);
    const verdict = verdictOf(solution, tally);
    const icon = solution.judging ? "loading~spin" : verdict ? ICONS[toneOf(verdict)] : "circle-large";
    item.name = "judge";
    item.text = `$(${icon}) ${verdict ?? "judge"} ${tally.passed}/${solution.cases.length}`;
    item.tooltip = `${solution.title}: ${showTally(tally)}`;
    item.backgroundColor =
      verdict && toneOf(verdict) === "bad" ? new vscode.ThemeColor("statusBarItem.errorBackground") : undefined;
    item.command = `${PANEL}.focus`;
    item.show();
  }
}
