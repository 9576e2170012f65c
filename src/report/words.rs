//! The text of each event. What takes more than a line or two is in its topic's file.

use super::case::{self, compile_error};
use super::console::{Console, Shown};
use super::headline::broken;
use super::style::{self, FAINT, GOOD, STRONG, bad, doubtful, good, labelled, note, paint, warning};
use super::{accounts, harden, list, progress, quote, shape, stress, submit, summary, watch};
use crate::base::{count, list_some, printable, printable_path, show_duration};
use crate::events::Event;
use crate::model::{Status, Verdict};
use crate::shape::{Sample, which_tests};

impl Console<'_> {
    pub(super) fn word(&mut self, event: &Event<'_>) {
        match *event {
            Event::Progress(ref now) => self.shown.push(Shown::Progress(progress::line(now))),
            Event::Uncached { reason } | Event::Unconfined { reason } => self.warn(warning(reason)),
            Event::SlowBuild { reason } => self.warn(note(printable(reason))),
            Event::Output { data } => self.shown.push(Shown::Data(data.to_vec())),
            Event::Error(error) => self.warn(bad("error:", error)),
            Event::Finished { status: Status::Interrupted } => self.warn("interrupted"),
            Event::Finished { .. } | Event::Case { .. } | Event::Stderr { .. } => {}

            Event::EmptyShard { shard } => {
                self.warn(format!("shard {shard} has nothing to judge: the other shards cover the suite"))
            }
            Event::PassedOver { problems } => {
                let (sources, ids) = (count(problems.len(), "source"), printable(&list_some(problems, 6)));
                self.warn(note(format!("not judged, since there are no cases for {sources}: {ids}")));
            }
            Event::Problem(problem) => {
                for text in &problem.about.notes {
                    self.warn(note(printable(&format!("{}: {text}", problem.id))));
                }
            }
            Event::Broken { problem, error } => self.warn(broken(problem, error)),
            Event::Early { task, result } => self.print(watch::early(task, result)),
            Event::Solution { outcome, cause_follows } => {
                let text = self.text.solution(outcome, cause_follows);
                self.lines(text);
            }
            Event::Cause { task, result, .. } | Event::NoCause { task, result } => {
                let text = self.text.cause(task, result);
                self.lines(text);
            }
            Event::Summary(outcome) => self.lines(summary::summary(outcome)),

            Event::Round { changed } => self.round(changed),
            Event::StillFailing { solutions, broken } => self.print(watch::still_failing(solutions, broken)),
            Event::NotStarted { problems } => {
                self.print(paint(FAINT, printable(&format!("not started: {}", list_some(problems, 8)))))
            }
            Event::Watching { problem, legend } => {
                self.shown.push(Shown::Footer(watch::idle(problem, legend) + "\n"))
            }

            Event::NotCompiled(error) => {
                self.warn(format!(
                    "{}\n{}",
                    bad("✗", style::verdict(Verdict::CompileError)),
                    compile_error(error, usize::MAX)
                ));
            }
            Event::FirstPassOnly { problem } => {
                self.warn(note(format!(
                    "this is the first pass alone; `{}` runs them all",
                    printable(&problem.command("test"))
                )));
            }
            Event::Ran(execution) => {
                if !execution.succeeded() {
                    self.warn(bad(
                        "✗",
                        format!("{}  {}", style::verdict(Verdict::RuntimeError), execution.exit.describe()),
                    ));
                }
                let (time, memory) = (show_duration(execution.cpu), execution.memory);
                self.warn(paint(FAINT, format!("{time} of CPU time, {memory} of memory")));
            }
            Event::Debuggable { program, stdin, .. } => self.lines(
                labelled("program", [self.path(program)])
                    + &labelled("stdin", stdin.map(|file| self.path(file))),
            ),
            Event::Conversed(result) => {
                self.warn(
                    case::line(result)
                        + &case::remarks(result, self.current)
                        + &labelled("hint", &result.finding.hint),
                );
            }

            Event::Initialised { root, added: [], is_package, is_own, .. } => {
                self.left_as_it_is(root, is_package, is_own)
            }
            Event::Initialised { root, typed, added, .. } => self.initialised(root, typed, added),
            Event::Made { file } => self.print(format!("made {}", self.path(file))),
            Event::Started { problem, is_new, extras } => self.started(problem, is_new, extras),
            Event::Statement { problem, statement, .. } => self.statement(problem, statement),
            Event::StatementPage { file, opened, .. } => self.statement_page(file, opened),
            Event::StatementSaved { problem, file, previous } => {
                self.statement_saved(problem, file, previous)
            }
            Event::NoMain(why) => self.warn(note(format!("no `main` could be generated: {why}"))),
            Event::EditorProject { project } => self.editor_project(project),
            Event::StaleEditor(error) => {
                self.warn(warning(format!("the editor's project is out of date: {error}")))
            }
            Event::Listed { problems: [] } => {
                self.print("there are no problems yet; make one with `judge new SLUG`")
            }
            Event::Listed { problems } => self.lines(list::table(problems, self.text.width)),
            Event::Added { problem, saved, output_unused } => self.added(problem, saved, output_unused),
            Event::Cases { problem, cases } => self.cases(problem, cases),
            Event::CaseTexts { input, answer, .. } => self.case_texts(input, answer),
            Event::CaseChanged { problem, case, change } => self.case_changed(problem, case, change),
            Event::DraftKept { what, file } => {
                self.warn(format!("your {what} is kept in {}", printable_path(file)))
            }
            Event::Accepted { case, file, output } => {
                self.print(good(
                    "accepted",
                    format!("as an answer to {}, in {}", printable(case), self.path(file)),
                ));
                self.lines(labelled("output", quote::lines(output, self.current)));
            }
            Event::PassesAlready { case } => {
                self.print(format!("{} passes already, so nothing was saved", printable(case)))
            }
            Event::Generated { saved, sample } => self
                .print(good("added", format!("{}  {}", printable(&saved.case().name), paint(FAINT, sample)))),
            Event::Seeded { added, first, last } => self
                .print(good("added", format!("{} from the seeds {first} to {last}", count(added, "case")))),
            Event::FellShort { added, wanted } => {
                let share = format!("{added} of {}", count(wanted, "case"));
                self.print(note(format!("{share} added; for the rest, the generator only made duplicates")));
            }

            Event::Shape { problem, file, is_new, cases, violations } => {
                self.shaped(problem, file, is_new, cases, violations)
            }
            Event::Guessed(file) => {
                self.lines(format!("the inputs come from an unconfirmed shape:\n{}", shape::listing(file)))
            }
            Event::Stressing { problem, reference, seed } => {
                self.lines(stress::start(problem, reference, seed))
            }
            Event::NoFailure { problem, has_reference, tally, largest, unreached } => {
                self.lines(stress::passed(problem, has_reference, tally, largest, unreached))
            }
            Event::Found { passed, verdict, sample, weight } => {
                let (verdict, details) = (
                    style::verdict(verdict),
                    paint(
                        FAINT,
                        if sample == Sample::CRAFTED {
                            sample.to_string()
                        } else {
                            format!("generator {sample}")
                        },
                    ),
                );
                self.print(format!(
                    "found {verdict} on input {}: {}  {details}",
                    passed + 1,
                    stress::weight(weight)
                ));
            }
            Event::NothingToShrink { case } => self
                .print(good("✓", format!("{} passes, so there is nothing to shrink", printable(&case.name)))),
            Event::ShrinkingCase { case, verdict } => self.print(format!(
                "shrinking {}, which gets {}",
                printable(&case.name),
                style::verdict(verdict)
            )),
            Event::Cut { kept, of } => self.print(format!("cut out {}", which_tests(kept, of))),
            Event::Shrunk { weight, finished, leaks } => self.shrunk(weight, finished, leaks),
            Event::ValuesGuessed => self.print(note(
                "its values were lowered within guessed bounds; check that the statement allows them",
            )),
            Event::AnswerGuessed => self.print(note(
                "its answer is cut from the case's, on a guess that the tests are independent; check it",
            )),
            Event::Saved { problem, saved } => self.saved(problem, saved),
            Event::Unsaved { result, excerpt } => {
                let (verdict, message) =
                    (style::verdict(result.verdict()), printable(result.finding.words()));
                self.lines(format!("not saved: {verdict}  {message}\n{}", labelled("input", [excerpt])));
            }
            Event::Withheld { result, seed } => {
                let seed = seed.map(|seed| format!("--seed {} ", seed.0)).unwrap_or_default();
                let remedy = format!("if it is valid, run this again with `{seed}--save`");
                self.failure(
                    result,
                    note(format!("not saved, since the input comes from a guess; {remedy}")),
                );
            }
            Event::Scaling { problem, seed } => {
                let (id, time, memory) = (
                    paint(STRONG, printable(&problem.id)),
                    show_duration(problem.limits.time),
                    problem.limits.memory,
                );
                self.print(format!("scaling {id} against {time} and {memory}  {}", stress::seed_flag(seed)));
            }
            Event::Scaled { problem, scaling, is_proven } => self.scaled(problem, scaling, is_proven),
            Event::Hardening { problem, seed } => self.print(format!(
                "hardening {}  {}",
                paint(STRONG, printable(&problem.id)),
                stress::seed_flag(seed)
            )),
            Event::FailsCase { problem, result } => {
                let command = problem.command("test");
                self.failure(
                    result,
                    bad("✗", format!("the solution must pass its cases first; see `{command}`")),
                );
            }
            Event::Mutants { built: 0, .. } => self.print(note("nothing in the solution could be mutated")),
            Event::Mutants { possible, tried, built, survived, cases } => {
                self.print(harden::caught(possible, tried, built, survived, cases))
            }
            Event::Chosen(chosen) => self.print(harden::chosen_case(chosen)),
            Event::FailsInput { problem, result } => {
                let command = problem.command("stress");
                self.failure(
                    result,
                    bad(
                        "✗",
                        format!(
                            "the solution itself fails on that input; `{command}` looks for a smaller one"
                        ),
                    ),
                );
            }
            Event::Hardened(hardening) => self.hardened(hardening),

            Event::Step { report, is_recalled, .. } => self.step(report, is_recalled),
            Event::FailedOn { result, .. } => self.failed_on(result),
            Event::Suspect { cause, .. } => self.below_step(cause),

            Event::Runs { runs, latest } => self.runs(runs, latest),
            Event::Compared(comparison) => self.compared(comparison),
            Event::Restored(restored) => self.restored(restored),
            Event::Drawn(drawing) => self.drawn(drawing),

            Event::Listening { port } => {
                let hint = "click Competitive Companion on a problem or a contest; Ctrl-C stops";
                self.print(format!("listening on http://127.0.0.1:{port}\n{hint}"));
            }
            Event::Refused { reason } => self.warn(doubtful("refused a request:", printable(reason))),
            Event::Imported(ref import) => self.imported(import),
            Event::StatementAdded { file, notes } => self.statement_added(file, notes),
            Event::SiteNote { message } | Event::WorkspaceNote { message } => {
                self.warn(note(printable(message)))
            }
            Event::SignedIn { site, user, file } => self.lines(accounts::signed_in(site, user, file)),
            Event::SignedOut { site, file } => self.print(accounts::signed_out(site, file)),
            Event::BrowserExtension { folder } => self.lines(accounts::extension(folder)),
            Event::NotImported { title, error } => {
                let title = printable(&title.chars().take(100).collect::<String>());
                self.warn(bad("error:", format!("while importing {title}: {error}")));
            }
            Event::Exported { folder, cases, submissions, notes } => {
                self.exported(folder, cases, submissions, notes)
            }

            Event::SiteWarning { problem, ref warning } => self.warn(submit::site_warning(problem, warning)),
            Event::FailedAsBundle { bundle, own } => {
                let (bundle, own) = (self.path(bundle), self.path(own));
                self.warn(format!(
                    "{bundle} is a bundle that is made anew each time; the file to edit is {own}"
                ));
            }
            Event::NotPassed { can_force: false } => self.warn(bad("not submitted:", "it does not compile")),
            Event::NotPassed { can_force: true } => {
                self.warn(bad("not submitted:", "it did not pass here; --force submits it anyway"))
            }
            Event::NoRoute(error) => self.warn(bad("cannot send it:", error)),
            Event::Ready { problem, file, text, ref destination, ref page } => {
                self.lines(submit::ready(
                    problem,
                    &self.path(file),
                    text,
                    destination.as_deref(),
                    page.as_deref(),
                ));
            }
            Event::DryRun => self.print("dry run: nothing was sent"),
            Event::Declined => self.warn("not submitted"),
            Event::HandedToUser { file, copied, ref page, opened } => {
                self.handed_to_user(file, copied, page.as_deref(), opened)
            }
            Event::MaybeSent(error) => {
                self.warn(doubtful("it may have been submitted:", error));
                self.warn("it was not sent again; look at your submissions on the site before you retry");
            }
            Event::NotSent(error) => self.warn(bad("not submitted:", error)),
            Event::Sent { id, ref page, unfollowed } => {
                self.print(submit::sent(id, page.as_deref(), unfollowed))
            }
            Event::Arrived => self.print(paint(GOOD.bold(), "submitted")),
            Event::LostTrack { is_listed: true } => {
                self.warn("it has been handed in; look for its verdict on the site, and do not send it again")
            }
            Event::LostTrack { is_listed: false } => {
                let remedy = "look in your browser before you retry";
                self.warn(format!("the site has not listed it, but it may have been submitted; {remedy}"));
            }
            Event::SiteVerdict { problem, ok, verdict, message, details } => {
                self.lines(submit::judged(problem, ok, verdict, message, details))
            }
            Event::SiteCase { problem, saved } => self.lines(submit::case_saved(problem, saved)),
            Event::SiteCaseNotSaved(error) => {
                self.warn(warning(format!("the failing input was not saved: {error}")))
            }
        }
    }
}
