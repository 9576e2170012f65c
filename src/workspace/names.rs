//! Problems by the short names that people type: `magic`, `118d`, `1008`, `d`.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::layout::{SOLUTIONS, Workspace};
use crate::base::{Error, PROBLEM_TOML, Result, Size, Url, list_some, natural_order, nearest, read_text};
use crate::formats::Folder;

const SEPARATORS: [char; 5] = ['/', '-', '_', '.', ' '];

/// A workspace's problem, by its path below `problems/`.
struct Listed {
    slug: String,
    folder: PathBuf,
}

impl Listed {
    fn has_code(&self, typed: &str) -> bool {
        spells(&self.slug, typed)
            || typed.bytes().all(|byte| byte.is_ascii_digit())
                && address_has(&self.folder, typed, |c| !c.is_ascii_digit())
    }

    /// Whether `typed` is its code, as opposed to a name that a new problem could have.
    fn is_known_by(&self, typed: &str) -> bool {
        let is_number = typed.bytes().all(|byte| byte.is_ascii_digit());
        let is_coded = split_contest(&self.slug).is_some_and(|(_, name)| is_index(name));
        if is_number {
            // `1-two-sum`, `boj-1008` and `cf-7-a` have a number, and `two-sum-2` and `abc100` have none.
            let is_likely = is_coded || self.slug.starts_with(typed) || typed.len() > 2;
            return is_likely && self.slug.split(SEPARATORS).any(|word| word == typed)
                || address_has(&self.folder, typed, |c| !c.is_alphanumeric());
        }
        is_coded
            && (is_index(typed) || typed.contains(|c: char| c.is_ascii_digit()))
            && spells(&self.slug, typed)
    }
}

fn listed(workspace: &Workspace) -> Result<Vec<Listed>> {
    Ok(workspace
        .problems()?
        .into_iter()
        .map(|folder| Listed { slug: workspace.id_of(&folder), folder })
        .collect())
}

/// A folder's `problem.toml`, or those of its lines that can be read if it is broken.
pub(crate) fn saved_settings(folder: &Path) -> Option<toml::Table> {
    let text = read_text(&Folder::read(folder).ok()?.all(PROBLEM_TOML).next()?, Size::mib(1)).ok()?;
    let readable_lines = || text.lines().rev().filter_map(|line| line.parse::<toml::Table>().ok()).flatten();
    Some(text.parse().unwrap_or_else(|_| readable_lines().collect()))
}

/// Whether `word` is a task's letter, such as `d` or `d2`.
fn is_index(word: &str) -> bool {
    match word.as_bytes() {
        [letter] | [letter, b'0'..=b'9'] => letter.is_ascii_alphabetic(),
        _ => word.eq_ignore_ascii_case("ex"),
    }
}

/// A slug's contest, and its problem's name within that: `round1/a`, or `cf-118-d`.
pub(crate) fn split_contest(slug: &str) -> Option<(&str, &str)> {
    slug.rsplit_once('/').or_else(|| slug.rsplit_once(['-', '_']).filter(|(_, index)| is_index(index)))
}

/// When a problem's solution was last saved, or else its folder changed.
pub(crate) fn last_saved(folder: &Path) -> Option<SystemTime> {
    let solution = Folder::read(folder).ok()?.called_solution().next();
    solution.as_deref().unwrap_or(folder).metadata().and_then(|file| file.modified()).ok()
}

/// Whether some run of the words of `slug` spells `typed`, when the marks between words are left out.
fn spells(slug: &str, typed: &str) -> bool {
    let (slug, typed) = (slug.to_lowercase(), typed.replace(SEPARATORS, ""));
    let words: Vec<&str> = slug.split(SEPARATORS).collect();
    let ends_at = |start: usize, end: usize| {
        let run = words[start..=end].concat();
        // `300a` is a way to write `abc300-a`.
        let is_number = typed.starts_with(|c: char| c.is_ascii_digit());
        run == typed || is_number && run.trim_start_matches(char::is_alphabetic) == typed
    };
    !typed.is_empty() && (0..words.len()).any(|start| (start..words.len()).any(|end| ends_at(start, end)))
}

