//! Building, judging and watching, as they happen.

use super::console::{Console, Screen};
use super::headline::broken;
use super::naming::label;
use super::style::{self, FAINT, STRONG, bad, doubtful, note, paint, warning};
use super::summary::summary;
use crate::base::{count, list_some, printable};
use crate::judge::CaseResult;
use crate::model::Task;
use crate::suite::watch::{WatchEvent, WatchObserver};
use crate::suite::{Progress, TestEvent, TestObserver};

impl<S: Screen + ?Sized> TestObserver for Console<'_, S> {
    fn on_test(&mut self, event: TestEvent<'_>) {
        match event {
            TestEvent::Uncached(why) => self.warn(warning(why)),
            TestEvent::Compiling => self.screen.progress("compiling"),
            TestEvent::FirstPassOnly(problem) => self.warn(note(format!(
                "this is the first pass alone; `{}` runs them all",
                printable(&problem.command("test"))
            ))),
            TestEvent::SlowBuild(why) => self.warn(note(printable(why))),
            TestEvent::EmptyShard(shard) => {
                self.warn(format!("shard {shard} has nothing to judge: the other shards cover the suite"));
            }
            TestEvent::PassedOver(ids) => {
                let (sources, ids) = (count(ids.len(), "source"), printable(&list_some(ids, 6)));
                self.warn(note(format!("not judged, since there are no cases for {sources}: {ids}")));
            }
            TestEvent::Timing(now) => {
                self.screen.progress(&format!("timing the submissions: {}", progress(&now)))
            }
            TestEvent::Generating { done, total } => {
                self.screen.progress(&format!("making the cases: {done}/{total}"))
            }
            TestEvent::Planned(problem) => {
                for text in &problem.about.notes {
                    self.warn(note(printable(&format!("{}: {text}", problem.id))));
                }
            }
            TestEvent::Progress(now) => self.screen.progress(&progress(&now)),
            TestEvent::Early(task, case) => self.print(early(task, case)),
            TestEvent::Broken { id, error } => self.warn(broken(id, error)),
            TestEvent::Judged { solution, cause_follows } => {
                self.screen.print(&self.text.solution(solution, cause_follows))
            }
            TestEvent::Diagnosing => self.screen.progress("looking for the cause"),
            TestEvent::Diagnosed(task, case) => self.screen.print(&self.text.cause(task, case)),
            TestEvent::Finished(outcome) => self.screen.print(&summary(outcome)),
        }
    }
}

impl<S: Screen + ?Sized> WatchObserver for Console<'_, S> {
    fn on_watch(&mut self, event: WatchEvent<'_>) {
        match event {
            WatchEvent::Restarted(changed) => {
                self.screen.restart();
                self.text.restart();
                let names: Vec<_> =
                    changed.iter().filter(|path| path.is_file()).map(|path| self.path(path)).collect();
                if !names.is_empty() {
                    self.print(format!("\n{}", paint(FAINT, format!("changed: {}", list_some(&names, 3)))));
                }
            }
            WatchEvent::Failed(error) => self.warn(bad("error:", error.relative_to(self.current))),
            WatchEvent::StillFailing { tasks, broken } => {
                let broken = broken.iter().map(|id| format!("{} (broken)", printable(id)));
                let names: Vec<String> = tasks.into_iter().map(label).chain(broken).collect();
                if !names.is_empty() {
                    self.print(bad("still failing:", list_some(&names, 6)));
                }
            }
            WatchEvent::NotStarted([]) => {}
            WatchEvent::NotStarted(ids) => {
                self.print(paint(FAINT, printable(&format!("not started: {}", list_some(ids, 8)))))
            }
            WatchEvent::Idle { legend: None, .. } => {
                self.print(paint(FAINT, "watching for changes; Ctrl-C ends"))
            }
            WatchEvent::Idle { legend: Some(legend), followed } => {
                let followed = followed.map(|id| format!(", following {}", paint(STRONG, printable(id))));
                self.print(format!(
                    "watching for changes{}\n{}",
                    followed.unwrap_or_default(),
                    paint(FAINT, legend)
                ));
            }
        }
    }
}

fn early(task: &Task, case: &CaseResult) -> String {
    let (verdict, name) = (style::verdict(case.verdict()), printable(&case.name));
    let caveat = paint(FAINT, "(unoptimised build; the verdict follows)");
    doubtful("early:", format!("{}  {verdict} on {name}   {}  {caveat}", label(task), case.finding.words()))
}

fn progress(progress: &Progress<'_>) -> String {
    let mut text = format!("{}/{}", progress.done, count(progress.total, "case"));
    if let Some((case, verdict)) = progress.first_failure {
        text += &format!("  {} on {}", style::verdict(verdict), printable(&case.name));
    }
    text.extend(progress.building.map(|task| paint(FAINT, format!("  compiling {}", label(task)))));
    text
}
