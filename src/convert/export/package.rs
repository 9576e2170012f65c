//! A whole export: write each part, judge the submissions as Kattis would, and sort them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::data::write_cases;
use super::draft::PackageDraft;
use super::folders::folder_for;
use super::metadata::write_metadata;
use super::names::{UniqueNames, short_name};
use super::refusals::check_exportable;
use super::scores::Groups;
use super::shape;
use super::sources::{Standalone, kattis};
use super::statement::{write_attachments, write_statement};
use super::validators::{write_input_validators, write_output_validator};
use crate::base::{Error, IoContext, Result, list_some, open_regular, with_slashes};
use crate::events::{Event, Progress, SolutionOutcome};
use crate::judge::{self, Helpers, OUTPUT_PATH, Sandbox};
use crate::model::{Case, Problem, Program, ProgramRole, Role, Solution, Status, Task, Verdict};
use crate::shape::confirmed_shape;
use crate::suite::{self, Plan, Resources};

/// Where submissions wait in the draft until they have been judged.
const UNSORTED: &str = "unsorted";

/// A solution in the form that the package has it in.
struct PackagedSolution {
    original: Solution,
    /// The name of its file or folder.
    name: PathBuf,
    main: PathBuf,
}

/// One export under way.
struct PackageExport<'a> {
    problem: &'a Problem,
    /// The problem under Kattis' compiler settings.
    there: Arc<Problem>,
    resources: &'a Resources<'a>,
    draft: PackageDraft,
}

/// Writes `problem` into `folder`, which must be new or empty.
pub(crate) fn export(problem: &Problem, folder: &Path, resources: &Resources<'_>) -> Result<()> {
    let cases = problem.cases()?;
    check_exportable(problem, &cases)?;
    let draft = PackageDraft::new(folder)?;
    let mut export = PackageExport { problem, there: Arc::new(kattis(problem)?), resources, draft };
    if let skipped @ [_, ..] = &Vec::from_iter(&problem.cases.records.skipped)[..] {
        export.draft.notes.push(format!("the skipped cases are left out: {}", list_some(skipped, 6)));
    }

    resources.progress(Progress::Compiling);
    let title = write_statement(&mut export.draft, problem)?;
    write_attachments(&mut export.draft, problem)?;
    let validation = export.helpers()?;
    let submissions = export.submissions(&cases[0])?;
    let written = export.cases(&cases, &submissions[0])?;
    let outcomes = export.judge(&submissions, written)?;
    let placed = export.sort(&submissions, &outcomes, Groups::of(problem, &cases).as_ref())?;
    let accepted = outcomes.iter().filter(|outcome| outcome.verdict() == Verdict::Accepted);
    let slowest = accepted.flat_map(|outcome| &outcome.cases).map(|case| case.cpu).max().unwrap_or_default();
    let mut draft = export.draft;
    write_metadata(&mut draft, problem, &title, &validation, slowest)?;

    if problem.hands_in_answer() {
        draft
            .notes
            .push("a package cannot ask for an answer alone, so this one asks for a program".to_owned());
    }
    if problem.about.several_answers && !problem.needs_no_answers() {
        draft.notes.push(
            "the statement allows several answers, but with no checker only one is accepted".to_owned(),
        );
    }
    let name = draft.target.file_name().unwrap_or_default().to_string_lossy().into_owned();
    if short_name(&name) != name {
        let rule = "Kattis takes only a-z and 0-9 in the name of a package's folder";
        draft.notes.push(format!("{rule}; rename it to {}", short_name(&name)));
    }
    let folder = draft.target.clone();
    resources.cancel.check()?;
    resources.emit(Event::Exported {
        folder: &folder,
        cases: cases.len(),
        submissions: &placed,
        notes: &draft.publish()?,
    });
    Ok(())
}

