//! Finds a problem's cases, in the layouts that sites and other tools leave them in.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::archive_names::{self, CaseSide};
use super::case_names::{Half, folder_side, half_of, pending_answer, recognise};
use super::folder::Folder;
use super::misplaced::{is_for_one_problem, misplaced_note};
use super::side_words;
use crate::base::{
    Error, IoContext, Result, identical, is_hidden, list_some, name_of, natural_order, open_text, relative,
    with_slashes,
};
use crate::model::{Case, Cases, Group, NO_INPUT};

/// The folders that hold cases. New cases go into the first that exists, unless it is `input/`.
pub(crate) const CASE_FOLDERS: [&str; 3] = ["tests", "test", "input"];
const DEEPEST_GROUP: usize = 32;
/// What macOS adds to a zip file.
pub(crate) const ARCHIVE_LITTER: &str = "__MACOSX";
/// The folder of files for contestants, which may look like cases.
pub(crate) const ATTACHMENTS: &str = "attachments";
/// The folders of a problem in which what looks like a case is none.
const WITHOUT_CASES: [&str; 5] = [ATTACHMENTS, "include", "other-answers", "target", "tools"];
/// How much of any other folder is searched for cases that were put there by mistake.
const MOST_LOOKED_AT: usize = 1000;
/// Links to folders can make a small tree seem endless.
const MOST_LINKED_FOLDERS: usize = 1000;

/// Whether a folder of this name, in lower case, can hold a problem's case files.
pub(crate) fn holds_cases(name: &str) -> bool {
    CASE_FOLDERS.contains(&name) || name == "output"
}

/// What a problem's case folders hold.
#[derive(Clone, Debug, Default)]
pub(crate) struct CaseFiles {
    /// In natural order.
    pub(crate) found: Vec<Case>,
    /// Files that look like cases and cannot be used.
    pub(super) faults: Vec<Error>,
    /// Answers without an input, by their case's name.
    orphans: Vec<(String, PathBuf)>,
    /// Why each thing that is no case was passed over, in a folder that is no problem's.
    pub(crate) skipped: Vec<Error>,
    /// Files that could be taken for cases, and are none.
    pub(super) strays: Vec<PathBuf>,
    /// Helpers and settings that lie among the cases.
    misplaced: Vec<PathBuf>,
    /// Whether the folder holds much else than cases.
    is_mixed: bool,
}

type Halves = Vec<(Half, PathBuf)>;

impl CaseFiles {
    /// The folder that new cases go into.
    pub(crate) fn folder_for_new(problem: &Folder) -> PathBuf {
        let existing = CASE_FOLDERS[..2].iter().flat_map(|name| problem.all(name)).find(|path| path.is_dir());
        existing.unwrap_or_else(|| problem.path().join(CASE_FOLDERS[0]))
    }

    /// Whether a case that is saved under `name` is found again by that name.
    pub(crate) fn keeps_name(name: &str) -> bool {
        name.split('/').count() <= DEEPEST_GROUP
            && name.split('/').all(|part| part != ARCHIVE_LITTER)
            && recognise(&format!("{name}.in")).is_some_and(|half| half.name == name)
    }

    pub(crate) fn scan(problem: &Folder, root: &Group) -> Self {
        let mut cases = Self::default();
        let mut by_key: BTreeMap<String, Halves> = BTreeMap::new();
        // HackerRank's `output/` counts only beside its `input/`.
        let answers = problem.all("input").next().map(|_| "output");
        for name in CASE_FOLDERS.into_iter().chain(answers) {
            for top in problem.all(name).filter(|top| !top.is_file()) {
                let base = if folder_side(name).is_some() { problem.path() } else { &top };
                cases.walk(&top, base, &mut by_key);
            }
        }
        cases.paired(by_key, root)
    }

    /// The cases in a folder that is no problem's, wherever in it they lie.
    pub(crate) fn scan_anywhere(folder: &Path) -> Self {
        let (mut cases, mut by_key) = (Self { is_mixed: true, ..Self::default() }, BTreeMap::new());
        cases.walk(folder, folder, &mut by_key);
        let mut cases = cases.paired(by_key, &Group::default());
        // A compiler's output is no answer.
        cases.orphans.retain(|(_, path)| !path.ends_with("a.out"));
        cases
    }

    fn paired(mut self, by_key: BTreeMap<String, Halves>, root: &Group) -> Self {
        for mut halves in by_key.into_values() {
            self.drop_guesses(&mut halves);
            // Letter case tells cases apart only where it has to.
            let inputs = halves.iter().filter(|(half, _)| half.side == CaseSide::Input).count();
            let mut pairs: BTreeMap<String, Halves> = BTreeMap::new();
            for (half, path) in halves {
                let key = if inputs > 1 { half.key.clone() } else { String::new() };
                pairs.entry(key).or_default().push((half, path));
            }
            for halves in pairs.into_values() {
                if let Err(fault) = self.pair(halves, root) {
                    self.faults.push(fault);
                }
            }
        }
        self.found.sort_by(|a, b| natural_order(&a.name, &b.name));
        self
    }

