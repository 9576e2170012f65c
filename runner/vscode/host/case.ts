// One case of a solution: what `judge` has said of it, and what has been typed into it.

import type { CaseResult, Cause, ListedCase } from "../shared/events";
import type { CaseDetail, Draft } from "../shared/messages";

let lastKey = 0;

export class Case {
  /** It outlasts the case's getting a name. */
  readonly key = ++lastKey;
  /** A new case has none until it is saved. */
  name: string | null;
  listed: ListedCase | null = null;
  texts: CaseDetail["texts"] = null;
  /** When its files were last written to, and when they had been when `texts` were read. */
  changedAt = 0;
  textsAt = -1;

  draft: Draft;
  refusal: string | null = null;
  /** Whether the user has opened or closed it. */
  isOpen: boolean | undefined;

  result: CaseResult | null = null;
  cause: Cause | null = null;
  /** When the run that gave `result` began. */
  judgedAt = 0;

  constructor(name: string | null, draft: Draft = {}) {
    this.name = name;
    this.draft = draft;
  }

  get hasDraft(): boolean {
    return Object.keys(this.draft).length > 0;
  }

  get isSkipped(): boolean {
    return this.listed?.skipped === true;
  }
}