/// Whether `number` stands in a problem's address between characters that `end` one.
fn address_has(folder: &Path, number: &str, end: fn(char) -> bool) -> bool {
    let address = saved_settings(folder).and_then(|settings| Url::lenient(settings.get("url")?.as_str()?));
    address.is_some_and(|url| {
        let parts = url.segments().into_iter().chain(url.query());
        parts.flat_map(|part| part.split(end)).any(|own| own == number)
    })
}

/// The contest among whose problems or attempts `current` lies.
fn contest_around<'a>(workspace: &Workspace, all: &'a [Listed], current: &Path) -> Option<&'a str> {
    let among_attempts = current.strip_prefix(workspace.root().join(SOLUTIONS));
    let current = among_attempts.map_or_else(|_| current.to_owned(), |slug| workspace.problem_folder(slug));
    let is_here = |problem: &&Listed| {
        current.starts_with(&problem.folder)
            || problem.slug.contains('/') && problem.folder.parent() == Some(&current)
    };
    all.iter().filter(is_here).find_map(|problem| Some(split_contest(&problem.slug)?.0))
}

/// The problem called `index` in the contest `around`, or without one in that last worked on.
fn in_latest_contest<'a>(all: &'a [Listed], index: &str, around: Option<&'a str>) -> Option<&'a Listed> {
    let members = || all.iter().filter_map(|problem| Some((problem, split_contest(&problem.slug)?)));
    let is_wanted =
        |own: &str| own.split(['-', '_']).next().is_some_and(|first| first.eq_ignore_ascii_case(index));
    members().find(|(_, (_, own))| is_wanted(own))?;
    let latest = || {
        let timed = members().map(|member| (last_saved(&member.0.folder), member));
        timed
            .max_by(|a, b| a.0.cmp(&b.0).then_with(|| natural_order(a.1.1.0, b.1.1.0)))
            .map(|(_, (_, (contest, _)))| contest)
    };
    let contest = around.or_else(latest)?;
    let found: Vec<_> = members().filter(|(_, (own, name))| *own == contest && is_wanted(name)).collect();
    let exact = found.iter().find(|(_, (_, name))| name.eq_ignore_ascii_case(index));
    exact.or(found.first().filter(|_| found.len() == 1)).map(|(problem, _)| *problem)
}

/// The folders of the problems that `typed` may mean, by the closest kind of match that finds any.
pub(super) fn candidates(workspace: &Workspace, typed: &str, current: &Path) -> Result<Vec<PathBuf>> {
    let (all, typed) = (listed(workspace)?, typed.to_lowercase());
    let matching = |is_meant: &dyn Fn(&Listed) -> bool| -> Vec<PathBuf> {
        all.iter().filter(|problem| is_meant(problem)).map(|problem| problem.folder.clone()).collect()
    };
    let whole = matching(&|problem| problem.slug.to_lowercase() == typed);
    let around = || contest_around(workspace, &all, current);
    // In a contest, a letter means no problem of another.
    let only_in = matches!(typed.as_bytes(), [b'a'..=b'z']).then(around).flatten();
    let partial = matching(&|problem| match (only_in, split_contest(&problem.slug)) {
        (Some(contest), Some((own, name))) => own == contest && name.to_lowercase().contains(&typed),
        (Some(_), None) => false,
        (None, _) => problem.slug.to_lowercase().contains(&typed),
    });
    if !whole.is_empty() {
        return Ok(whole);
    } else if partial.len() == 1 {
        return Ok(partial);
    } else if let Some(problem) = in_latest_contest(&all, &typed, around()) {
        return Ok(vec![problem.folder.clone()]);
    } else if only_in.is_some() {
        return Ok(partial);
    }
    // A number or a code counts only as a whole, so it says more than a part of a slug does.
    let is_code = typed.contains(|c: char| c.is_ascii_digit());
    let coded = matching(&|problem| (is_code || partial.is_empty()) && problem.has_code(&typed));
    Ok(if coded.is_empty() { partial } else { coded })
}

