// Debugging a case with no launch.json. `judge debug --hold` builds the program and lays out its input.

import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";

import { type Debuggee, Status } from "../shared/events";
import type { Case } from "./case";
import { Owner } from "./editor";
import { troubleIn } from "./judge";
import type { Solution } from "./solution";

const CODELLDB = "vadimcn.vscode-lldb";
/** Earlier ones do not speak the Debug Adapter Protocol, or start the program before they have its breakpoints. */
const OLDEST_GDB = 16;

/** A launch configuration, without what all debuggers are told alike. */
type Launch = (debuggee: Debuggee, stops: string[]) => Record<string, unknown> & { type: string };

/** The configurations of type `judge` name the adapter to start. */
interface OwnConfiguration extends vscode.DebugConfiguration {
  adapter?: string[];
  stackKib?: number;
  /** The file on its stdin, which tells this session from all others. */
  held?: string | null;
}

async function outputOf(program: string, ...words: string[]): Promise<string | undefined> {
  return promisify(execFile)(program, words).then(
    ({ stdout }) => stdout.trim(),
    () => undefined,
  );
}

/** Every panic passes through `rust_panic`, which gdb knows by its whole path. */
function lldbStops(stops: string[]): string[] {
  return ["rust_panic", ...stops].map((name) => `breakpoint set --name ${name}`);
}

const withCodeLldb: Launch = ({ stdin, variables }, stops) => ({
  type: "lldb",
  env: variables,
  stdio: [stdin, null, null],
  sourceLanguages: ["rust"],
  preRunCommands: lldbStops(stops),
});

async function findGdb(): Promise<Launch | undefined> {
  // Rust's wrapper shows a `Vec` or a `String` by its contents.
  for (const gdb of ["rust-gdb", "gdb"]) {
    const version = /^GNU gdb (?:\(.*\) )?(\d+)/.exec((await outputOf(gdb, "--version")) ?? "")?.[1];
    if (Number(version ?? 0) < OLDEST_GDB) continue;
    return ({ program, stdin, variables }, stops) => {
      // gdb's launch request has no stdin, but its wrapper goes through the shell.
      const commands = [
        'set exec-wrapper env < "$JUDGE_STDIN"',
        ...["std::panicking::rust_panic", ...stops].map((name) => `break ${name}`),
      ];
      const adapter = [gdb, "-q", "--interpreter=dap", program, ...commands.flatMap((command) => ["-ex", command])];
      return { type: "judge", adapter, program: undefined, env: { ...process.env, ...variables, JUDGE_STDIN: stdin } };
    };
  }
  return undefined;
}

async function findLldb(): Promise<Launch | undefined> {
  const within = (folder: string): string[] => {
    try {
      return readdirSync(folder)
        .filter((name) => /^lldb-dap(-\d+|\.exe)?$/.test(name))
        .map((name) => join(folder, name));
    } catch {
      return [];
    }
  };
  const lldb =
    (process.env.PATH ?? "").split(delimiter).flatMap(within)[0] ?? (await outputOf("xcrun", "--find", "lldb-dap"));
  if (lldb === undefined) return undefined;
  return ({ stdin, variables }, stops) => ({
    type: "judge",
    adapter: [lldb],
    env: Object.entries(variables).map(([name, value]) => `${name}=${value}`),
    preRunCommands: [`settings set target.input-path ${JSON.stringify(stdin ?? "")}`, ...lldbStops(stops)],
  });
}

async function findDebugger(): Promise<Launch | undefined> {
  if (vscode.extensions.getExtension(CODELLDB)) return withCodeLldb;
  return (process.platform === "linux" ? await findGdb() : undefined) ?? (await findLldb());
}

interface Sourced {
  source?: { path?: string };
  presentationHint?: string;
}

interface AdapterMessage {
  body?: { stackFrames?: Sourced[]; reason?: string; breakpoint?: Sourced };
}

