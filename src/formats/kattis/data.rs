//! `data/`: the cases, and the arguments that they inherit from their groups.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::flags;
use super::reader::{Format, METADATA, PackageReader, unsupported};
use super::words::{WordList, Words};
use crate::base::{Error, RealPath, Result, list_some, name_of, natural_order};
use crate::formats::archive_names::CaseSide;
use crate::formats::case_names::half_of;
use crate::formats::yaml;
use crate::model::{Case, Group, Terms};

const DEEPEST_GROUP: usize = 32;
/// Links can make a small tree seem endless.
const MOST_GROUPS: usize = 10_000;
const GROUP_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];

/// A group's file, or a case's own.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct GroupSettings {
    args: Option<WordList>,
    #[serde(alias = "input_validator_flags")]
    input_validator_args: Option<Words>,
    #[serde(alias = "output_validator_flags")]
    output_validator_args: Option<Words>,
    grading: WordList,
    grader_flags: WordList,
    static_validation_score: Option<IgnoredAny>,
    static_validator_args: IgnoredAny,
    on_reject: IgnoredAny,
    accept_score: IgnoredAny,
    reject_score: IgnoredAny,
    range: IgnoredAny,
    scoring: IgnoredAny,
    max_score: IgnoredAny,
    score_aggregation: IgnoredAny,
    require_pass: IgnoredAny,
    input_visualizer_args: IgnoredAny,
    output_visualizer_args: IgnoredAny,
    full_feedback: IgnoredAny,
    hint: IgnoredAny,
    description: IgnoredAny,
}

/// What [`PackageReader::cases`] needs to know of the rest of the package.
pub(super) struct Judging<'a> {
    /// `validator_flags` of `problem.yaml`.
    pub(super) flags: &'a [String],
    pub(super) is_custom: bool,
    pub(super) is_interactive: bool,
    pub(super) is_scored: bool,
    pub(super) validators: &'a [PathBuf],
}

pub(super) fn group_file(folder: &Path) -> Option<PathBuf> {
    GROUP_FILES.iter().map(|name| folder.join(name)).find(|path| path.exists())
}

/// The names of the groups that hold `case`, at whatever depth.
pub(super) fn groups_of(case: &Case) -> impl Iterator<Item = &str> {
    case.name.match_indices('/').map(|(end, _)| &case.name[..end])
}

/// Whether a file that is no `NAME.in` looks like an input, and does not belong to a case beside it.
fn is_misnamed_input(path: &Path) -> bool {
    let name = name_of(path);
    let stem = name.split('.').next().unwrap_or_default();
    half_of(&name).is_some_and(|half| half.side == CaseSide::Input)
        && !path.with_file_name(format!("{stem}.in")).exists()
}

/// Whether `path` is YAML that no tool reads: it is neither among the `known` names, nor the file of a case beside it.
pub(super) fn is_stray_settings(path: &Path, known: &[&str]) -> bool {
    let is_yaml = |ending: &OsStr| ending.eq_ignore_ascii_case("yaml") || ending.eq_ignore_ascii_case("yml");
    let is_of_case = path.extension().is_some_and(|own| own == "yaml") && path.with_extension("in").exists();
    path.extension().is_some_and(is_yaml) && !known.contains(&&*name_of(path)) && !is_of_case
}

/// Whether `path` is a link to a folder that it lies in.
fn leads_above(path: &Path) -> bool {
    let (target, home) = (path.real_path(), path.parent().unwrap_or(path).real_path());
    target.is_ok_and(|target| home.is_ok_and(|home| home.starts_with(target)))
}

