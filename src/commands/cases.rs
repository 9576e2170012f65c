use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::context::Context;
use super::drafts::{Drafts, is_empty};
use super::flags::ProblemName;
use super::pending_case::PendingCase;
use crate::base::{Error, Result, Size, first_line, list_some, name_of, open_regular, replace, suggestion};
use crate::events::{CaseChange, Event, ListedCase, StoredText};
use crate::model::{Case, CaseOrigin, Problem, Status};
use crate::search::Reference;
use crate::suite::find_case;
use crate::workspace::{CaseEditor, RemovedCase, check_editable, find_problem, removed_cases};

/// List a problem's cases, or edit, skip, remove or rename one
///
/// A removed case can be restored. A skipped one is left out of every run, and counted in every report.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("change"), after_help = "\
Examples:
  judge cases sum                                 list them
  judge cases sum --edit custom-1                 change it in $EDITOR
  judge cases sum --edit stress-1 --from brute    let solutions/sum/brute.rs answer it anew
  judge cases sum --skip large
  judge cases sum --rename stress-1 all-equal")]
pub(crate) struct ManageCases {
    #[command(flatten)]
    pub(crate) target: ProblemName,
    /// Show this case's input and answer
    #[arg(long, value_name = "NAME", group = "change")]
    pub(crate) show: Option<String>,
    /// Change this case: in $VISUAL or $EDITOR, or as the next four flags say
    #[arg(short = 'e', long = "edit", id = "edited", value_name = "NAME", group = "change")]
    pub(crate) edit: Option<String>,
    /// Its new input; - is stdin
    #[arg(short, long, value_name = "FILE", requires = "edited")]
    pub(crate) input: Option<PathBuf>,
    /// Its new answer; - is stdin
    #[arg(short, long, value_name = "FILE", requires = "edited", group = "answer")]
    pub(crate) output: Option<PathBuf>,
    /// Take its answer from running this attempt, such as brute
    #[arg(short, long, value_name = "ATTEMPT", requires = "edited", group = "answer")]
    pub(crate) from: Option<PathBuf>,
    /// Leave it without an answer
    #[arg(long, requires = "edited", group = "answer")]
    pub(crate) no_answer: bool,
    /// Take this case out, and keep it for --restore
    #[arg(long, value_name = "NAME", group = "change")]
    pub(crate) remove: Option<String>,
    /// Put this removed case back
    #[arg(long, value_name = "NAME", group = "change")]
    pub(crate) restore: Option<String>,
    /// Leave this case out of every run that does not name it
    #[arg(long, value_name = "NAME", group = "change")]
    pub(crate) skip: Option<String>,
    /// Judge this skipped case again
    #[arg(long, value_name = "NAME", group = "change")]
    pub(crate) unskip: Option<String>,
    /// Give a case another name; GROUP/NAME moves it into a folder
    #[arg(long, num_args = 2, value_names = ["OLD", "NEW"], action = clap::ArgAction::Set, group = "change")]
    pub(crate) rename: Vec<String>,
}

impl ManageCases {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Status> {
        if let Some(name) = &self.edit {
            return Drafts::during(context, |drafts| self.edit(name, context, drafts))
                .map(|()| Status::Passed);
        }
        let problem = &self.target.find(context)?;
        if let Some(name) = &self.show {
            let case = &find_case(problem, name)?;
            let read = |file: &PathBuf| StoredText::read(&lasting(problem, file, context));
            let (input, answer) = (&read(&case.input)?, case.answer.as_ref().map(read).transpose()?);
            context.emit(Event::CaseTexts { case, input, answer: answer.as_ref() });
            return Ok(Status::Passed);
        }
        let (case, change) = if let Some(name) = self.skip.as_ref().or(self.unskip.as_ref()) {
            let (case, skips) = (find_case(problem, name)?, self.skip.is_some());
            CaseEditor::open(problem)?.set_skipped(&case, skips)?;
            (case.name, if skips { CaseChange::Skipped } else { CaseChange::Unskipped })
        } else if let Some(name) = &self.remove {
            let case = find_case(problem, name)?;
            let removed = CaseEditor::open(problem)?.remove(&case)?;
            self.undo_if_broken(problem, context, |editor| editor.restore(&removed).map(drop))?;
            (case.name, CaseChange::Removed)
        } else if let Some(name) = &self.restore {
            let removed = find_removed(problem, name)?;
            (CaseEditor::open(problem)?.restore(&removed)?, CaseChange::Restored { was: removed.name })
        } else if let [old, new] = &self.rename[..] {
            let case = find_case(problem, old)?;
            let renamed = CaseEditor::open(problem)?.rename(&case, new)?;
            self.undo_if_broken(problem, context, |editor| editor.rename(&renamed, &case.name).map(drop))?;
            (renamed.name, CaseChange::Renamed { was: case.name })
        } else {
            return list(problem, context).map(|()| Status::Passed);
        };
        context.emit(Event::CaseChanged { problem, case: &case, change: &change });
        Ok(Status::Passed)
    }

