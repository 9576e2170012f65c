//! A task of CMS, tps or DMOJ as a problem to import.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::contents::{Contents, sort_files};
use super::copier::extension;
use super::imported::{Content, Imported, ImportedCase, KeptFile};
use crate::base::{LinkBounds, RealPath, Result, name_of};
use crate::formats::tasks::OlympiadTask;
use crate::formats::{CaseFiles, Folder};
use crate::model::{Case, Group, NO_INPUT, imports};

/// `unpacked` is a folder with what the task's archive holds.
pub(super) fn imported(
    mut task: OlympiadTask,
    folder: &Folder,
    unpacked: Option<&Path>,
    name: String,
) -> Result<Imported> {
    let mut problem = Imported::default();
    let mut cases = match (task.listed_cases(unpacked, &Group::default())?, unpacked) {
        (Some(listed), _) => listed,
        (None, None) => CaseFiles::scan(folder, &Group::default()).complete()?,
        (None, Some(unpacked)) => {
            Contents::of(unpacked, CaseFiles::scan_anywhere(unpacked), "")?.add_to(&mut problem);
            Vec::new()
        }
    };
    // What an archive gave has been checked already.
    if unpacked.is_none() || cases.is_empty() && problem.cases.is_empty() {
        problem.lacks_cases = task.complete(&mut cases, &Group::default())?;
    }
    let helpers =
        task.checker.as_ref().map(|own| checker_files(&own.source, folder)).transpose()?.unwrap_or_default();
    let files = cases.iter().flat_map(Case::files);
    let used: HashSet<&PathBuf> = files
        .chain([&task.file])
        .chain(&task.archive)
        .chain(helpers.iter().map(|file| &file.source))
        .collect();
    let (kept, unused) = sort_files(folder.path(), |path| !used.contains(path));
    problem.kept.extend(kept);
    problem.left_out.extend(task.needs.iter().map(ToString::to_string).chain(unused));
    problem.cases.extend(cases.into_iter().map(imported_case));

    Ok(Imported {
        title: task.title.unwrap_or_else(|| name.clone()),
        slug: Some(name),
        time_limit: task.time_limit,
        memory_limit: task.memory_limit,
        output_limit: task.output_limit,
        input_file: task.input_file,
        output_file: task.output_file,
        optional_files: task.optional_files,
        compare: Some(task.terms.rules.mode),
        tolerance: task.terms.rules.tolerance,
        protocol: task.checker.map(|checker| checker.protocol),
        checker_args: task.terms.checker_args,
        points: task.points,
        helpers,
        requires: task.needs.iter().map(|need| need.requisite).collect(),
        notes: task.notes,
        ..problem
    })
}

/// A checker under the name that a problem folder has for it, with the headers and modules beside it.
fn checker_files(source: &Path, task: &Folder) -> Result<Vec<KeptFile>> {
    let (bounds, used) = (LinkBounds::of(task.path())?, imports(&[source.to_owned()], &[]));
    let mut files =
        vec![KeptFile { name: format!("checker{}", extension(source)).into(), source: source.to_owned() }];
    for path in Folder::read(source.parent().unwrap_or(source))?.entries() {
        if path.real_path().is_ok_and(|real| used.contains(&real)) {
            bounds.check(&path)?;
            files.push(KeptFile { name: name_of(&path).into(), source: path });
        }
    }
    Ok(files)
}

fn imported_case(case: Case) -> ImportedCase {
    if case.input == Path::new(NO_INPUT) {
        ImportedCase { input: Content::Text(String::new()), ..ImportedCase::on_disk(case) }
    } else {
        ImportedCase::on_disk(case)
    }
}
