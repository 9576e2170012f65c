// The solutions that a window knows of, and which of them is in front.

import { existsSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";

import type { JudgeEvent, ListedProblem } from "../shared/events";
import { attempt, describe, LANGUAGES, openFolders, Owner, Soon } from "./editor";
import type { Judge } from "./judge";
import { Solution, type Surroundings } from "./solution";

/** Folders that tools write to all the time, and that hold no cases. */
const BUSY = /(^|\/)(target|node_modules|\.git|\.judge|\.runs)(\/|$)/;

export class Solutions extends Owner {
  private readonly byFile = new Map<string, Solution>();
  private readonly reading = new Map<string, Promise<Solution>>();
  private readonly around: Surroundings;
  private readonly edited = this.own(new vscode.EventEmitter<Solution>());
  private readonly surveyed = this.own(new vscode.EventEmitter<ListedProblem[]>());
  private readonly switched = this.own(new vscode.EventEmitter<void>());
  readonly onChanged: vscode.Event<Solution>;
  readonly onJudged: vscode.Event<{ solution: Solution; event: JudgeEvent }>;
  readonly onEdited = this.edited.event;
  readonly onSurveyed = this.surveyed.event;
  readonly onSwitched = this.switched.event;

  /** It stays in front while the user looks at other files, such as its cases or its checker. */
  active: Solution | undefined;
  /** Why the solution that was last looked at cannot be shown. */
  why: string | null = null;
  /** The window's folders that are for contests, once that is known. */
  homes: string[] | undefined;

  constructor(
    private readonly judge: Judge,
    memory: vscode.Memento,
    private readonly canJudge: (file: string) => Promise<boolean>,
  ) {
    super();
    this.around = {
      judge,
      memory,
      changed: this.own(new vscode.EventEmitter()),
      judged: this.own(new vscode.EventEmitter()),
    };
    [this.onChanged, this.onJudged] = [this.around.changed.event, this.around.judged.event];
    this.own(
      vscode.window.onDidChangeActiveTextEditor(() => {
        this.followEditor();
      }),
    );
    this.own(
      vscode.workspace.onDidChangeWorkspaceFolders(() => {
        attempt(this.survey());
      }),
    );
    this.own(
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length > 0 && document.uri.scheme === "file") this.noteEdit(document);
      }),
    );
    this.watchFiles();
    this.followEditor();
    attempt(this.survey());
  }

  get known(): Iterable<Solution> {
    return this.byFile.values();
  }

  find(file: string): Solution | undefined {
    return this.byFile.get(file);
  }

  /** Throws the reason if `file` is no solution. */
  async of(file: string): Promise<Solution> {
    const known = this.byFile.get(file);
    if (known) return known;
    const reading = this.reading.get(file) ?? Solution.read(file, this.around).finally(() => this.reading.delete(file));
    this.reading.set(file, reading);
    const solution = await reading;
    this.byFile.set(file, solution);
    return solution;
  }

  /** The one that a command is for. A file in a language of the user's own is tried only now. */
  async inFront(): Promise<Solution> {
    const document = this.fileInFront();
    if (document) await this.switchTo(document.fileName);
    if (this.active) return this.active;
    throw new Error(this.why ?? "Open a solution first.");
  }

  /** Until there is a solution to stay with, a source that is merely in sight will do. */
  private fileInFront(): vscode.TextDocument | undefined {
    const { activeTextEditor, visibleTextEditors } = vscode.window;
    const editors = [activeTextEditor, ...(this.active ? [] : visibleTextEditors)];
    return editors.find((editor) => editor?.document.uri.scheme === "file")?.document;
  }

  private followEditor(): void {
    const document = this.fileInFront();
    if (!document || !LANGUAGES.includes(document.languageId)) return;
    attempt(this.byFile.get(document.fileName)?.refresh());
    attempt(this.switchTo(document.fileName));
  }

  private async switchTo(file: string): Promise<void> {
    if (!this.byFile.has(file) && !(await this.canJudge(file))) return;
    const found = await this.of(file).catch(describe);
    if ((this.fileInFront()?.fileName ?? file) !== file && this.active) return;
    // A command must not go to one problem while another, which cannot be read, is on the screen.
    [this.active, this.why] = typeof found === "string" ? [undefined, found] : [found, null];
    this.switched.fire();
  }

  /** A library, a checker or a file of settings may change any verdict. */
  private noteEdit({ fileName, languageId }: vscode.TextDocument): void {
    const own = this.byFile.get(fileName);
    const isShared = LANGUAGES.includes(languageId) || fileName.endsWith(".toml");
    for (const solution of own ? [own] : isShared ? this.known : []) {
      solution.editedAt = Date.now();
      this.edited.fire(solution);
      solution.tell();
    }
  }

  /** Cases and problems also come and go by other hands. */
  private watchFiles(): void {
    const refresh = this.own(
      new Soon(150, () => {
        if (this.active) attempt(this.active.refresh());
        else this.followEditor();
      }),
    );
    const survey = this.own(
      new Soon(1000, () => {
        attempt(this.survey());
      }),
    );
    const watcher = this.own(vscode.workspace.createFileSystemWatcher("**/*"));
    const note = (isNewOrGone: boolean) => (uri: vscode.Uri) => {
      if (BUSY.test(vscode.workspace.asRelativePath(uri, false)) || (this.byFile.has(uri.fsPath) && !isNewOrGone))
        return;
      refresh.request();
      const mayMatter = this.homes?.length || this.active?.cases.length || uri.path.endsWith("/judge.toml");
      if (isNewOrGone && mayMatter) survey.request();
    };
    watcher.onDidChange(note(false));
    watcher.onDidCreate(note(true));
    watcher.onDidDelete(note(true));
  }

  async survey(): Promise<ListedProblem[]> {
    const list = async (folder: string): Promise<{ folder: string; problems: ListedProblem[] }> => {
      let problems: ListedProblem[] = [];
      // A folder with no problems is an error, and a broken problem does not hide the others.
      await this.judge.start(["list"], folder, (event) => {
        if (event.event === "listed") problems = event.problems;
      }).ended;
      return { folder, problems };
    };
    const found = await Promise.all(openFolders().map(list));
    const homes = found.filter(
      ({ folder, problems }) => existsSync(join(folder, "judge.toml")) || problems.some(({ cases }) => cases > 0),
    );
    this.homes = homes.map(({ folder }) => folder);
    const all = found.flatMap(({ problems }) => problems);
    this.surveyed.fire(all);
    return all;
  }
}