    /// Takes a change back if the settings need the case where it was.
    fn undo_if_broken(
        &self,
        before: &Problem,
        context: &Context<'_>,
        undo: impl FnOnce(CaseEditor<'_>) -> Result<()>,
    ) -> Result<()> {
        let check = |problem: &Problem| {
            problem.cases.question.as_ref().map(|_| problem.question_case()).transpose()?;
            problem.check_rules(&problem.cases.found.clone()?)
        };
        // A folder that has lost its last case may no longer count as a problem, which breaks nothing.
        match find_problem(self.target.name.as_deref(), &context.current)
            .map_or(Ok(()), |after| check(&after))
        {
            Err(fault) if check(before).is_ok() => {
                undo(CaseEditor::open(before)?)?;
                Err(fault.with_remedy("the case is left as it was, so change problem.toml first"))
            }
            _ => Ok(()),
        }
    }

    fn edit(&self, name: &str, context: &Context<'_>, drafts: &mut Drafts<'_>) -> Result<()> {
        drafts.check_sources(self.input.as_deref(), self.output.as_deref())?;
        let mut take =
            |what, path: &Option<PathBuf>| path.as_deref().map(|path| drafts.file(what, path)).transpose();
        let (input, answer) = (take("input", &self.input)?, take("answer", &self.output)?);
        let (mut problem, resources) = (self.target.find(context)?, &context.resources()?);
        let case = find_case(&problem, name)?;
        check_editable(&problem, &case)?;
        // The program that is to answer it anew need not agree with its old answer, unless nothing else can try it.
        if input.is_none() || problem.trusted_cases().any(|other| other.name != case.name) {
            Arc::make_mut(&mut problem.cases.records).skipped.insert(case.name.clone());
        }
        let problem = &problem;
        let from = self.from.as_deref().map(|name| Reference::find(problem, Some(name), &context.current));
        let mut pending = PendingCase::new(problem, None, from.transpose()?.flatten().as_deref(), resources)?;
        pending.refusal = "the case is as it was";

        let keeps_answer = self.from.is_none() && !self.no_answer;
        let (input, answer) = if input.is_none() && answer.is_none() && keeps_answer {
            edited_by_hand(problem, &case, drafts)?
        } else {
            (
                input.unwrap_or_else(|| case.input.clone()),
                answer.or(case.answer.clone().filter(|_| keeps_answer)),
            )
        };
        let is_changed = pending.replace(&case, &input, answer.as_deref())?;
        let change = if is_changed { CaseChange::Edited } else { CaseChange::Unchanged };
        context.emit(Event::CaseChanged { problem, case: &case.name, change: &change });
        Ok(())
    }
}

/// The input and the answer as the user leaves them in an editor. An answer that is wiped is none.
fn edited_by_hand(
    problem: &Problem,
    case: &Case,
    drafts: &mut Drafts<'_>,
) -> Result<(PathBuf, Option<PathBuf>)> {
    let input = drafts.edit("input", Some(&case.input))?;
    if is_empty(&input) && !is_empty(&case.input) {
        return Err(Error::new("the input is empty, so the case is as it was", "--remove takes a case out"));
    } else if case.answer.is_none() && problem.needs_no_answers() {
        return Ok((input, None));
    }
    let answer = drafts.edit("answer", case.answer.as_deref())?;
    Ok((
        input,
        Some(answer).filter(|answer| !is_empty(answer) || case.answer.as_deref().is_some_and(is_empty)),
    ))
}

fn find_removed(problem: &Problem, name: &str) -> Result<RemovedCase> {
    let removed = removed_cases(problem)?;
    let names: Vec<&str> = removed.iter().map(|case| case.name.as_str()).collect();
    let remedy = match suggestion(name, names.iter().copied()) {
        Some(suggestion) => suggestion,
        None if names.is_empty() => "none has been removed".to_owned(),
        None => format!("the removed ones are {}", list_some(&names, 8)),
    };
    let found = removed.into_iter().find(|case| case.name == name);
    found.ok_or_else(|| Error::new(format!("no removed case is called `{name}`"), remedy))
}

fn listed(name: &str, input: PathBuf, answer: Option<PathBuf>, origin: CaseOrigin) -> ListedCase {
    let file = open_regular(&input).ok();
    ListedCase {
        name: name.to_owned(),
        origin,
        size: input.metadata().ok().map(|file| Size::bytes(file.len())),
        first_line: file.and_then(|file| first_line(&file).ok()).unwrap_or_default(),
        skipped: false,
        removed: false,
        input,
        answer,
        document: None,
        read_only: None,
    }
}

/// A text that lies inside another tool's file gets a file that outlasts this command.
fn lasting(problem: &Problem, file: &Path, context: &Context<'_>) -> PathBuf {
    let copy = context.cache.join("cases").join(name_of(file));
    let is_copied = problem.cases.kept_in(file) != file
        && std::fs::read(file).is_ok_and(|text| replace(&copy, &text).is_ok());
    if is_copied { copy } else { file.to_owned() }
}

fn list(problem: &Problem, context: &Context<'_>) -> Result<()> {
    let cases = &problem.cases;
    let lasting = |file: &PathBuf| lasting(problem, file, context);
    let present = |case: &Case| ListedCase {
        skipped: cases.is_skipped(case),
        document: Some(cases.kept_in(&case.input).to_owned()).filter(|file| *file != case.input),
        read_only: check_editable(problem, case).err().map(|error| error.to_string()),
        ..listed(&case.name, lasting(&case.input), case.answer.as_ref().map(lasting), cases.origin_of(case))
    };
    let mut all: Vec<ListedCase> = cases.found.clone()?.iter().map(present).collect();
    for case in removed_cases(problem)? {
        let origin = case.record().origin.clone();
        all.push(ListedCase { removed: true, ..listed(&case.name, case.input, case.answer, origin) });
    }
    context.emit(Event::Problem(problem));
    context.emit(Event::Cases { problem, cases: &all });
    Ok(())
}
