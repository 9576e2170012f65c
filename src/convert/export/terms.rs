//! The settings that an exported package would judge otherwise than the problem does.

use super::validators::default_flags;
use crate::base::{Error, Result};
use crate::model::{Case, Problem, Protocol, Role};

pub(crate) fn check_terms(problem: &Problem, cases: &[Case]) -> Result<()> {
    let refuse = |cause: &str, remedy: &str| Err(Error::at(&problem.folder, cause, remedy));
    let terms = problem.terms();
    let arguments = [
        ("args", terms.solution_args.is_empty()),
        ("checker_args", terms.checker_args.is_empty()),
        ("validator_args", terms.validator_args.values().all(Vec::is_empty)),
    ];
    let is_uneven = problem.terms().rules.tolerance.is_some_and(|bound| bound.absolute != bound.relative);
    let is_judged = problem.needs_no_answers();

    if problem.helpers.iter().any(|own| own.protocol != Protocol::Testlib && own.role != Role::Generator) {
        refuse(
            "helpers under `protocol = \"kattis\"` cannot be exported",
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
    } else if is_uneven && !is_judged && default_flags(problem.terms().rules).is_none() {
        refuse(
            "under this `compare`, an absolute and a relative tolerance that differ cannot be exported",
            "use `tolerance`, or compare tokens",
        )
    } else {
        Ok(())
    }
}
