use std::path::PathBuf;

use super::Check;
use super::context::Context;
use super::flags::JobsFlag;
use crate::base::Result;
use crate::events::{Event, Outcome};
use crate::model::Status;
use crate::report::{json, with_files};
use crate::suite::watch::Watch;
use crate::suite::{Plan, ShortCuts, TestOptions, carry_out};

/// Compile solutions and judge them on their cases
///
/// With no PROBLEM: at the workspace root, every solution and attempt; in a problem folder, that problem.
#[derive(clap::Args, Default)]
#[command(after_help = "\
Examples:
  judge test                      everything here
  judge test magic --case big-2   one case, of the problem whose slug has \"magic\" in it
  judge test a.rs                 a lone file with test/ beside it")]
pub(crate) struct Test {
    #[command(flatten)]
    pub(crate) options: TestOptions,
    #[command(flatten)]
    pub(crate) jobs: JobsFlag,
    /// Stay running, and test again what each save affects; on a terminal, keys add a case, stress or submit
    #[arg(short, long, conflicts_with_all = ["json", "junit", "html", "shard"])]
    pub(crate) watch: bool,
    /// In a watch, start no check once the cases pass
    #[arg(long, requires = "watch")]
    pub(crate) no_check: bool,
    /// Print one JSON document on stdout, and nothing else
    #[arg(long)]
    pub(crate) json: bool,
    /// Also write the run to FILE as JUnit XML
    #[arg(long, value_name = "FILE")]
    pub(crate) junit: Option<PathBuf>,
    /// Also write the run to FILE as one self-contained web page
    #[arg(long, value_name = "FILE")]
    pub(crate) html: Option<PathBuf>,
}

impl Test {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Status> {
        if self.watch {
            return self.start_watch(None, context)?.run().map(|_| Status::Passed);
        }
        let judge = || self.judge(context);
        let outcome = with_files(self.junit.as_deref(), self.html.as_deref(), &context.current, judge);
        let outcome = outcome.map_err(|error| error.relative_to(&context.current));
        if self.json {
            context.emit(Event::Output {
                data: outcome.as_ref().map_or_else(json::failure, json::outcome).as_bytes(),
            });
        }
        Ok(outcome?.status())
    }

    /// With a `legend` of the user's keys, it starts on the problem that was saved last, and leaves the rest until they change.
    pub(crate) fn start_watch<'a>(
        &self,
        legend: Option<&str>,
        context: &'a Context<'_>,
    ) -> Result<Watch<'a>> {
        let (jobs, resources) = (self.jobs, context.resources_for(self.jobs.count())?);
        let mut watch = Watch::start(&self.options, legend, &context.current, resources)?;
        if !self.no_check {
            watch.after_pass = Some(Box::new(move |task, cancel| {
                Check::in_background(task, jobs, &context.until(cancel.clone()))
            }));
        }
        Ok(watch)
    }

    fn judge(&self, context: &Context<'_>) -> Result<Outcome> {
        let plan = Plan { short_cuts: ShortCuts::Quick, ..Plan::new(&self.options, &context.current)? };
        let outcome = match self.options.shard {
            Some(shard) if plan.problems.is_empty() => {
                context.emit(Event::EmptyShard { shard });
                Outcome::default()
            }
            _ => carry_out(plan, &context.resources_for(self.jobs.count())?)?,
        };
        Ok(Outcome { shard: self.options.shard, ..outcome })
    }
}
