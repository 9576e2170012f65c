// Small dealings with the editor.

import { existsSync, realpathSync } from "node:fs";
import { join, sep } from "node:path";
import * as vscode from "vscode";

import type { Cause } from "../shared/events";

export const LANGUAGES = ["rust", "c", "cpp", "java", "python"];

export function describe(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** VS Code makes links of `[a](command:b)` in notifications, and icons of `$(c)` in labels. */
export function asText(words: string): string {
  return words.replace(/([\]$])\(/g, "$1\u200b(");
}

export function complain(error: unknown): void {
  void vscode.window.showErrorMessage(asText(describe(error)));
}

/** For work that nobody waits for. */
export function attempt(work: PromiseLike<unknown> | undefined): void {
  work?.then(undefined, complain);
}

export function placeOf(file: string, { line, column }: Cause): vscode.Location {
  return new vscode.Location(vscode.Uri.file(file), new vscode.Position(line - 1, Math.max(0, column - 1)));
}

/** Opens a source where the code is, and not over a statement that stands beside it. */
export function openSource(file: string, selection?: vscode.Range): Thenable<unknown> {
  const editors = vscode.window.visibleTextEditors;
  const editor = editors.find((editor) => editor.document.fileName === file) ?? editors[0];
  const viewColumn = editor?.viewColumn ?? vscode.ViewColumn.One;
  return vscode.window.showTextDocument(vscode.Uri.file(file), {
    viewColumn,
    preview: false,
    ...(selection && { selection }),
  });
}

/** The window's folders that lie on this machine. */
export function openFolders(): string[] {
  const folders = vscode.workspace.workspaceFolders ?? [];
  return folders.filter(({ uri }) => uri.scheme === "file").map(({ uri }) => uri.fsPath);
}

/** A path from `judge` as the editor writes it. `judge` follows the links above a folder, and the editor does not. */
export function normalised(path: string): string {
  const file = vscode.Uri.file(path).fsPath;
  for (const folder of openFolders().filter(existsSync)) {
    const real = realpathSync(folder) + sep;
    if (file.startsWith(real)) return join(folder, file.slice(real.length));
  }
  return file;
}

/** Does `work` once, `delayMs` after the first of any number of requests. */
export class Soon implements vscode.Disposable {
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly delayMs: number,
    private readonly work: () => void,
  ) {}

  readonly request = (): void => {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.work();
    }, this.delayMs);
  };

  dispose(): void {
    clearTimeout(this.timer);
  }
}

/** Something that ends what it has started. */
export class Owner implements vscode.Disposable {
  private readonly owned: vscode.Disposable[] = [];

  protected own<Thing extends vscode.Disposable>(thing: Thing): Thing {
    this.owned.push(thing);
    return thing;
  }

  dispose(): void {
    for (const thing of this.owned.splice(0).reverse()) thing.dispose();
  }
}
