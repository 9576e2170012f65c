//! `data/`: samples and secret cases.

use std::collections::HashMap;
use std::path::PathBuf;

use super::draft::PackageDraft;
use super::names::plain;
use super::scores::{ExportedFolder, Groups, is_sample};
use crate::base::Result;
use crate::model::{Case, Problem};

fn sample_and_secret<'a>(
    draft: &mut PackageDraft,
    problem: &Problem,
    cases: &'a [Case],
) -> Vec<ExportedFolder<'a>> {
    let (samples, mut secret): (Vec<&Case>, _) = cases.iter().partition(|case| is_sample(problem, case));
    if secret.is_empty() {
        draft.notes.push("every case is a sample, so the secret cases are copies of them".to_owned());
        secret.clone_from(&samples);
    }
    vec![("data/sample".into(), samples), ("data/secret".into(), secret)]
}

/// Writes `cases`, and returns them as the package has them, in the order in which it is judged.
/// `answer` gives a file that holds the answer to a case that has none, unless it should stay empty.
pub(crate) fn write_cases(
    draft: &mut PackageDraft,
    problem: &Problem,
    cases: &[Case],
    mut answer: impl FnMut(&Case) -> Result<Option<PathBuf>>,
) -> Result<Vec<Case>> {
    if !problem.kind.is_interactive() && !cases.iter().any(|case| is_sample(problem, case)) {
        draft.notes.push("it has no samples; a case is one if its name starts with `sample`".to_owned());
    }
    let groups = Groups::of(problem, cases);
    let folders = match &groups {
        Some(groups) => groups.write(draft)?,
        None => sample_and_secret(draft, problem, cases),
    };
    let (mut written, mut stems) = (Vec::new(), HashMap::<&str, PathBuf>::new());
    for (folder, cases) in folders {
        // Judges sort cases byte by byte. Numbers keep the order, and keep names apart.
        let width = cases.len().to_string().len();
        for (number, case) in (1..).zip(cases) {
            let name = format!("{number:0width$}-{}", plain(&case.name, "case"));
            let stem = folder.join(name);
            if let Some(first) = stems.get(&*case.name).filter(|_| groups.is_some()) {
                for ending in ["in", "ans"] {
                    draft.link(&stem.with_extension(ending), &first.with_extension(ending))?;
                }
                continue;
            }
            let input = draft.copy_text(stem.with_extension("in"), &case.input)?;
            let source = case.answer.clone().map_or_else(|| answer(case), |path| Ok(Some(path)))?;
            let answer = match source {
                Some(source) => Some(draft.copy_text(stem.with_extension("ans"), &source)?),
                None => draft.write(stem.with_extension("ans"), "").map(|_| None)?,
            };
            written.push(Case { input, answer, ..case.clone() });
            stems.insert(&case.name, stem);
        }
    }
    Ok(written)
}
