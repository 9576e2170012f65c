// Changing cases. What is typed stays a draft, in the editor's own storage, until `judge` has taken it.

import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as vscode from "vscode";

import type { Draft, Field } from "../shared/messages";
import { Case } from "./case";
import { describe } from "./editor";
import type { Told } from "./judge";
import type { Solution } from "./solution";

const FLAGS: Record<Field, string> = { input: "--input", expected: "--output" };

function entries(draft: Draft): [Field, string][] {
  return Object.entries(draft) as [Field, string][];
}

export function addCase(solution: Solution, draft?: Draft): Case {
  const one = solution.cases.find((one) => !draft && one.name === null && !one.hasDraft) ?? new Case(null, draft);
  if (!solution.cases.includes(one)) solution.cases.push(one);
  one.isOpen = true;
  solution.keepDrafts();
  return one;
}

export function type(solution: Solution, one: Case, field: Field, text: string): void {
  one.draft = { ...one.draft, [field]: text };
  one.refusal = null;
  solution.keepDrafts();
}

async function handOver(solution: Solution, name: string | null, draft: Draft): Promise<Told> {
  const folder = await mkdtemp(join(tmpdir(), "judge-draft-"));
  try {
    const flags = [];
    for (const [field, text] of entries(draft)) {
      if (field === "expected" && text === "") {
        if (name !== null) flags.push("--no-answer");
        continue;
      }
      await writeFile(join(folder, field), text === "" || text.endsWith("\n") ? text : `${text}\n`);
      flags.push(`${FLAGS[field]}=${join(folder, field)}`);
    }
    return await (name === null ? solution.ask("add", ...flags) : solution.ask("cases", `--edit=${name}`, ...flags));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** A draft that is refused stays, with the reason. */
export function save(solution: Solution, one: Case): Promise<void> {
  return solution.inTurn(async () => {
    const { name, draft } = one;
    if (!one.hasDraft || (name === null && !draft.input && !draft.expected)) return;
    try {
      const given = name === null ? { input: "", ...draft } : draft;
      const added = (await handOver(solution, name, given)).last("added");
      if (added && solution.named(added.case)) throw new Error(`the case ${added.case} has this input already`);
      Object.assign(one, { name: added?.case ?? name, changedAt: Date.now(), refusal: null });
      // Its boxes stay, with the caret in them, while its texts are read.
      one.texts ??= { input: null, expected: null };
      await solution.list();
      await solution.readTexts(one);
      // The typing may have gone on meanwhile.
      one.draft = Object.fromEntries(entries(one.draft).filter(([field, text]) => text !== draft[field]));
    } catch (error) {
      Object.assign(one, { refusal: describe(error), isOpen: true });
    }
    solution.keepDrafts();
  });
}

/** Brings the files up to what the user sees, before a command reads them. */
export async function saveAll(solution: Solution): Promise<void> {
  await Promise.all(solution.cases.filter((one) => one.hasDraft).map((one) => save(solution, one)));
  const { document } = solution;
  if (document?.isDirty && !(await document.save())) throw new Error(`${solution.file} could not be saved`);
}

export async function discard(solution: Solution, one: Case): Promise<void> {
  const { draft } = one;
  Object.assign(one, { draft: {}, refusal: null });
  if (one.name === null) solution.cases = solution.cases.filter((other) => other !== one);
  solution.keepDrafts();
  if (!draft.input && !draft.expected) return;
  if (!(await vscode.window.showInformationMessage("What you typed was discarded.", "Undo"))) return;
  if (solution.cases.includes(one)) for (const [field, text] of entries(draft)) type(solution, one, field, text);
  else addCase(solution, draft);
}

export function change(solution: Solution, how: "remove" | "restore" | "skip" | "unskip", name: string): Promise<void> {
  return solution.inTurn(async () => {
    await solution.ask("cases", `--${how}=${name}`);
    await solution.list();
  });
}

/** It is saved first, so that restoring it brings back what was typed too. */
export async function remove(solution: Solution, one: Case): Promise<void> {
  await save(solution, one);
  const { name } = one;
  await Promise.all([discard(solution, one), name !== null && change(solution, "remove", name)]);
}

/** Takes the solution's output as a right answer. */
export async function accept(solution: Solution, one: Case): Promise<void> {
  await solution.inTurn(async () => {
    await solution.ask("accept", `--case=${one.name ?? ""}`);
    one.changedAt = Date.now();
    await solution.list();
  });
  await solution.judge([one]);
}