/// The folders of the problems whose code, letter or number is `typed`. A word of a title is none of those.
pub(crate) fn coded(workspace: &Workspace, typed: &str) -> Result<Vec<PathBuf>> {
    let all = listed(workspace)?.into_iter();
    Ok(all
        .filter(|problem| problem.is_known_by(&typed.to_lowercase()))
        .map(|problem| problem.folder)
        .collect())
}

pub(super) fn nearest_slug(workspace: &Workspace, typed: &str) -> Result<Option<String>> {
    let all = listed(workspace)?;
    Ok(nearest(typed, all.iter().map(|problem| problem.slug.as_str())).map(str::to_owned))
}

/// The one folder among the `candidates` for `typed`.
pub(crate) fn only(workspace: &Workspace, typed: &str, mut candidates: Vec<PathBuf>) -> Result<PathBuf> {
    if candidates.len() > 1 {
        let slugs: Vec<String> = candidates.iter().map(|folder| workspace.id_of(folder)).collect();
        let cause = format!("`{typed}` is ambiguous: it is part of {}", list_some(&slugs, 8));
        return Err(Error::new(cause, "type more of the name"));
    }
    let Some(folder) = candidates.pop() else {
        let remedy = match nearest_slug(workspace, typed)? {
            Some(near) => format!("did you mean `{near}`?"),
            None => "`judge list` shows the problems".to_owned(),
        };
        return Err(Error::new(format!("no problem is called `{typed}`"), remedy));
    };
    Ok(folder)
}

fn attempts_in(workspace: &Workspace, folder: &Path) -> Vec<PathBuf> {
    Folder::read(folder).map(|folder| folder.sources(workspace.languages())).unwrap_or_default()
}

/// The attempt that `SLUG/NAME` spells in full. No looser match, such as the slug `SLUG-NAME`, comes before it.
pub(super) fn attempt_in_full(workspace: &Workspace, name: &Path) -> Option<PathBuf> {
    let problem = workspace.problem_folder(name.parent().filter(|slug| slug.parent().is_some())?);
    let sources = attempts_in(workspace, &workspace.attempts_folder(&problem)?);
    sources.into_iter().find(|source| source.file_stem() == name.file_name())
}

/// The source in `attempts` whose stem is `name`, or else the only one whose stem holds it.
pub(super) fn attempt_called(workspace: &Workspace, attempts: &Path, name: &str) -> Result<Option<PathBuf>> {
    let mut sources = attempts_in(workspace, attempts);
    let stem = |source: &PathBuf| source.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    if let Some(exact) = sources.iter().find(|source| stem(source) == name) {
        return Ok(Some(exact.clone()));
    }
    sources.retain(|source| stem(source).to_lowercase().contains(&name.to_lowercase()));
    if sources.len() > 1 {
        let stems: Vec<String> = sources.iter().map(stem).collect();
        let cause = format!("`{name}` is ambiguous: it is part of {}", list_some(&stems, 8));
        return Err(Error::at(attempts, cause, "type more of the name"));
    }
    Ok(sources.pop())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_counts_only_in_whole_words() {
        for (slug, typed, expected) in [
            ("cf-118-d", "118d", true),
            ("cf-1118-d", "118d", false),
            ("cf-118-d2", "118d", false),
            ("abc300/a", "abc300_a", true),
            ("abc300-a", "300a", true),
            ("abc1300-a", "300a", false),
            ("a", "-", false),
        ] {
            assert_eq!(spells(slug, typed), expected, "{slug} {typed}");
        }
    }
}
