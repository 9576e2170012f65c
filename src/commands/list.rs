use super::context::Context;
use crate::base::{Error, Result};
use crate::events::{Event, ListedProblem};
use crate::model::Problem;
use crate::model::Status;
use crate::remote::submit::Latest;
use crate::workspace::{Target, Workspace, select};

/// Show the workspace's problems, with their cases, attempts and limits
#[derive(clap::Args)]
pub(crate) struct List;

impl List {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Status> {
        let workspace = Workspace::around(&context.current);
        let root = workspace.as_ref().map_or(&*context.current, Workspace::root);
        let targets = match select(&[], root) {
            Err(_) if workspace.as_ref().map(Workspace::is_empty).transpose()? == Some(true) => Vec::new(),
            targets => targets?,
        };
        let targets = Vec::from_iter(targets.into_iter().flat_map(Target::with_nested));
        let problems: Vec<Result<Problem>> = targets.iter().map(|target| target.read()).collect();
        let (mut latest, mut rows, mut faults) = (Latest::default(), Vec::new(), Vec::new());
        for (target, problem) in targets.iter().zip(&problems) {
            match problem
                .as_ref()
                .map_err(Error::clone)
                .and_then(|problem| row(problem, &mut latest, context))
            {
                Ok(row) => rows.push(row),
                Err(error) => faults.push((&target.id, error.relative_to(root))),
            }
        }
        if !rows.is_empty() || faults.is_empty() {
            context.emit(Event::Listed { problems: &rows });
        }
        faults.iter().for_each(|(problem, error)| context.emit(Event::Broken { problem, error }));
        Ok(if faults.is_empty() { Status::Passed } else { Status::Broken })
    }
}

fn row<'a>(problem: &'a Problem, latest: &mut Latest, context: &Context<'_>) -> Result<ListedProblem<'a>> {
    let (cases, submitted) = (problem.cases()?, latest.of(problem, &context.cache));
    Ok(ListedProblem {
        problem: &problem.id,
        title: problem.about.title.as_deref(),
        file: problem.solutions.main_path(),
        cases: cases.len(),
        unanswered: cases.iter().filter(|case| case.answer.is_none() && !problem.needs_no_answers()).count(),
        skipped: problem.cases.records.skipped.len(),
        attempts: problem.solutions.attempts.len(),
        time_limit: problem.limits.time,
        memory_limit: problem.limits.memory,
        submitted: submitted.map(|record| record.outcome.clone()),
        submitted_ago: submitted.map(|record| record.age()).unwrap_or_default(),
    })
}
