//! Numbered files near the source, as CP Editor, CompetiTest and atcoder-tools leave them.
//!
//! CompetiTest's users choose the folder and the names, mostly in a file that lies outside the repository. So the
//! names are read off the files: the source's stem, then a number and a word such as `input`, in either order.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::findings::{Findings, FoundCase};
use crate::base::{Error, Result, name_of};
use crate::formats::archive_names::CaseSide;
use crate::formats::case_files::{holds_cases, orphan};
use crate::formats::case_names::{answer_path, half_of, pending_answer};
use crate::formats::folder::Folder;
use crate::formats::side_words::{side_of, words};
use crate::formats::survey::{FoundSource, Survey};
use crate::model::{Affixes, CaseConvention, Languages, Naming};

/// Words of a file's name that say nothing of which half it is.
const FILLERS: [&str; 6] = ["txt", "test", "case", "testcase", "tc", "sample"];
/// How a name starts that leaves the source's out.
const SHARED_STARTS: [&str; 4] = ["in", "out", "ans", "exp"];

/// A file that is half of a numbered case.
struct NumberedFile {
    path: PathBuf,
    side: CaseSide,
    number: String,
    /// What stands around the number.
    affixes: Affixes,
    /// Whether its name is one of a tool's own, and so means a case even without the other half.
    is_usual: bool,
}

/// What the file at `path` is to the source called `stem`. With an empty stem, its name leaves the source's out.
fn recognise(path: &Path, stem: &str) -> Option<NumberedFile> {
    let file = path.file_name()?.to_str()?;
    let rest = file.get(stem.len()..).filter(|rest| stem.is_empty() || rest.starts_with(['_', '-', '.']))?;
    let start = rest.find(|c: char| c.is_ascii_digit())?;
    let after = rest[start..].trim_start_matches(|c: char| c.is_ascii_digit());
    let mut telling =
        words(rest).map(|(_, word)| word).filter(|word| !FILLERS.contains(&&*word.to_lowercase()));
    let side = side_of(telling.next()?).filter(|_| telling.next().is_none())?;
    let is_usual = matches!(
        (&*rest[..start].to_lowercase(), &*after.to_lowercase()),
        ("in_" | "out_" | "_input" | "_output", ".txt") | ("_", ".in" | ".ans" | ".out")
    );
    (!after.contains(|c: char| c.is_ascii_digit())).then(|| NumberedFile {
        path: path.to_owned(),
        side,
        number: rest[start..rest.len() - after.len()].to_owned(),
        affixes: Affixes::new(&file[..stem.len() + start], after),
        is_usual,
    })
}

/// Whether the file at `path`, right inside a `tests/`, is named for one of the sources in `beside`.
pub(super) fn has_owner(path: &Path, beside: &Folder, languages: &Languages) -> bool {
    let file = name_of(path);
    let is_source = |stem: &str| beside.with_stem(stem).any(|source| languages.of_file(&source).is_some());
    let mut stems = file.match_indices(['_', '-', '.']).map(|(end, _)| &file[..end]);
    path.ancestors().nth(2) == Some(beside.path())
        && stems.any(|stem| recognise(path, stem).is_some() && is_source(stem))
}

/// The inputs `beside` a source that are named for it, such as `a.in` or `a_big.in`, and have an answer.
pub(super) fn named_for(source: &FoundSource, beside: &Folder, languages: &Languages) -> Vec<PathBuf> {
    let stem = source.path.file_stem().unwrap_or_default().to_string_lossy();
    let is_source = |stem: &str| beside.with_stem(stem).any(|source| languages.of_file(&source).is_some());
    let is_own = |path: &PathBuf| {
        let file = name_of(path);
        let mut longer = file
            .match_indices(['_', '-', '.'])
            .map(|(end, _)| &file[..end])
            .filter(|own| own.len() > stem.len());
        !file[stem.len()..].starts_with(char::is_alphabetic)
            && half_of(&file).is_some_and(|half| half.side == CaseSide::Input)
            && !longer.any(is_source)
            && [answer_path(path), path.with_extension("ans")]
                .iter()
                .any(|answer| answer != path && answer.is_file())
    };
    beside.starting(&stem).filter(is_own).collect()
}

/// The source's folder, and those in it whose names speak of cases.
pub(super) fn folders(source: &FoundSource, survey: &Survey) -> Result<Vec<PathBuf>> {
    let (beside, hidden) = (survey.listing(source.folder())?, survey.hidden(source.folder()));
    let is_for_cases = |path: &PathBuf| {
        let name = name_of(path).to_lowercase();
        let is_called = ["test", "case", "sample"].iter().any(|word| name.contains(word));
        (is_called || ["tc", "tcs", "io"].contains(&name.trim_start_matches('.'))) && path.is_dir()
    };
    let all = || beside.entries().chain(hidden.iter().flat_map(|hidden| hidden.entries()));
    let below = survey.case_folders.get(source.folder(), || all().filter(is_for_cases).take(8).collect());
    Ok([source.folder().to_owned()].into_iter().chain(below.iter().cloned()).collect())
}