    /// Sets aside the guessed among `halves` that are not the very half that a case lacks.
    fn drop_guesses(&mut self, halves: &mut Halves) {
        let count = |side, is_guessed| {
            halves.iter().filter(|(half, _)| (half.side, half.is_guessed) == (side, is_guessed)).count()
        };
        let is_usable = |side| count(side, false) > 0 || count(side, true) == 1;
        let is_needed =
            |side| count(side, false) == 0 && is_usable(CaseSide::Input) && is_usable(CaseSide::Answer);
        let needed: Vec<CaseSide> =
            [CaseSide::Input, CaseSide::Answer].into_iter().filter(|&side| is_needed(side)).collect();
        let dropped = halves.extract_if(.., |(half, _)| half.is_guessed && !needed.contains(&half.side));
        self.strays.extend(dropped.map(|(_, path)| path).filter(|_| !self.is_mixed));
    }

    /// Makes one case of `halves`, or sets them aside if none is an input.
    fn pair(&mut self, mut halves: Halves, root: &Group) -> Result<()> {
        halves.sort_by(|a, b| a.1.cmp(&b.1));
        let (inputs, answers): (Halves, Halves) =
            halves.into_iter().partition(|(half, _)| half.side == CaseSide::Input);
        let Some((half, input)) = sole(inputs, "input")? else {
            self.orphans.extend(answers.into_iter().map(|(half, path)| (half.name, path)));
            return Ok(());
        };
        if answers.is_empty() && input.file_name().is_some_and(archive_names::needs_answer) {
            return Ok(());
        }
        let answer = sole(answers, "answer")?.map(|(_, path)| path);
        let answer = answer.or_else(|| Some(pending_answer(&input)).filter(|path| path.is_file()));
        self.found.push(root.case(half.name, input, answer));
        Ok(())
    }

    /// Names the files that look as if they counted, and do not.
    pub(super) fn notes(&self, root: &Path) -> Vec<String> {
        let mut names: Vec<_> = self.strays.iter().map(|path| with_slashes(relative(path, root))).collect();
        names.sort_by(|a, b| natural_order(a, b));
        let remedy = "a case is NAME.in and NAME.out in tests/";
        let strays = (!names.is_empty()).then(|| format!("not judged: {}; {remedy}", list_some(&names, 4)));
        strays.into_iter().chain(misplaced_note(self.misplaced.iter().cloned(), root)).collect()
    }

    /// Counts as strays the cases that lie elsewhere in the problem's folder, where none is read.
    pub(super) fn look_beside(&mut self, problem: &Folder) {
        let is_elsewhere = |path: &PathBuf| {
            let name = name_of(path).to_lowercase();
            !holds_cases(&name) && !WITHOUT_CASES.contains(&&*name) && !side_words::is_other_file(&name)
        };
        let mut sides: BTreeMap<String, (Option<PathBuf>, bool)> = BTreeMap::new();
        for top in problem.entries().filter(is_elsewhere) {
            for entry in WalkDir::new(top).max_depth(3).into_iter().flatten().take(MOST_LOOKED_AT) {
                if side_words::is_plainly_case(&name_of(entry.path()).to_lowercase())
                    && entry.file_type().is_file()
                {
                    self.strays.push(entry.into_path());
                    continue;
                }
                let half = half_of(&with_slashes(relative(entry.path(), problem.path())));
                let Some(Half { side, key, .. }) = half.filter(|_| !entry.file_type().is_dir()) else {
                    continue;
                };
                let (input, has_answer) = sides.entry(key.to_lowercase()).or_default();
                match side {
                    CaseSide::Input => *input = Some(entry.into_path()),
                    CaseSide::Answer => *has_answer = true,
                }
            }
        }
        self.strays
            .extend(sides.into_values().filter_map(|(input, has_answer)| input.filter(|_| has_answer)));
    }

    /// Leaves out whatever was made of the files that are not `wanted`.
    pub(super) fn keep(&mut self, wanted: impl Fn(&Path) -> bool) {
        self.found.retain(|case| wanted(&case.input));
        self.orphans.retain(|(_, path)| wanted(path));
        self.strays.retain(|path| wanted(path));
    }

    /// Takes over all that `other` has but its cases, which it gives back.
    pub(super) fn absorb(&mut self, other: Self) -> Vec<Case> {
        self.faults.extend(other.faults.into_iter().chain(other.skipped));
        self.orphans.extend(other.orphans);
        self.strays.extend(other.strays);
        self.misplaced.extend(other.misplaced);
        other.found
    }

    /// Passes over the answers that have no input.
    pub(crate) fn without_orphans(self) -> Self {
        Self { orphans: Vec::new(), ..self }
    }

