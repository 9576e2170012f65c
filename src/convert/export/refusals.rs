//! The problems that a package cannot hold, or would judge otherwise than the problem does.

use std::path::{Path, PathBuf};

use super::validators::default_flags;
use crate::base::{Error, IoContext, Result, list_some, open_text};
use crate::judge::other_answers;
use crate::model::{Case, NO_INPUT, Problem, Protocol, Role};

/// An output that `judge accept` has saved, and that still counts.
fn accepted_output(problem: &Problem, cases: &[Case]) -> Result<Option<PathBuf>> {
    for case in cases.iter().filter(|_| !problem.needs_no_answers()) {
        let saved = other_answers(problem, case, &open_text(&case.input)?).on("read", &case.input)?;
        if !saved.is_empty() {
            return Ok(saved.into_iter().next());
        }
    }
    Ok(None)
}

pub(super) fn check_exportable(problem: &Problem, cases: &[Case]) -> Result<()> {
    let refuse = |cause: &str, remedy: &str| Err(Error::at(&problem.folder, cause, remedy));
    let unanswered: Vec<&str> =
        cases.iter().filter(|case| case.answer.is_none()).map(|case| &*case.name).collect();
    let terms = problem.terms();
    let arguments = [
        ("args", terms.solution_args.is_empty()),
        ("checker_args", terms.checker_args.is_empty()),
        ("validator_args", terms.validator_args.values().all(Vec::is_empty)),
    ];
    let is_uneven = terms.rules.tolerance.is_some_and(|bound| bound.absolute != bound.relative);

    if crate::formats::is_package(&problem.folder) {
        refuse("it is a package already", "copy it, or make a problem of it with `judge import`")
    } else if problem.kind.input_file().is_some() || problem.kind.output_file().is_some() {
        refuse(
            "it uses named files, and a package's programs use only stdin and stdout",
            "remove `input_file` and `output_file`, and change the solutions to match",
        )
    } else if problem.heuristic.is_some() {
        refuse("a problem with an `objective` cannot be exported", "judge it with `judge test`")
    } else if problem.passes > 1 {
        refuse("`passes` cannot be exported: the legacy format has one pass", "judge it with `judge test`")
    } else if problem.solutions.included.is_some() {
        refuse("include/ cannot be exported", "use the package that it came from")
    } else if cases.is_empty() {
        refuse("it has no cases", &format!("add one with `{}`", problem.command("add")))
    } else if cases.iter().any(|case| case.input == Path::new(NO_INPUT)) {
        refuse("it asks for an answer alone, which a package cannot", "give it cases with inputs")
    } else if !unanswered.is_empty() && !problem.needs_no_answers() {
        let cause = format!("some cases have no answer: {}", list_some(&unanswered, 8));
        refuse(&cause, "save each as NAME.out, or add a checker")
    } else if let Some(path) = accepted_output(problem, cases)? {
        Err(Error::at(
            &path,
            "this output counts beside its case's answer, and a package has one answer for each case",
            format!("start a checker with `{}`, or remove this file", problem.command_to_start("checker")),
        ))
    } else if let Some(helper) =
        problem.helpers.iter().find(|own| own.protocol != Protocol::Testlib && own.role != Role::Generator)
    {
        refuse(
            &format!("helpers under `protocol = {}` cannot be exported", serde_json::json!(helper.protocol)),
            "use the package that they came from, or change them to testlib's protocol",
        )
    } else if let Some((key, _)) = arguments.iter().find(|(_, is_empty)| !is_empty) {
        refuse(
            &format!("`{key}` cannot be exported"),
            "write the values into the program, and remove the key",
        )
    } else if let Some(case) = cases.iter().find(|case| case.terms != *terms) {
        refuse(
            &format!("{} has settings of its own under `[cases]`, which cannot be exported", case.name),
            "give all cases the same",
        )
    } else if is_uneven && !problem.needs_no_answers() && default_flags(terms.rules).is_none() {
        refuse(
            "under this `compare`, an absolute and a relative tolerance that differ cannot be exported",
            "use `tolerance`, or compare tokens",
        )
    } else {
        problem.check_rules(cases)
    }
}