impl PackageReader<'_> {
    /// The tree of groups, and the cases in natural order.
    pub(super) fn cases(&mut self, judging: &Judging<'_>) -> Result<(Group, Vec<Case>)> {
        let data = self.folder.join("data");
        let mut usual = Terms { exact_as_saved: true, ..Terms::default() };
        self.give_flags(&mut usual, &[], judging)
            .map_err(|error| error.in_file(&self.folder.join(METADATA)))?;
        let mut root = Group::new(self.group_terms(&data, Arc::new(usual), judging)?);
        let (mut waiting, mut unread, mut declared) = (Vec::new(), Vec::new(), Vec::new());
        for path in self.entries(&data)? {
            match name_of(&path).as_str() {
                name @ ("sample" | "secret") => waiting.push(name.to_owned()),
                name if path.is_dir() || name.ends_with(".in") => {
                    self.notes.push(format!("data/{name} is not run: only sample/ and secret/ are"));
                }
                name if is_stray_settings(&path, &GROUP_FILES) => unread.push(format!("data/{name}")),
                _ => {}
            }
        }

        let (mut cases, mut orphans, mut strays, mut groups) = (Vec::new(), Vec::new(), Vec::new(), 0);
        while let Some(group) = waiting.pop() {
            let folder = data.join(&group);
            groups += 1;
            if groups > MOST_GROUPS || group.split('/').count() > DEEPEST_GROUP {
                let cause = format!("the groups are over {DEEPEST_GROUP} deep, or over {MOST_GROUPS} in all");
                return Err(Error::at(&folder, cause, "look for a link to a folder above itself"));
            }
            let terms = self.group_terms(&folder, Arc::clone(root.terms_of(&group)), judging)?;
            root.enter(&group).terms = Arc::clone(&terms);
            if group.starts_with("secret/") && group_file(&folder).is_some() {
                declared.push(group.clone());
            }
            for path in self.entries(&folder)? {
                let name = format!("{group}/{}", name_of(&path));
                if name.ends_with(".files") {
                    return Err(unsupported(&path, "cases with files of their own"));
                } else if path.is_dir() && leads_above(&path) {
                    self.notes.push(format!("data/{name} is left out: it links to a folder above itself"));
                } else if path.is_dir() {
                    waiting.push(name);
                } else if let Some(name) = name.strip_suffix(".in") {
                    cases.push(self.case(name, path, &terms, judging)?);
                } else if name.ends_with(".ans") && !path.with_extension("in").exists() {
                    orphans.push(format!("data/{name}"));
                } else if path.extension().is_some_and(|own| own.eq_ignore_ascii_case("in")) {
                    return Err(Error::at(
                        &path,
                        "a package's inputs end in `.in`, in lower case",
                        "rename it",
                    ));
                } else if is_stray_settings(&path, &GROUP_FILES) {
                    unread.push(format!("data/{name}"));
                } else if is_misnamed_input(&path) {
                    strays.push(format!("data/{name}"));
                }
            }
        }
        if !orphans.is_empty() {
            self.notes.push(format!("answers without an input are left out: {}", list_some(&orphans, 6)));
        }
        if !strays.is_empty() {
            self.notes
                .push(format!("not judged: {}; a package's inputs end in `.in`", list_some(&strays, 6)));
        }
        if !unread.is_empty() {
            let remedy =
                format!("a group's settings are in {}, and a case's in NAME.yaml", GROUP_FILES.join(" or "));
            self.notes.push(format!("not read: {}; {remedy}", list_some(&unread, 6)));
        }
        let filled: HashSet<&str> = cases.iter().flat_map(groups_of).collect();
        declared.retain(|group| filled.contains("secret") && !filled.contains(&**group));
        if !declared.is_empty() {
            root.lacks_cases = true;
            self.notes.push(format!("these groups have settings and no cases: {}", list_some(&declared, 6)));
        }
        cases.sort_by(|a, b| natural_order(&a.name, &b.name));
        Ok((root, cases))
    }

    fn case(&self, name: &str, input: PathBuf, group: &Arc<Terms>, judging: &Judging<'_>) -> Result<Case> {
        let answer = Some(input.with_extension("ans")).filter(|path| path.exists());
        if answer.is_none() && judging.is_custom && !judging.is_interactive {
            return Err(Error::at(
                &input,
                "this input has no answer",
                "add its .ans file, which may be empty",
            ));
        }
        let own = input.with_extension("yaml");
        let has_own = self.format == Format::Current && own.exists();
        let terms = if has_own { self.apply(&own, group, judging)? } else { Arc::clone(group) };
        Ok(Case { name: name.to_owned(), input, answer, terms })
    }

    fn group_terms(&self, folder: &Path, inherited: Arc<Terms>, judging: &Judging<'_>) -> Result<Arc<Terms>> {
        match group_file(folder) {
            Some(file) => self.apply(&file, &inherited, judging),
            None => Ok(inherited),
        }
    }

    /// `terms`, with what `file` says in place of theirs.
    fn apply(&self, file: &Path, terms: &Terms, judging: &Judging<'_>) -> Result<Arc<Terms>> {
        let mut terms = terms.clone();
        self.refuse_constants(file)?;
        let settings: GroupSettings = yaml::read(file)?;
        let bends = |flag: &&String| {
            ["always_accept", "accept_if_any_accepted", "ignore_sample"].contains(&flag.as_str())
        };
        if settings.grading.0.iter().any(|word| word == "custom") {
            return Err(unsupported(file, "custom graders (`grading: custom`)"));
        } else if let Some(flag) = settings.grader_flags.0.iter().find(bends).filter(|_| !judging.is_scored) {
            return Err(unsupported(
                file,
                &format!("graders (`{flag}`) in a problem that is not `type: scoring`"),
            ));
        } else if settings.static_validation_score.is_some() {
            return Err(unsupported(file, "static validators"));
        }
        if let Some(WordList(args)) = settings.args {
            terms.solution_args = args;
        }
        if let Some(words) = settings.input_validator_args {
            let of = |path: &PathBuf| {
                let (name, stem) = (name_of(path), path.file_stem().unwrap_or_default().to_string_lossy());
                let args = match &words {
                    Words::List(args) => args,
                    Words::ByName(all) => all.get(&name).or_else(|| all.get(&*stem))?,
                };
                (!args.is_empty()).then(|| (name, args.clone()))
            };
            terms.validator_args = judging.validators.iter().filter_map(of).collect();
        }
        if let Some(words) = settings.output_validator_args {
            let own = match words {
                Words::List(args) => args,
                Words::ByName(all) => all.into_values().flatten().collect(),
            };
            self.give_flags(&mut terms, &own, judging).map_err(|error| error.in_file(file))?;
        }
        Ok(Arc::new(terms))
    }

    fn give_flags(&self, terms: &mut Terms, own: &[String], judging: &Judging<'_>) -> Result<()> {
        let all = [judging.flags, own].concat();
        if judging.is_custom {
            terms.checker_args = all;
        } else {
            terms.rules = flags::rules(&all, self.format)?;
        }
        Ok(())
    }
}