/** Takes the source from what VS Code should pass over. */
function hideWhatIsNotTheUsers({ body }: AdapterMessage): void {
  // A panic then shows the user's line, and not one in the standard library.
  for (const frame of body?.stackFrames ?? []) {
    if (!/(^|[/\\])library[/\\](std|core|alloc)[/\\]/.test(frame.source?.path ?? "")) continue;
    delete frame.source;
    frame.presentationHint = "subtle";
  }
  // The stops at a panic and at `main` would stay among the user's own breakpoints.
  if (body?.reason === "new") delete body.breakpoint?.source;
}

export class Debugging extends Owner {
  constructor() {
    super();
    this.own(
      vscode.debug.registerDebugAdapterTrackerFactory("*", {
        createDebugAdapterTracker: ({ configuration }) =>
          configuration.held ? { onDidSendMessage: hideWhatIsNotTheUsers } : undefined,
      }),
    );
    this.own(
      vscode.debug.registerDebugAdapterDescriptorFactory("judge", {
        createDebugAdapterDescriptor({ configuration }) {
          const { adapter: [program, ...words] = [], stackKib } = configuration as OwnConfiguration;
          if (program === undefined) throw new Error("Debug a case from the judge panel or the Testing view.");
          if (process.platform === "win32") return new vscode.DebugAdapterExecutable(program, words);
          // The program inherits the stack that a judge would give it, where the system allows that much.
          const script = 'ulimit -s "$0" 2>/dev/null; exec "$@"';
          return new vscode.DebugAdapterExecutable("/bin/sh", ["-c", script, String(stackKib), program, ...words]);
        },
      }),
    );
  }

  /** Lasts as long as the session. */
  async debug(solution: Solution, one: Case): Promise<void> {
    const launch = await findDebugger();
    if (!launch) {
      const words = `Debugging needs the CodeLLDB extension, gdb ${OLDEST_GDB} or later, or lldb-dap.`;
      if (await vscode.window.showWarningMessage(words, "Show CodeLLDB")) {
        await vscode.commands.executeCommand("extension.open", CODELLDB);
      }
      return;
    }
    let trouble = "the build for debugging was stopped";
    let announce: (debuggee?: Debuggee) => void;
    const built = new Promise<Debuggee | undefined>((resolve) => (announce = resolve));
    const holder = solution.start("debug", [`--case=${one.name ?? ""}`, "--hold"], (event) => {
      trouble = troubleIn(event) ?? trouble;
      if (event.event === "debuggable") announce(event);
      if (event.event === "finished") announce();
    });
    try {
      const debuggee = await vscode.window.withProgress(
        { location: vscode.ProgressLocation.Window, title: "Building for debugging" },
        () => built,
      );
      if (debuggee) await this.session(solution, one, debuggee, launch);
      else if ((await holder.ended) !== Status.interrupted) throw new Error(trouble);
    } finally {
      holder.stop();
    }
  }

  private async session(solution: Solution, one: Case, debuggee: Debuggee, launch: Launch): Promise<void> {
    const hasBreakpoint = vscode.debug.breakpoints.some(
      (stop) => stop.enabled && stop instanceof vscode.SourceBreakpoint && stop.location.uri.fsPath === solution.file,
    );
    // With nothing else to stop at, it would be over before anything could be seen.
    const stopsByItself =
      hasBreakpoint || one.result?.verdict === "RE" || (one.result?.verdict === "WA" && one.cause !== null);
    const configuration: OwnConfiguration = {
      name: `Case ${one.name ?? ""}`,
      request: "launch",
      program: debuggee.program,
      args: debuggee.arguments,
      cwd: debuggee.folder,
      stackKib: debuggee.stack_kib,
      held: debuggee.stdin,
      ...launch(debuggee, stopsByItself ? [] : ["solution::main"]),
    };
    let watching: vscode.Disposable | undefined;
    const ended = new Promise<void>((resolve) => {
      watching = vscode.debug.onDidTerminateDebugSession((session) => {
        if (session.configuration.held === configuration.held) resolve();
      });
    });
    try {
      if (await vscode.debug.startDebugging(undefined, configuration)) await ended;
    } finally {
      watching?.dispose();
    }
  }
}
