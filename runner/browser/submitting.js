// Puts the submission that `judge submit` offers into the site's form, and carries the site's pages back.
"use strict";

/** `judge submit` opens the form with this. It only makes the extension ask, so a link that has it can do nothing. */
const MARK = "#judge";
const POLL_MS = 2000;
/** The names of the form's fields. */
const FIELDS =
  location.hostname === "atcoder.jp"
    ? { task: "data.TaskScreenName", language: "data.LanguageId", source: "sourceCode" }
    : { task: "submittedProblemIndex", language: "programTypeId", source: "source" };
const BOT_CHECK = "[data-sitekey], .cf-turnstile, [name=cf-turnstile-response]";
const ITS_ANSWER = "[name=cf-turnstile-response], [name=turnstileToken], [name$=captcha-response]";

/**
 * Tells `judge` and the user why nothing happens, until `isOver`. It fails if `judge` gives up first.
 * @param {string} reason
 * @param {() => boolean} isOver
 */
async function waitUntil(reason, isOver) {
  for (let round = 0; !isOver(); round++) {
    if (round % 10 === 0) {
      show(reason);
      await ask("report", { kind: "waiting", reason });
    }
    await sleep(100);
  }
}

/** The check need not lie inside the form. */
function hasPassedCheck() {
  const answers = /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll(ITS_ANSWER));
  return !document.querySelector(BOT_CHECK) || [...answers].some((answer) => answer.value !== "");
}

/**
 * The option with the job's value, or else the newest whose label starts so, version numbers aside.
 * @param {HTMLFormElement} form
 * @param {Job} job
 */
function languageOf(form, job) {
  const list = document.getElementById(`select-lang-${job.task}`) ?? form.querySelector(`[name="${FIELDS.language}"]`);
  const options = [...(list?.querySelectorAll("option") ?? [])];
  const bare = (/** @type {string} */ label) => label.toLowerCase().replace(/[\d\s]/g, "");
  const start = bare(job.language);
  const named = options.filter((option) => start !== "" && bare(option.text).startsWith(start));
  const newest = named.sort((left, right) => (left.text < right.text ? 1 : -1))[0];
  return (options.find((option) => option.value === job.language) ?? newest)?.value;
}

/**
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} values By the name of the field.
 */
function fill(form, values) {
  for (const [name, value] of Object.entries(values)) {
    /** @type {NodeListOf<HTMLInputElement>} */
    const fields = form.querySelectorAll(`[name="${name}"]`);
    for (const field of fields) {
      field.value = value;
    }
  }
  // The site's own editor writes its text over the field as the form leaves. This comes after that.
  form.addEventListener("formdata", ({ formData }) => {
    for (const [name, value] of Object.entries(values)) {
      formData.set(name, value);
    }
  });
}

/** @param {Job} job */
async function send(job) {
  const { origin, pathname } = new URL(job.form);
  const isAtForm = () => location.origin === origin && location.pathname === pathname;
  const tasks = () => (isAtForm() ? document.querySelector(`select[name="${FIELDS.task}"]`) : null);
  await waitUntil("waiting for the site's form; sign in or pass its check if it asks", () => tasks() !== null);
  const form = tasks()?.closest("form");
  const before = await download(job.list).catch(() => null);
  if (before !== null) {
    await ask("report", { kind: "before", html: before });
  }
  // A script adds the bot check.
  await waitUntil("waiting for the page to load", () => document.readyState === "complete");
  const language = form && languageOf(form, job);
  /** @type {HTMLButtonElement | null | undefined} */
  const button = form?.querySelector("[type=submit]");
  if (!form || !button) {
    throw new Error("the site's form has no button to submit it");
  } else if (![...(tasks()?.querySelectorAll("option") ?? [])].some((option) => option.value === job.task)) {
    throw new Error(`the site's form does not offer the problem ${job.task}`);
  } else if (!language) {
    throw new Error(`the site's form does not offer the language ${job.language}`);
  }
  document.querySelector(BOT_CHECK)?.scrollIntoView({ block: "center" });
  await waitUntil("waiting for the site's bot check", hasPassedCheck);
  await ask("report", { kind: "sending" });
  show("submitting");
  fill(form, { [FIELDS.task]: job.task, [FIELDS.language]: language, [FIELDS.source]: job.source });
  button.disabled = false;
  button.click();
}

/**
 * Ends by failing, when `judge` has heard enough.
 * @param {Job} job
 */
async function follow(job) {
  for (;;) {
    await sleep(POLL_MS);
    const html = await download(job.list).catch(() => "");
    await ask("report", { kind: "list", html });
  }
}

async function resume() {
  const claim = location.hash === MARK;
  const errand = await ask("errand", { claim });
  if (!errand) {
    return;
  } else if (errand.isSent) {
    await ask("report", { kind: "landed", html: document.documentElement.outerHTML });
  } else {
    try {
      await send(errand.job);
    } catch (error) {
      show(`not submitted: ${describe(error)}`);
      await ask("report", { kind: "failed", reason: describe(error) });
      return;
    }
  }
  await follow(errand.job);
}

resume().catch(() => {
  // `judge` has ended, and has told the user how.
});
