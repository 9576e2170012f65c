//! `data/`: samples and secret cases.

use std::path::Path;

use super::draft::Draft;
use super::names::plain;
use crate::base::Result;
use crate::model::{Case, Problem};

fn is_sample(case: &Case) -> bool {
    let name = case.name.to_ascii_lowercase();
    name.starts_with("sample") || name.starts_with("example")
}

/// Writes `cases`, and returns them as the package has them, in the order in which it is judged.
/// `answer` gives a file that holds the answer to a case that has none, unless it should stay empty.
pub(crate) fn write_cases(
    draft: &mut Draft,
    problem: &Problem,
    cases: &[Case],
    mut answer: impl FnMut(&Case) -> Result<Option<std::path::PathBuf>>,
) -> Result<Vec<Case>> {
    // Contestants get the input file of a sample, and an interactor's is its secret.
    let is_interactive = problem.kind.is_interactive();
    let (samples, mut secret): (Vec<&Case>, _) =
        cases.iter().partition(|case| !is_interactive && is_sample(case));
    if secret.is_empty() {
        draft.notes.push("every case is a sample, so the secret cases are copies of them".to_owned());
        secret.clone_from(&samples);
    } else if samples.is_empty() && !is_interactive {
        draft.notes.push("it has no samples; a case is one if its name starts with `sample`".to_owned());
    }
    let mut written = Vec::new();
    for (group, cases) in [("sample", samples), ("secret", secret)] {
        // Judges sort cases byte by byte. Numbers keep the order, and keep names apart.
        let width = cases.len().to_string().len();
        for (number, case) in (1..).zip(cases) {
            let name = format!("{number:0width$}-{}", plain(&case.name, "case"));
            let stem = Path::new("data").join(group).join(name);
            let input = draft.copy_text(stem.with_extension("in"), &case.input)?;
            let source = case.answer.clone().map_or_else(|| answer(case), |path| Ok(Some(path)))?;
            let answer = match source {
                Some(source) => Some(draft.copy_text(stem.with_extension("ans"), &source)?),
                None => draft.write(stem.with_extension("ans"), "").map(|_| None)?,
            };
            written.push(Case { input, answer, ..case.clone() });
        }
    }
    Ok(written)
}
