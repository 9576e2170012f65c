use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use cpjudge::{Status, SubmitOptions, parse_duration};

use crate::context::{Context, Jobs};
use crate::desk::UserDesk;

const CREDENTIALS: &str = "\
Credentials:
  Kattis      ~/.kattisrc
  DOMjudge    ~/.netrc, or the file in NETRC; SUBMITBASEURL and SUBMITCONTEST name the server and the contest
  LeetCode    ~/.config/cpjudge/leetcode, or LEETCODE_SESSION, LEETCODE_CSRFTOKEN and LEETCODE_CF_CLEARANCE
  Codeforces  your signed-in browser; CODEFORCES_HANDLE gets the verdict

JUDGE_<SITE>_URL, such as JUDGE_KATTIS_URL, names another server for a site and its credentials.";

/// Test the exact file to submit, and hand it in to the problem's site
///
/// Kattis, DOMjudge and LeetCode get it directly, and Codeforces and CSES through the cph-submit
/// browser extension. For any other site, and whenever that is blocked, it goes to your clipboard and
/// the submit page opens. The site's verdict sets the exit status. Nothing is ever sent twice.
#[derive(clap::Args)]
#[command(after_long_help = CREDENTIALS)]
pub(crate) struct Submit {
    /// A slug, a unique part of one, a folder or a source file [default: the current folder]
    problem: Option<PathBuf>,
    /// Submit this file, or the attempt of this name, in place of solution.rs
    #[arg(short, long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// Do not ask first
    #[arg(short, long)]
    yes: bool,
    /// Test it and show what would go where, but send nothing
    #[arg(short = 'n', long)]
    dry_run: bool,
    /// Submit even if it does not pass the local cases
    #[arg(short, long)]
    force: bool,
    /// Remove comments and spare spaces
    #[arg(long)]
    minify: bool,
    /// Use the clipboard and the browser, whatever the site allows
    #[arg(long)]
    manual: bool,
    /// How long to wait for the verdict [default: 5min]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    wait: Option<Duration>,
    #[command(flatten)]
    jobs: Jobs,
}

impl Submit {
    pub(crate) fn run(self, context: &mut Context) -> anyhow::Result<Status> {
        let mut options = SubmitOptions::default();
        options.problem = self.problem;
        options.solution = self.solution;
        options.dry_run = self.dry_run;
        options.force = self.force;
        options.bundle.minify = self.minify;
        options.manual = self.manual;
        options.wait = self.wait;
        let (engine, cancel) = (context.parallel_engine(&self.jobs), context.settings.cancel.clone());
        let mut desk = UserDesk {
            terminal: &mut context.terminal,
            agreed: self.yes,
            can_ask: io::stdin().is_terminal(),
            cancel,
        };
        Ok(engine.submit(&options, &mut desk)?)
    }
}
