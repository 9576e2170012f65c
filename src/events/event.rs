//! Everything that a command can tell.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;

use super::cases::{CaseChange, ListedCase, StoredText};
use super::check::{CheckStep, StepReport};
use super::keys;
use super::outcome::{Outcome, SolutionOutcome};
use super::progress::Progress;
use super::scaling::Scaling;
use super::search::{CaseViolation, ChosenCase, Hardening, SearchTally, Weight};
use crate::base::{Error, Size};
use crate::build::CompileError;
use crate::judge::{CaseResult, Quote};
use crate::model::{Case, Cause, Problem, Shard, Status, Task, Verdict};
use crate::process::Execution;
use crate::runs::{Drawing, RecordedRuns, Restored, RunComparison};
use crate::shape::{Sample, Seed, ShapeFile};
use crate::statement::ProblemStatement;
use crate::workspace::editor::EditorProject;
use crate::workspace::{Extra, Saved};

#[rustfmt::skip]
#[derive(Serialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub(crate) enum Event<'a> {
    // Any command.
    Progress(Progress<'a>),
    /// Why builds are not being kept.
    Uncached { reason: &'a str },
    /// What this system cannot keep judged programs from. It is told once, and then remembered in the cache.
    Unconfined { reason: &'a str },
    SlowBuild { reason: &'a str },
    /// What is for a program to read, byte for byte: a bundle, a path, a script, a solution's own output.
    Output { #[serde(serialize_with = "keys::lossy")] data: &'a [u8] },
    /// The command, or one round of a watch, could not do its job.
    Error(&'a Error),
    /// The end of a command, and of each round of a watch.
    Finished { status: Status },

    // Judging.
    EmptyShard { #[serde(skip)] shard: Shard },
    /// These sources are not judged, since they have no cases.
    PassedOver { problems: &'a [String] },
    /// The workspace has something that looks as if it counted, and does not.
    WorkspaceNote { message: &'a str },
    /// A problem is about to be judged.
    #[serde(serialize_with = "keys::problem")]
    Problem(&'a Problem),
    Broken { problem: &'a str, error: &'a Error },
    /// How an unoptimised build failed. It is no verdict.
    Early { #[serde(flatten)] task: &'a Task, #[serde(flatten)] result: &'a CaseResult },
    /// A case has ended. They end in any order.
    Case { #[serde(flatten)] task: &'a Task, #[serde(flatten)] result: &'a CaseResult },
    /// Solutions are told in the plan's order.
    Solution { #[serde(flatten)] outcome: &'a SolutionOutcome, #[serde(skip)] cause_follows: bool },
    Cause {
        #[serde(flatten)] task: &'a Task,
        #[serde(rename = "case", serialize_with = "keys::name")] result: &'a CaseResult,
        #[serde(flatten)] cause: &'a Cause,
    },
    /// The search for a cause found none.
    NoCause {
        #[serde(flatten)] task: &'a Task,
        #[serde(rename = "case", serialize_with = "keys::name")] result: &'a CaseResult,
    },
    Summary(&'a Outcome),

    // Watching.
    /// A round starts, since these paths changed.
    Round { #[serde(serialize_with = "keys::paths")] changed: &'a BTreeSet<PathBuf> },
    /// What failed earlier, and was not part of this round.
    StillFailing { solutions: &'a [&'a Task], broken: &'a [&'a str] },
    /// The problems whose solutions are still their templates.
    NotStarted { problems: &'a [String] },
    Watching { problem: Option<&'a str>, #[serde(skip)] legend: Option<&'a str> },

    // One solution, by hand.
    NotCompiled(&'a CompileError),
    /// A problem of several passes is run by hand, which starts its solution once.
    FirstPassOnly { problem: &'a Problem },
    /// What it prints on stderr, for a user who does not read that as it is.
    Stderr { #[serde(serialize_with = "keys::lossy")] data: &'a [u8] },
    #[serde(serialize_with = "keys::execution")]
    Ran(&'a Execution),
    /// It has talked to the interactor.
    Conversed(&'a CaseResult),
    /// How an editor's own debugger is to start it.
    Debuggable {
        #[serde(serialize_with = "keys::path")] program: &'a Path,
        arguments: Vec<Cow<'a, str>>,
        variables: BTreeMap<Cow<'a, str>, Cow<'a, str>>,
        #[serde(serialize_with = "keys::path")] folder: &'a Path,
        #[serde(serialize_with = "keys::optional_path")] stdin: Option<&'a Path>,
        #[serde(rename = "stack_kib", serialize_with = "keys::kibibytes")] stack: Size,
    },

    // The workspace and its cases.
    Initialised {
        #[serde(serialize_with = "keys::path")] root: &'a Path,
        #[serde(skip)] typed: &'a Path,
        #[serde(serialize_with = "keys::paths")] added: &'a [PathBuf],
        #[serde(skip)] is_package: bool,
        #[serde(skip)] is_own: bool,
    },
    /// A file or a problem's folder for the user to write in.
    Made { #[serde(serialize_with = "keys::path")] file: &'a Path },
    Started { problem: &'a Problem, is_new: bool, #[serde(skip)] extras: &'a [Extra] },
    /// Why no `main` could be generated for a snippet.
    NoMain(&'a Error),
    EditorProject { #[serde(skip)] project: &'a EditorProject },
    StaleEditor(&'a Error),
    Statement {
        problem: &'a Problem,
        #[serde(serialize_with = "keys::path")] file: &'a Path,
        #[serde(flatten)] statement: &'a ProblemStatement,
    },
    /// A statement has been written as a web page.
    StatementPage { problem: &'a Problem, #[serde(serialize_with = "keys::path")] file: &'a Path, opened: bool },
    StatementSaved {
        problem: &'a Problem,
        #[serde(serialize_with = "keys::path")] file: &'a Path,
        /// Where the one before it is kept.
        #[serde(serialize_with = "keys::optional_path")] previous: Option<&'a Path>,
    },
    Listed { problems: &'a [ListedProblem<'a>] },
    Added {
        problem: &'a Problem,
        #[serde(flatten)] saved: &'a Saved,
        /// Whether it was pasted with an output that cannot serve as its answer.
        output_unused: bool,
    },
    Cases { problem: &'a Problem, cases: &'a [ListedCase] },
    CaseTexts { case: &'a Case, input: &'a StoredText, answer: Option<&'a StoredText> },
    CaseChanged { problem: &'a Problem, case: &'a str, #[serde(flatten)] change: &'a CaseChange },
    /// What the user typed could not be used, and lies in this file.
    DraftKept { what: &'a str, #[serde(serialize_with = "keys::path")] file: &'a Path },
    Accepted { case: &'a str, #[serde(serialize_with = "keys::path")] file: &'a Path, output: &'a Quote },
    PassesAlready { case: &'a str },
    Generated { #[serde(flatten)] saved: &'a Saved, sample: Sample },
    /// A contest's `gen` has been run on these seeds.
    Seeded { added: u32, first: u64, last: u64 },
    /// The generator made only duplicates for the rest.
    FellShort { added: u32, wanted: u32 },

    // Searching.
    Shape {
        problem: &'a Problem,
        #[serde(flatten)] file: &'a ShapeFile,
        is_new: bool,
        cases: usize,
        violations: &'a [CaseViolation],
    },
    /// The inputs come from this shape, which nobody has confirmed.
    Guessed(&'a ShapeFile),
    Stressing { problem: &'a Problem, #[serde(skip)] reference: Option<&'a Path>, seed: Seed },
    NoFailure {
        problem: &'a Problem,
        has_reference: bool,
        #[serde(flatten)] tally: SearchTally,
        /// The highest SIZE that was asked for.
        #[serde(skip)] largest: u8,
        /// The solution's lines that no input reached.
        unreached: &'a [u32],
    },
    Found { passed: u64, verdict: Verdict, sample: Sample, #[serde(flatten)] weight: Weight },
    NothingToShrink { case: &'a Case },
    ShrinkingCase { case: &'a Case, verdict: Verdict },
    /// These tests of an input's many, counted from 0, still fail.
    Cut { kept: &'a [usize], of: usize },
    Shrunk {
        #[serde(flatten)] weight: Weight,
        finished: bool,
        /// Whether it has several tests, each of which passes by itself.
        leaks: bool,
    },
    /// A case's values were lowered within bounds that are only guessed.
    ValuesGuessed,
    /// A case's answer was split among tests that are only guessed.
    AnswerGuessed,
    Saved { problem: &'a Problem, #[serde(flatten)] saved: &'a Saved },
    /// A counterexample that could not be saved, with the start of its input.
    Unsaved { #[serde(flatten)] result: &'a CaseResult, excerpt: &'a str },
    /// A failure on an input that a guess made, and that nobody asked to have saved.
    Withheld { #[serde(flatten)] result: &'a CaseResult, seed: Option<Seed> },
    Scaling { problem: &'a Problem, seed: Seed },
    Scaled {
        problem: &'a Problem,
        #[serde(flatten)] scaling: &'a Scaling,
        /// Whether it failed on an input that no unknown bound could forbid.
        is_proven: bool,
    },
    Hardening { problem: &'a Problem, seed: Seed },
    /// The solution fails one of the problem's cases, so that case would catch every mutant.
    FailsCase { problem: &'a Problem, #[serde(flatten)] result: &'a CaseResult },
    /// Of the `possible` mutants, some were `tried`, fewer were `built`, and fewer still `survived` the cases.
    Mutants { possible: usize, tried: usize, built: usize, survived: usize, cases: usize },
    Chosen(&'a ChosenCase),
    /// The solution fails on a generated input.
    FailsInput { problem: &'a Problem, #[serde(flatten)] result: &'a CaseResult },
    Hardened(&'a Hardening<'a>),

    // Checking.
    Step {
        problem: &'a Problem,
        #[serde(flatten)] report: &'a StepReport,
        /// Whether an earlier check of the same bytes found this.
        is_recalled: bool,
    },
    /// How the solution fails on the input of the step that was told last.
    FailedOn { problem: &'a Problem, #[serde(flatten)] result: &'a CaseResult },
    /// A line that the step which was told last is about.
    #[serde(rename = "cause")]
    Suspect { problem: &'a Problem, step: CheckStep, #[serde(flatten)] cause: &'a Cause },

    // Recorded runs.
    Runs {
        #[serde(serialize_with = "keys::runs")] runs: &'a RecordedRuns,
        /// How many to show beside the best.
        #[serde(skip)] latest: Option<usize>,
    },
    #[serde(serialize_with = "keys::comparison")]
    Compared(&'a RunComparison),
    #[serde(serialize_with = "keys::restored")]
    Restored(&'a Restored),
    #[serde(serialize_with = "keys::drawing")]
    Drawn(&'a Drawing),

    // Importing and exporting.
    Listening { port: u16 },
    Refused { reason: &'a str },
    Imported(ImportedProblem<'a>),
    /// A problem that was there has got its statement.
    StatementAdded { #[serde(serialize_with = "keys::path")] file: &'a Path, notes: &'a [String] },
    /// What the user should know or do about a site, though nothing has failed.
    SiteNote { message: &'a str },
    /// There is no `file` where the credential stays in another tool's.
    SignedIn { site: &'a str, user: Option<&'a str>, #[serde(serialize_with = "keys::optional_path")] file: Option<&'a Path> },
    SignedOut { site: &'a str, #[serde(serialize_with = "keys::optional_path")] file: Option<&'a Path> },
    /// Where it has been written, unless it has been turned off.
    BrowserExtension { #[serde(serialize_with = "keys::optional_path")] folder: Option<&'a Path> },
    NotImported { title: &'a str, error: &'a Error },
    Exported {
        #[serde(serialize_with = "keys::path")] folder: &'a Path,
        cases: usize,
        #[serde(serialize_with = "keys::paths")] submissions: &'a [PathBuf],
        notes: &'a [String],
    },

    // Submitting.
    SiteWarning { problem: &'a Problem, warning: SiteWarning },
    /// The failures that were shown are in a bundle that was made from `own`.
    FailedAsBundle {
        #[serde(serialize_with = "keys::path")] bundle: &'a Path,
        #[serde(serialize_with = "keys::path")] own: &'a Path,
    },
    NotPassed { can_force: bool },
    /// Why only the way through the clipboard is left.
    NoRoute(&'a Error),
    Ready {
        problem: &'a Problem,
        #[serde(serialize_with = "keys::path")] file: &'a Path,
        #[serde(skip)] text: &'a str,
        /// Where it goes, unless that is the clipboard.
        destination: Option<String>,
        page: Option<String>,
    },
    DryRun,
    Declined,
    /// It is left to the user to paste.
    HandedToUser {
        #[serde(serialize_with = "keys::path")] file: &'a Path,
        /// How it went to the clipboard, if it did.
        copied: Option<&'a str>,
        page: Option<String>,
        opened: bool,
    },
    MaybeSent(&'a Error),
    NotSent(&'a Error),
    Sent {
        /// None when only a browser extension has it.
        id: Option<&'a str>,
        page: Option<String>,
        /// Why there is no verdict to follow.
        unfollowed: Option<&'a str>,
    },
    /// The site shows a submission that only the extension was known to have.
    Arrived,
    /// It is no longer followed, and has no verdict.
    LostTrack { is_listed: bool },
    SiteVerdict { problem: &'a Problem, ok: bool, verdict: &'a str, message: &'a str, details: &'a str },
    SiteCase { problem: &'a Problem, #[serde(flatten)] saved: &'a Saved },
    SiteCaseNotSaved(&'a Error),
}

/// Why a site may refuse a file that passes here.
#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum SiteWarning {
    /// Why it could not be compiled here to find out.
    NotChecked(Error),
    /// What it uses from a newer Rust than the site has, one line each.
    TooNew(Vec<String>),
    /// Without clippy, that cannot be told.
    Unchecked,
}

/// One row of `judge list`.
#[derive(Serialize)]
pub(crate) struct ListedProblem<'a> {
    pub(crate) problem: &'a str,
    pub(crate) title: Option<&'a str>,
    /// Its solution.
    #[serde(serialize_with = "keys::optional_path")]
    pub(crate) file: Option<&'a Path>,
    pub(crate) cases: usize,
    pub(crate) unanswered: usize,
    /// They are not among the `cases`.
    pub(crate) skipped: usize,
    pub(crate) attempts: usize,
    #[serde(rename = "time_limit_ms", serialize_with = "keys::milliseconds")]
    pub(crate) time_limit: Duration,
    #[serde(rename = "memory_limit_kib", serialize_with = "keys::kibibytes")]
    pub(crate) memory_limit: Size,
    /// What came of its latest submission.
    pub(crate) submitted: Option<String>,
    #[serde(skip)]
    pub(crate) submitted_ago: Duration,
}

/// What an import did to one problem.
#[derive(Serialize)]
pub(crate) struct ImportedProblem<'a> {
    /// There is none where its settings cannot be read.
    pub(crate) problem: Option<&'a Problem>,
    #[serde(serialize_with = "keys::path")]
    pub(crate) folder: &'a Path,
    /// The solution, if it has just been made.
    #[serde(serialize_with = "keys::optional_path")]
    pub(crate) file: Option<&'a Path>,
    pub(crate) added: &'a [String],
    pub(crate) answered: &'a [String],
    pub(crate) known: usize,
    pub(crate) disputed: &'a [String],
    pub(crate) notes: &'a [String],
}
