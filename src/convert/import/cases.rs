//! Adds imported cases to a problem: all of them or none, and never in place of one that it has.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::imported::{Content, Imported, ImportedCase};
use crate::base::{Cancel, Result, list_some};
use crate::model::{Case, CaseSource};
use crate::workspace::{CaseWriter, NewCase, Saved};

/// What became of the candidates.
#[derive(Default)]
pub(crate) struct CaseCounts {
    pub(crate) added: Vec<String>,
    /// Cases that were there without an answer, and now have one.
    pub(crate) answered: Vec<String>,
    pub(crate) known: usize,
    /// Cases that were there with another answer, which they keep.
    pub(crate) disputed: Vec<String>,
    /// A sentence for each case whose name the source now gives to another input.
    pub(super) stale: Vec<String>,
    /// The names, in lower case, of the cases that the source has, or has given to another input.
    mentioned: HashSet<String>,
    written: Vec<PathBuf>,
}

impl CaseCounts {
    /// Returns the name that the problem has `candidate` under.
    fn add(&mut self, writer: &mut CaseWriter, candidate: &ImportedCase, group: &str) -> Result<String> {
        let input = candidate.input.open()?;
        let answer = candidate.answer.as_ref().map(Content::open).transpose()?;
        let wanted = candidate.name.as_ref().map(|name| format!("{group}{name}"));
        let usable = wanted.as_deref().filter(|name| CaseWriter::check_name(name).is_ok());
        let group = usable.and_then(|name| name.rsplit_once('/')).map(|(group, _)| group);
        let known = writer.case_in(&*input, group)?.cloned();
        let prefix = match (usable, &candidate.name) {
            (Some(name), _) => series(name),
            (None, Some(_)) => "imported",
            (None, None) => "sample",
        };
        let name = usable.filter(|name| known.is_none() && writer.is_free(name));
        let new = NewCase {
            name,
            prefix,
            input: &*input,
            answer: answer.as_deref(),
            origin: candidate.origin.clone(),
        };
        let case = match (writer.add(&new), known) {
            (Ok(Saved::Added(case)), _) => {
                self.written.extend([case.input.clone()].into_iter().chain(case.answer.clone()));
                self.added.push(case.name.clone());
                case
            }
            (Ok(Saved::Answered(case)), _) => {
                self.written.extend(case.answer.clone());
                self.answered.push(case.name.clone());
                case
            }
            (Ok(Saved::Known(case)), _) => {
                self.known += 1;
                case
            }
            // With a whole case there, nothing was to be written: only the comparison can have failed.
            (Err(_), Some(case)) if case.answer.is_some() => {
                self.disputed.push(case.name.clone());
                case
            }
            (Err(error), _) => return Err(error),
        };
        Ok(case.name)
    }

    /// A sentence on those of the problem's `earlier` cases that are of a kind which the source has, and that it lacks.
    pub(super) fn dropped(&self, earlier: &[Case]) -> Option<String> {
        let kinds = [CaseSource::Given, CaseSource::Sample];
        let kinds = kinds
            .map(|kind| self.mentioned.iter().any(|name| CaseSource::by_name(name) == kind).then_some(kind));
        let is_dropped = |name: &&str| {
            kinds.contains(&Some(CaseSource::by_name(name))) && !self.mentioned.contains(&name.to_lowercase())
        };
        let names = Vec::from_iter(earlier.iter().map(|case| case.name.as_str()).filter(is_dropped));
        (!names.is_empty()).then(|| {
            format!(
                "the source does not have {}; remove what it has dropped, and is not your own",
                list_some(&names, 8)
            )
        })
    }

    fn undo(&self, case_folder: &Path) {
        for file in &self.written {
            let _ = fs::remove_file(file);
            // The groups that this leaves empty go too.
            let is_group = |folder: &&Path| folder.starts_with(case_folder) && *folder != case_folder;
            let _ = file.ancestors().skip(1).take_while(is_group).try_for_each(fs::remove_dir);
        }
    }
}

/// `sample` for `sample-2`, so that a case whose name is taken continues the numbering.
fn series(name: &str) -> &str {
    match name.rsplit_once('-') {
        Some((series, number)) if !series.is_empty() && number.parse::<u32>().is_ok() => series,
        _ => name,
    }
}

/// `group` goes before each name.
pub(super) fn add_all(
    mut writer: CaseWriter,
    problem: &Imported,
    group: &str,
    cancel: &Cancel,
) -> Result<CaseCounts> {
    let candidates = if problem.interactive { &[][..] } else { &problem.cases };
    let mut counts = CaseCounts::default();
    let add = |candidate| cancel.check().and_then(|()| counts.add(&mut writer, candidate, group));
    let names: Result<Vec<String>> = candidates.iter().map(add).collect();
    let names = names.inspect_err(|_| counts.undo(&writer.folder))?;

    let current: HashSet<String> = names.iter().map(|name| name.to_lowercase()).collect();
    for (number, (candidate, name)) in (1..).zip(candidates.iter().zip(&names)) {
        let old = candidate
            .name
            .as_ref()
            .map_or_else(|| format!("sample-{number}"), |name| format!("{group}{name}"));
        if !current.contains(&old.to_lowercase()) && !writer.is_free(&old) {
            counts.stale.push(format!(
                "case {old} differs from the source's {old}, which is {name} here; remove {old} if the source has mended it"
            ));
            counts.mentioned.insert(old.to_lowercase());
        }
    }
    counts.mentioned.extend(current);
    Ok(counts)
}
