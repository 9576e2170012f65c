use std::path::PathBuf;

use clap::Parser;
use cpjudge::{CompareMode, Report, Shard, Status, TestOptions};

use crate::cli::Cli;
use crate::context::{Context, DebugFlags, Jobs};
use crate::keys;

/// Compile solutions and judge them on their cases
///
/// With no PROBLEM: at the workspace root, every solution and attempt; in a problem folder, that problem.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge test                      everything here
  judge test magic --case big-2   one case, of the problem whose slug has \"magic\" in it
  judge test a.rs                 a lone file with test/ beside it")]
pub(crate) struct Test {
    /// A slug, a unique part of one, a folder, or a source file with cases beside it
    #[arg(value_name = "PROBLEM")]
    problems: Vec<PathBuf>,
    /// Also judge the attempts in solutions/SLUG/
    #[arg(short, long)]
    attempts: bool,
    /// Only this case, or group of cases; may be repeated
    #[arg(short, long = "case", value_name = "NAME")]
    cases: Vec<String>,
    /// Judge this file, or the attempt of this name, in place of solution.rs
    #[arg(short, long, value_name = "FILE")]
    solution: Option<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
    /// Stop at the first unexpected result
    #[arg(short = 'x', long)]
    fail_fast: bool,
    /// Stay running, and test again what each save affects; on a terminal, keys add a case, stress or submit
    #[arg(short, long, conflicts_with = "json")]
    watch: bool,
    /// Judge on a build with overflow checks and debug assertions, under looser limits
    #[arg(long)]
    checked: bool,
    #[command(flatten)]
    debug: DebugFlags,
    /// Compare as this value of `compare` in problem.toml would, such as lines or unordered-lines
    #[arg(long, value_name = "MODE")]
    compare: Option<CompareMode>,
    /// Let letters match in either case
    #[arg(long)]
    ignore_case: bool,
    /// Let numbers differ by this much, absolutely or relatively, such as 1e-6
    #[arg(long, value_name = "BOUND", value_parser = tolerance, allow_negative_numbers = true)]
    tolerance: Option<f64>,
    /// Have validator.rs check each case, as a run of the whole suite does
    #[arg(long)]
    validate: bool,
    /// Do not look for the cause of a WA, RE or TLE, which takes one more compile
    #[arg(long)]
    no_diagnosis: bool,
    /// Record these words with the run, on a problem that has an objective
    #[arg(short = 'm', long, value_name = "TEXT", conflicts_with_all = ["no_record", "checked", "debug"])]
    note: Option<String>,
    /// Compare such a run with earlier ones, and do not record it
    #[arg(long)]
    no_record: bool,
    /// Show every case, and every failure in full
    #[arg(short, long)]
    verbose: bool,
    /// Print one JSON document on stdout, and nothing else
    #[arg(long)]
    json: bool,
    /// Also write the run to FILE as JUnit XML
    #[arg(long, value_name = "FILE", conflicts_with = "watch")]
    junit: Option<PathBuf>,
    /// Also write the run to FILE as one self-contained web page
    #[arg(long, value_name = "FILE", conflicts_with = "watch")]
    html: Option<PathBuf>,
    /// Judge only part K of N, for a CI matrix; K counts from 1
    #[arg(long, value_name = "K/N", conflicts_with = "watch")]
    shard: Option<Shard>,
}

fn tolerance(typed: &str) -> Result<f64, &'static str> {
    let bound = typed.parse().ok().filter(|bound| (0.0..f64::INFINITY).contains(bound));
    bound.ok_or("write a number from 0 up, like 1e-6")
}

impl Test {
    pub(crate) fn run(self, context: &mut Context) -> anyhow::Result<Status> {
        let mut options = TestOptions::default();
        options.problems = self.problems;
        options.attempts = self.attempts;
        options.cases = self.cases;
        options.solution = self.solution;
        options.fail_fast = self.fail_fast;
        options.verbose = self.verbose;
        options.checked = self.checked;
        options.debug = self.debug.choice();
        options.compare = self.compare;
        options.ignore_case = self.ignore_case;
        options.tolerance = self.tolerance;
        options.validate = self.validate;
        options.no_diagnosis = self.no_diagnosis;
        options.note = self.note;
        options.no_record = self.no_record;
        options.junit = self.junit;
        options.html = self.html;
        options.shard = self.shard;
        if self.watch && keys::are_available() {
            let run =
                |words, context: &mut Context| Cli::try_parse_from(words)?.command.run(context).map(drop);
            keys::watch(&context.parallel_engine(&self.jobs), &options, context, run)?;
            return Ok(Status::Passed);
        } else if self.watch {
            let Err(ended) = context.parallel_engine(&self.jobs).watch(&options, &mut context.terminal);
            return Err(ended.into());
        }
        if self.json {
            context.terminal.reserve_stdout();
        }
        let report = context.parallel_engine(&self.jobs).test(&options, &mut context.terminal);
        let report = report.map_err(|error| error.relative_to(&context.settings.current));
        if self.json {
            context
                .terminal
                .document(report.as_ref().map_or_else(Report::json_for_error, Report::to_json).as_bytes());
        }
        Ok(report?.status())
    }
}
