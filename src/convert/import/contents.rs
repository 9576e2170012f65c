//! What a folder or an unpacked archive holds: its cases, the files to keep beside them, and the rest.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::imported::{Imported, ImportedCase, KeptFile};
use crate::base::{LinkBounds, Result, is_hidden, list_some, relative, with_slashes};
use crate::formats::{ARCHIVE_LITTER, ATTACHMENTS, CaseFiles, case_record_file};
use crate::model::{Case, CaseRecords};

/// The names that DOMjudge, CMS and tps give a statement that is not Markdown.
const STATEMENTS: [&str; 7] = [
    "statement.pdf",
    "statement.html",
    "statement.txt",
    "problem.pdf",
    "problem.html",
    "problem.txt",
    "testo.pdf",
];
const DEEPEST: usize = 32;
const NAMES_SHOWN: usize = 6;

pub(super) struct Contents {
    pub(super) cases: Vec<ImportedCase>,
    case_folders: String,
    kept: Vec<KeptFile>,
    left_out: Vec<String>,
}

impl Contents {
    /// The cases are those of `files`, named without the folders that they all lie in, after `prefix`.
    pub(super) fn of(folder: &Path, mut files: CaseFiles, prefix: &str) -> Result<Self> {
        let skipped = std::mem::take(&mut files.skipped).into_iter().take(NAMES_SHOWN);
        let mut left_out: Vec<String> =
            skipped.map(|why| format!("left out {}", why.relative_to(folder))).collect();
        let cases = files.complete()?;
        let used: HashSet<&PathBuf> = cases.iter().flat_map(Case::files).collect();
        LinkBounds::of(folder)?.check_all(used.iter().copied())?;
        let (kept, unused) = sort_files(folder, |path| !used.contains(path));
        left_out.extend(unused);

        let first = cases.first().map(|case| case.name.clone()).unwrap_or_default();
        let ends = first.match_indices('/').map(|(slash, _)| slash + 1);
        let shared =
            ends.take_while(|&end| cases.iter().all(|case| case.name.starts_with(&first[..end]))).last();
        let renamed =
            |case: Case| Case { name: format!("{prefix}{}", &case.name[shared.unwrap_or(0)..]), ..case };
        let cases: Vec<Case> = cases.into_iter().map(renamed).collect();
        let records = records_around(folder, &cases);
        let imported = |case: Case| {
            let record = records.by_name.get(&case.name).filter(|record| record.origin.answered_by.is_some());
            let origin = record.map(|_| records.of(&case.name, &case.input, case.answer.as_deref()).origin);
            ImportedCase { origin: origin.unwrap_or_default(), ..ImportedCase::on_disk(case) }
        };
        Ok(Self {
            cases: cases.into_iter().map(imported).collect(),
            case_folders: first[..shared.unwrap_or(0)].to_owned(),
            kept,
            left_out,
        })
    }

    pub(super) fn add_to(self, problem: &mut Imported) {
        problem.cases.extend(self.cases);
        problem.case_folders = self.case_folders;
        problem.kept.extend(self.kept);
        problem.left_out.extend(self.left_out);
    }
}

/// What is known of `cases`, if they come from a problem that `folder` is or lies in. They are told by their texts.
fn records_around(folder: &Path, cases: &[Case]) -> CaseRecords {
    let file = folder.ancestors().find_map(|above| case_record_file(above).transpose()).and_then(Result::ok);
    CaseRecords::new(file.unwrap_or_default(), cases.iter().map(|case| (&*case.name, &*case.input, true)))
}

/// Of the `wanted` files below `folder`, those to keep, and a sentence that names the others.
/// Links are not followed.
pub(super) fn sort_files(
    folder: &Path,
    wanted: impl Fn(&PathBuf) -> bool,
) -> (Vec<KeptFile>, Option<String>) {
    let is_visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !is_hidden(entry.file_name()) && entry.file_name() != ARCHIVE_LITTER
    };
    let entries =
        WalkDir::new(folder).max_depth(DEEPEST).sort_by_file_name().into_iter().filter_entry(is_visible);
    let files =
        entries.flatten().filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path);
    let (mut kept, mut taken, mut unused) = (Vec::new(), HashSet::new(), Vec::new());
    for source in files.filter(wanted) {
        let within = relative(&source, folder).to_owned();
        match kept_name(&within).filter(|name| taken.insert(name.clone())) {
            Some(name) => kept.push(KeptFile { name, source }),
            None => unused.push(with_slashes(&within).into_owned()),
        }
    }
    (
        kept,
        (!unused.is_empty())
            .then(|| format!("these files are not used: {}", list_some(&unused, NAMES_SHOWN))),
    )
}

fn kept_name(path: &Path) -> Option<PathBuf> {
    let attached: PathBuf = path.iter().skip_while(|part| *part != ATTACHMENTS).collect();
    if attached.iter().count() > 1 {
        return Some(attached);
    }
    let name = path.file_name()?.to_str()?.to_ascii_lowercase();
    let (_, extension) = name.rsplit_once('.').filter(|_| STATEMENTS.contains(&name.as_str()))?;
    Some(Path::new("statement").with_extension(extension))
}
