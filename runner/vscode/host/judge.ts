// The program `judge`: finding it, starting it, and reading its events.

import { execFile, spawn } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import * as vscode from "vscode";

import { type EventName, type JudgeEvent, Status } from "../shared/events";
import type { Absence } from "../shared/messages";

export type Listener = (event: JudgeEvent) => void;

export interface Running {
  /** Its exit status. The listener has had every event by then, and `finished` last, whatever happened. */
  ended: Promise<number>;
  /** As Ctrl-C would. */
  stop: () => void;
}

/** What a command that did its job has told. */
export class Told {
  constructor(readonly events: JudgeEvent[]) {}

  last<Name extends EventName>(name: Name): JudgeEvent<Name> | undefined {
    return this.events.findLast((event) => event.event === name) as JudgeEvent<Name> | undefined;
  }
}

/** Why `event` says that something could not be done, if it does. */
export function troubleIn(event: JudgeEvent): string | undefined {
  if (event.event === "error" || event.event === "not-compiled") return event.message;
  return event.event === "broken" ? event.error.message : undefined;
}

function probe(path: string): Promise<"fit" | "outdated" | "missing"> {
  return new Promise((resolve) => {
    // The language server came with the last of the commands and events that are needed here.
    execFile(path, ["lsp", "--help"], { cwd: homedir() }, (error) => {
      resolve(error === null ? "fit" : typeof error.code === "number" ? "outdated" : "missing");
    });
  });
}

export class Judge implements vscode.Disposable {
  private readonly running = new Set<Running>();

  private constructor(
    readonly path: string,
    readonly log: vscode.LogOutputChannel,
  ) {}

  static async find(log: vscode.LogOutputChannel): Promise<Judge | Absence> {
    const chosen = vscode.workspace
      .getConfiguration("judge")
      .get("path", "")
      .replace(/^~(?=[/\\])/, homedir);
    // An editor that was started from a dock may lack the shell's PATH.
    const cargo = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "bin", "judge");
    let absence: Absence = { kind: "missing", path: chosen || "judge" };
    for (const path of chosen ? [chosen] : ["judge", cargo]) {
      const state = await probe(path);
      if (state === "fit") return new Judge(path, log);
      if (state === "outdated") absence = { kind: state, path };
    }
    return absence;
  }

  start(words: string[], folder: string, listener: Listener): Running {
    this.log.info(`judge ${words.join(" ")}`);
    const child = spawn(this.path, ["--events", ...words], { cwd: folder, windowsHide: true });
    let [complaint, hasFinished] = ["", false];
    child.on("error", (error) => (complaint = error.message));
    child.stderr.setEncoding("utf8").on("data", (text: string) => (complaint = (complaint + text).slice(-2000)));
    createInterface(child.stdout).on("line", (line) => {
      try {
        const event = JSON.parse(line) as JudgeEvent;
        hasFinished = event.event === "finished";
        listener(event);
      } catch (error) {
        this.log.error(String(error));
      }
    });
    const ended = new Promise<number>((resolve) => {
      child.on("close", (code) => {
        this.running.delete(running);
        const status = hasFinished && code !== null ? code : child.killed ? Status.interrupted : Status.broken;
        if (!hasFinished) {
          const message = `judge ended before it was done. ${complaint}`;
          if (!child.killed) listener({ event: "error", message, text: message });
          listener({ event: "finished", status });
        }
        resolve(status);
      });
    });
    const running = { ended, stop: () => child.kill("SIGINT") };
    this.running.add(running);
    return running;
  }

  /** Runs a command to its end. If it could not do its job, this throws its own words. */
  async ask(words: string[], folder: string): Promise<Told> {
    const events: JudgeEvent[] = [];
    const status = await this.start(words, folder, (event) => events.push(event)).ended;
    if (status !== Status.passed) throw new Error(events.map(troubleIn).findLast(Boolean) ?? "it was interrupted");
    return new Told(events);
  }

  dispose(): void {
    for (const running of this.running) running.stop();
  }
}