impl PackageExport<'_> {
    /// Writes the validators, and returns what `problem.yaml` says of them.
    fn helpers(&mut self) -> Result<String> {
        let (builder, cancel) = (&self.resources.builder, &self.resources.cancel);
        self.resources.helpers(&self.there, Helpers::WHOLE)?;
        let shape = confirmed_shape(self.problem)?;
        let shape = shape.map(|file| shape::validator(&file, &self.problem.cases()?)).transpose()?;
        let graph = builder.graph(self.problem, cancel)?;
        let standalone = |source| Standalone::new(self.problem, &Program::helper(source), builder, &graph);
        let validators = self.problem.helpers.iter().filter(|helper| helper.role == Role::Validator);
        let validators: Vec<&Path> = validators.map(|helper| &*helper.source).collect();
        let programs = validators.iter().copied().map(standalone).collect::<Result<Vec<_>>>()?;
        let first = write_input_validators(&mut self.draft, &programs, shape.as_ref())?;
        let sources = [Role::Interactor, Role::Checker].map(|role| self.problem.helper(role));
        let [interactor, checker] = sources.map(|source| source.map(standalone).transpose());
        let (validation, others) = write_output_validator(
            &self.draft,
            self.problem.terms().rules,
            interactor?.as_ref(),
            checker?.as_ref(),
        )?;
        let sources = validators.into_iter().chain(sources.into_iter().flatten());
        for (source, main) in sources.zip(first.into_iter().chain(others)) {
            if let Err(error) = judge::build(&self.there, &Program::submission(&main), builder, cancel)? {
                return Err(Error::at(source, format!("it does not compile by itself:\n{}", error.text), ""));
            }
        }
        if self.problem.cases.root.rule_for_total().is_none() {
            return Ok(validation);
        }
        let gives_scores = self.problem.needs_no_answers();
        Ok(format!(
            "type: scoring\ngrading:\n  show_test_data_groups: true\n{}",
            if gives_scores { validation.replace('\n', " score\n") } else { validation }
        ))
    }

    /// Notes that an attempt is not in the package. Without its main solution there is no package.
    fn leave_out(&mut self, solution: &Solution, error: Error) -> Result<()> {
        self.resources.cancel.check()?;
        if solution.is_main {
            return Err(error);
        }
        let error = error.relative_to(&self.problem.project.root).to_string();
        self.draft
            .notes
            .push(format!("left out {}", error.lines().next().unwrap_or_default().trim_end_matches(':')));
        Ok(())
    }

    /// The solutions that can stand alone, the main one first.
    fn submissions(&mut self, case: &Case) -> Result<Vec<PackagedSolution>> {
        let main = Solution { is_main: true, ..self.problem.solutions.main.clone()?.held_to_pass() };
        let attempts: Vec<Solution> =
            self.problem.solutions.other_than(Some(&main.path)).collect::<Result<_>>()?;
        let (mut names, mut submissions) = (UniqueNames::default(), Vec::new());
        for original in [main].into_iter().chain(attempts) {
            let name =
                names.take(&original.path.file_stem().unwrap_or_default().to_string_lossy(), "attempt");
            match self.submission_program(&original.path, case) {
                Ok(program) => {
                    let (name, main) = program.write_as(&self.draft, Path::new(UNSORTED), &name)?;
                    submissions.push(PackagedSolution { original, name, main });
                }
                Err(error) => self.leave_out(&original, error)?,
            }
        }
        Ok(submissions)
    }

    fn submission_program(&self, source: &Path, case: &Case) -> Result<Standalone> {
        let own = Program::solution(source);
        let graph = self.resources.builder.graph(self.problem, &self.resources.cancel)?;
        let program = Standalone::new(self.problem, &own, &self.resources.builder, &graph)?;
        if let Some(limit) = self.there.profile.source_limit.filter(|&limit| program.size() > limit) {
            let cause = format!("by itself it has {}, and Kattis takes {limit}", program.size());
            return Err(Error::at(source, cause, "make it shorter"));
        }
        // `judge` sets that variable for every solution, so judging would not show that one needs it.
        if program.mentions(OUTPUT_PATH) && !self.problem.kind.is_interactive() {
            let cancel = &self.resources.cancel;
            let built = judge::build_needed(self.problem, &own, &self.resources.builder, cancel)?;
            let mut sandbox = Sandbox::new(&self.resources.launchers)?;
            let input = open_regular(&case.input).on("read", &case.input)?;
            let run = sandbox.run(&built.invocation, Some(&input), self.problem.limits, cancel)?;
            if run.output().metadata().is_ok_and(|output| output.len() == 0) {
                let cause = format!("it writes to the file in {OUTPUT_PATH}, which only HackerRank has");
                return Err(Error::at(source, cause, "print to stdout"));
            }
        }
        Ok(program)
    }

    /// Writes the cases. Where a checker decides, the main solution gives the answers that are missing.
    fn cases(&mut self, cases: &[Case], main: &PackagedSolution) -> Result<Vec<Case>> {
        let (there, cancel) = (&self.there, &self.resources.cancel);
        let source = &main.original.path;
        let program = judge::build(there, &Program::submission(&main.main), &self.resources.builder, cancel)?
            .map_err(|error| {
                Error::at(source, format!("it does not compile the way Kattis compiles:\n{}", error.text), "")
            })?;
        let mut sandbox = Sandbox::new(&self.resources.launchers)?;
        write_cases(&mut self.draft, there, cases, |case| {
            cancel.check()?;
            if there.kind.is_interactive() {
                return Ok(None);
            }
            let run = sandbox.answer(there, &program.invocation, &case.input, there.limits, cancel)?;
            match run.failure()? {
                Some(failure) => {
                    Err(failed(there, source, &case.name, failure.verdict, failure.message.as_deref()))
                }
                None => Ok(Some(run.printed().path.as_path().to_owned())),
            }
        })
    }

    /// Judges the package's submissions on the package's cases.
    fn judge(&self, submissions: &[PackagedSolution], cases: Vec<Case>) -> Result<Vec<SolutionOutcome>> {
        let cases: Arc<[Case]> = cases.into();
        let task = |submission: &PackagedSolution| {
            let solution = Solution { path: submission.main.clone(), ..submission.original.clone() };
            Task {
                named: false,
                partial: false,
                role: ProgramRole::Submission,
                validates: submission.original.is_main,
                ..Task::plain(&self.there, solution, Arc::clone(&cases))
            }
        };
        let plan = Plan::of(self.problem, submissions.iter().map(task).collect());
        let only_progress = |event: Event<'_>| {
            if let Event::Progress(_) = event {
                self.resources.emit(event);
            }
        };
        let outcome = suite::run(&plan, &self.resources.telling(&only_progress))?;
        let mut outcomes = Vec::new();
        for problem in outcome.problems {
            problem.error.map_or(Ok(()), Err)?;
            outcomes.extend(problem.solutions);
        }
        Ok(outcomes)
    }

    /// Moves each submission into its folder. Returns where they are.
    fn sort(
        &mut self,
        submissions: &[PackagedSolution],
        outcomes: &[SolutionOutcome],
        groups: Option<&Groups<'_>>,
    ) -> Result<Vec<PathBuf>> {
        let mut placed = Vec::new();
        for submission in submissions {
            let (original, source) = (&submission.original, &submission.original.path);
            let Some(outcome) = outcomes.iter().find(|outcome| outcome.task.solution.path == submission.main)
            else {
                self.leave_out(original, Error::at(source, "it could not be judged", ""))?;
                continue;
            };
            if let Some(case) =
                outcome.failures().find(|case| original.is_main || !case.verdict().is_earned())
            {
                let message = case.finding.message.as_deref();
                return Err(failed(self.problem, source, &case.name, case.verdict(), message));
            }
            let verdicts: Vec<Verdict> = outcome.cases.iter().map(|case| case.verdict()).collect();
            let folder = match outcome.verdict() {
                Verdict::CompileError => Err("it does not compile the way Kattis compiles".to_owned()),
                Verdict::Skipped => Err("its toolchain is not installed, so it was not judged".to_owned()),
                Verdict::JudgeError => {
                    let remedy = format!("see `{}`", self.problem.command_with("test", " --attempts"));
                    return Err(Error::at(
                        source,
                        "a score of it is out of range, so nothing was exported",
                        remedy,
                    ));
                }
                Verdict::Accepted => folder_for(&verdicts),
                _ => groups.map_or_else(|| folder_for(&verdicts), |groups| groups.folder_for(outcome)),
            };
            let path = match folder {
                Ok(folder) => Path::new("submissions").join(folder).join(&submission.name),
                Err(why) => {
                    self.leave_out(original, Error::at(source, why, ""))?;
                    continue;
                }
            };
            if outcome.status() != Status::Passed {
                let (shown, verdict) = (with_slashes(self.problem.show(source)), outcome.verdict());
                self.draft.notes.push(format!("{shown} gets {verdict}, which it does not expect"));
            }
            self.draft.rename(&Path::new(UNSORTED).join(&submission.name), &path)?;
            placed.push(path);
        }
        placed.sort();
        self.draft.remove_folder(UNSORTED).map(|()| placed)
    }
}

fn failed(problem: &Problem, source: &Path, case: &str, verdict: Verdict, message: Option<&str>) -> Error {
    let cause =
        format!("it gets {verdict} on {case}, so nothing was exported: {}", message.unwrap_or_default());
    Error::at(source, cause, format!("see `{}`", problem.command_with("test", " --attempts --validate")))
}
