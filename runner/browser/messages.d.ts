// What passes between the pages, the background script and `judge`. src/remote/extensions/ has the other side.

/** A submission that `judge submit` is waiting to have sent. */
interface Job {
  id: string;
  /** The page with the form. */
  form: string;
  /** The page that lists the user's submissions. */
  list: string;
  task: string;
  /** An option's value, or the start of its label. */
  language: string;
  source: string;
}

/** The job of one tab, which outlives that tab's pages. */
interface Errand {
  job: Job;
  isSent: boolean;
}

type JobReport =
  | { kind: "waiting"; reason: string }
  | { kind: "failed"; reason: string }
  /** The list before the submission, so that no old verdict is taken for the new one. */
  | { kind: "before"; html: string }
  /** Asks for leave to send it, which `judge` gives once. */
  | { kind: "sending" }
  /** The page that the form led to. */
  | { kind: "landed"; html: string }
  | { kind: "list"; html: string };

/** The answer to a page: further pages that `judge` needs, and the time to leave between them. */
interface Wanted {
  links: string[];
  gapMs: number;
}

/** What a page may ask of the background script, and what it gets. */
interface Calls {
  page: { request: { url: string; html: string }; reply: Wanted };
  errand: { request: { claim: boolean }; reply: Errand | null };
  report: { request: JobReport; reply: null };
}

type Call = { [Name in keyof Calls]: { name: Name; request: Calls[Name]["request"] } }[keyof Calls];
type Answer<Reply> = { reply: Reply } | { error: string };
