// Problems from Competitive Companion. Of all the windows that can take them, the one that was used last listens.
//
// Each such window has a file in a folder that they share, named for its process and touched when it gets the focus.

import { mkdirSync, readdirSync, rmSync, statSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";

import type { JudgeEvent } from "../shared/events";
import { asText, Owner } from "./editor";
import type { Judge, Listener, Running } from "./judge";

/** How often to look for a window that has crashed, or for a port that has come free. */
const PATROL_MS = 5000;
/** The window that was used before needs a moment to give up the port. */
const HANDOVER_MS = 200;
const HANDOVER_TRIES = 15;

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

export class Companion extends Owner {
  private running: Running | undefined;
  private retry: NodeJS.Timeout | undefined;
  private failures = 0;
  private isOver = false;
  private readonly mark: string;

  constructor(
    private readonly judge: Judge,
    private readonly windows: string,
    readonly folder: string,
    private readonly onImport: Listener,
  ) {
    super();
    this.mark = join(windows, String(process.pid));
    mkdirSync(windows, { recursive: true });
    const watcher = watch(windows, this.settle).on("error", this.settle);
    const patrol = setInterval(this.settle, PATROL_MS);
    this.own(
      vscode.window.onDidChangeWindowState(({ focused }) => {
        if (focused) this.claim();
      }),
    );
    this.own(
      new vscode.Disposable(() => {
        this.isOver = true;
        watcher.close();
        clearInterval(patrol);
        this.running?.stop();
        rmSync(this.mark, { force: true });
      }),
    );
    this.claim();
  }

  private claim(): void {
    // A window that was opened in the background comes after those that have been used.
    writeFileSync(this.mark, vscode.window.state.focused ? "used" : "");
    this.settle();
  }

  private isLatest(): boolean {
    const marks = readdirSync(this.windows).flatMap((name) => {
      const [file, pid] = [join(this.windows, name), Number(name)];
      if (!isAlive(pid)) rmSync(file, { force: true });
      const facts = statSync(file, { throwIfNoEntry: false });
      return facts ? { pid, usedAt: facts.size > 0 ? facts.mtimeMs : 0 } : [];
    });
    return marks.sort((a, b) => b.usedAt - a.usedAt || b.pid - a.pid)[0]?.pid === process.pid;
  }

  private readonly settle = (): void => {
    if (this.isOver) return;
    if (!this.isLatest()) {
      this.running?.stop();
      this.failures = 0;
    } else if (!this.running) {
      const port = vscode.workspace.getConfiguration("judge").get<number>("companion.port");
      this.running = this.judge.start(["listen", `--port=${String(port)}`], this.folder, (event) => {
        this.take(event);
      });
      void this.running.ended.then(() => {
        this.running = undefined;
        clearTimeout(this.retry);
        if (this.failures < HANDOVER_TRIES) this.retry = setTimeout(this.settle, HANDOVER_MS);
      });
    }
  };

  private take(event: JudgeEvent): void {
    if (event.event === "listening") {
      this.failures = 0;
    } else if (event.event !== "error") {
      this.onImport(event);
    } else if (++this.failures === HANDOVER_TRIES) {
      const words = `Competitive Companion cannot reach this window: ${asText(event.message)}`;
      void vscode.window.showWarningMessage(words, "Change the port").then((agreed) => {
        if (agreed) void vscode.commands.executeCommand("workbench.action.openSettings", "judge.companion");
      });
    }
  }
}