    /// Adds `listed`, in place of whatever was made of their files.
    pub(crate) fn put_first(&mut self, mut listed: Vec<Case>) {
        let files: HashSet<PathBuf> =
            listed.iter().flat_map(|case| case.answer.iter().chain([&case.input])).cloned().collect();
        self.orphans.retain(|(_, path)| !files.contains(path));
        self.strays.retain(|path| !files.contains(path));
        listed.extend(self.found.drain(..).filter(|case| !files.contains(&case.input)));
        self.found = listed;
    }

    /// The cases, unless a file among them cannot be used: judging without it could show a false green.
    pub(crate) fn complete(self) -> Result<Vec<Case>> {
        self.fault().map_or(Ok(self.found), Err)
    }

    fn fault(&self) -> Option<Error> {
        self.faults.first().cloned().or_else(|| self.orphans.first().map(|(_, path)| orphan(path)))
    }

    /// The cases, with each folder that they lie in added to the tree of `root`.
    pub(super) fn into_cases(mut self, mut root: Group) -> Cases {
        self.found.sort_by(|a, b| natural_order(&a.name, &b.name));
        for (group, _) in self.found.iter().filter_map(|case| case.name.rsplit_once('/')) {
            root.enter(group);
        }
        Cases {
            root: Arc::new(root),
            found: self.complete().map(Arc::from),
            question: None,
            in_place: None,
            generation: None,
            made: None,
            records: Arc::default(),
        }
    }

    /// Adds a case that reads nothing. An answer that has no input is its answer; without one, it is called `name`.
    pub(super) fn assume_no_input(&mut self, name: &str, root: &Group) {
        let (name, answer) =
            self.orphans.pop().map_or_else(|| (name.to_owned(), None), |(name, path)| (name, Some(path)));
        self.found.push(root.case(name, NO_INPUT.into(), answer));
    }

    fn walk(&mut self, top: &Path, base: &Path, by_key: &mut BTreeMap<String, Halves>) {
        let (is_mixed, mut linked_folders) = (self.is_mixed, 0);
        let wanted = |entry: &walkdir::DirEntry| {
            entry.depth() == 0
                || !is_hidden(entry.file_name())
                    && entry.file_name() != ARCHIVE_LITTER
                    && !(is_mixed && entry.file_name() == ATTACHMENTS)
        };
        let half_at = |path: &Path| half_of(&with_slashes(path.strip_prefix(base).ok()?));
        for entry in
            WalkDir::new(top).follow_links(true).max_depth(DEEPEST_GROUP).into_iter().filter_entry(wanted)
        {
            match entry {
                Ok(entry) if entry.file_type().is_dir() && entry.depth() == DEEPEST_GROUP => {
                    let cause = format!("it lies {DEEPEST_GROUP} folders deep");
                    self.faults.push(Error::at(entry.path(), cause, "move its cases up"));
                }
                Ok(entry) if entry.file_type().is_dir() => {
                    linked_folders += usize::from(entry.path_is_symlink());
                    if linked_folders > MOST_LINKED_FOLDERS {
                        let cause =
                            format!("it leads through more than {MOST_LINKED_FOLDERS} links to folders");
                        return self.faults.push(Error::at(top, cause, "remove some of them"));
                    }
                }
                Ok(entry) => {
                    if let Some(half) = half_at(entry.path()) {
                        by_key.entry(half.key.to_lowercase()).or_default().push((half, entry.into_path()));
                    } else if !is_mixed && side_words::looks_like_case(&name_of(entry.path())) {
                        self.strays.push(entry.into_path());
                    } else if !is_mixed && is_for_one_problem(entry.path()) {
                        self.misplaced.push(entry.into_path());
                    }
                }
                Err(error) => {
                    let path = error.path().unwrap_or(top);
                    // Editors leave hidden links to nowhere as locks.
                    if path.file_name().is_some_and(is_hidden) {
                        continue;
                    }
                    let is_unrelated = is_mixed && path != top && half_at(path).is_none();
                    let list = if is_unrelated { &mut self.skipped } else { &mut self.faults };
                    list.push(match error.io_error() {
                        Some(cause) => Error::io("read it", cause).in_file(path),
                        None => Error::at(path, "it links to a folder above itself", "remove the link"),
                    });
                }
            }
        }
    }
}

pub(super) fn orphan(answer: &Path) -> Error {
    Error::at(answer, "this answer has no input", "add the input beside it, or remove it")
}

/// The first of several files for one purpose, provided that they all say the same.
fn sole(files: Halves, purpose: &str) -> Result<Option<(Half, PathBuf)>> {
    let mut files = files.into_iter();
    let Some((half, first)) = files.next() else { return Ok(None) };
    for (_, other) in files {
        if !identical(&open_text(&first)?, &open_text(&other)?).on("read", &other)? {
            let shared = first.iter().zip(&other).take_while(|(a, b)| a == b).count();
            let rival: PathBuf = first.iter().skip(shared).collect();
            let cause = format!("{} is a different {purpose} for the same case", with_slashes(&rival));
            return Err(Error::at(&other, cause, "remove or rename one of them"));
        }
    }
    Ok(Some((half, first)))
}