/// `stated` is the naming that the user's settings give, and `is_alone` whether the source has its folder to itself.
pub(super) fn read(
    source: &FoundSource,
    survey: &Survey,
    stated: Option<Naming>,
    is_alone: bool,
    findings: &mut Findings,
) -> Result<()> {
    let stem = source.path.file_stem().unwrap_or_default().to_string_lossy();
    let mut folders = folders(source, survey)?;
    if let Some(naming) = stated {
        let listing = if naming.folder.is_dir() {
            survey.listing(&naming.folder)?
        } else {
            Folder::read_if_there(&naming.folder)?.into()
        };
        let sides = [(CaseSide::Input, &naming.input), (CaseSide::Answer, &naming.answer)];
        let files = sides.into_iter().flat_map(|(side, affixes)| {
            listing.starting(affixes.before()).filter_map(move |path| {
                let number = affixes
                    .inside(&name_of(&path))
                    .filter(|inside| inside.parse::<u64>().is_ok())?
                    .to_owned();
                Some(NumberedFile { path, side, number, affixes: affixes.clone(), is_usual: true })
            })
        });
        let files: Vec<NumberedFile> = files.collect();
        // With none there, the usual names may have been kept from before the settings.
        if !files.is_empty() {
            folders.retain(|folder| *folder != naming.folder);
        }
        findings.watched.push(naming.folder.clone());
        findings.adopt(CaseConvention::Numbered(naming));
        add_cases(files, false, findings);
    }
    for folder in folders {
        let (listing, is_beside) = (survey.listing(&folder)?, folder == source.folder());
        let starts = ['_', '-', '.'].map(|mark| format!("{stem}{mark}"));
        let own = starts
            .iter()
            .flat_map(|start| listing.starting(start))
            .filter_map(|path| recognise(&path, &stem));
        let own: Vec<NumberedFile> = own.collect();
        findings.watched.extend((!is_beside && !own.is_empty()).then(|| folder.clone()));
        add_cases(own, true, findings);

        // Names without a stem are those of any `tests/`, which is read as a whole.
        if is_beside || is_alone && !holds_cases(&name_of(&folder).to_lowercase()) {
            let starts = if is_alone { &SHARED_STARTS[..] } else { &["in_", "out_"] };
            let shared = starts
                .iter()
                .flat_map(|start| listing.starting(start))
                .filter_map(|path| recognise(&path, ""));
            add_cases(shared.filter(|file| is_alone || file.is_usual).collect(), is_alone, findings);
        }
    }
    Ok(())
}

/// Pairs `files` by their numbers. With `adopt`, a new case is named as they are.
fn add_cases(files: Vec<NumberedFile>, adopt: bool, findings: &mut Findings) {
    let numbers = |side| {
        files.iter().filter(|file| file.side == side).map(|file| &file.number).collect::<BTreeSet<_>>()
    };
    let has_pair = !numbers(CaseSide::Input).is_disjoint(&numbers(CaseSide::Answer));
    // `a_1.in` and `a_input1.txt` are two tools' cases, so files pair within a family of names.
    let family = |file: &NumberedFile| file.is_usual.then(|| file.affixes.before().ends_with('_'));
    let mut pairs: BTreeMap<_, (Vec<&NumberedFile>, Vec<&NumberedFile>)> = BTreeMap::new();
    for file in files.iter().filter(|file| file.is_usual || has_pair) {
        let pair = pairs.entry((std::cmp::Reverse(family(file)), &file.number)).or_default();
        if file.side == CaseSide::Input { pair.0.push(file) } else { pair.1.push(file) }
    }
    for ((_, number), (inputs, answers)) in pairs {
        match (&inputs[..], &answers[..]) {
            ([], [answer, ..]) if answer.is_usual => findings.files.faults.push(orphan(&answer.path)),
            ([], _) => {}
            ([first, second, ..], _) | (_, [first, second, ..]) => {
                let half = if first.side == CaseSide::Input { "an input" } else { "an answer" };
                let cause = format!("{} is {half} for the same case", name_of(&first.path));
                findings.files.faults.push(Error::at(&second.path, cause, "remove or rename one of them"));
            }
            ([input], _) => {
                if let Some(naming) = naming(input, answers.first().copied()).filter(|_| adopt) {
                    findings.adopt(CaseConvention::Numbered(naming));
                }
                let pending = || Some(pending_answer(&input.path)).filter(|path| path.is_file());
                let answer = answers.first().map(|answer| answer.path.clone()).or_else(pending);
                findings.add(FoundCase::new(number, input.path.clone(), answer));
            }
        }
    }
}

/// How the tool that wrote this case names another.
fn naming(input: &NumberedFile, answer: Option<&NumberedFile>) -> Option<Naming> {
    let answer = if input.is_usual {
        // CP Editor reads `.out` too, and writes `.ans`.
        let path = answer_path(&input.path);
        let file = name_of(&path).replace(".out", ".ans");
        let (before, after) = file.rsplit_once(&input.number)?;
        Affixes::new(before, after)
    } else {
        answer?.affixes.clone()
    };
    Some(Naming { folder: input.path.parent()?.to_owned(), input: input.affixes.clone(), answer })
}
