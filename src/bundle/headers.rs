//! Puts the user's own headers into a C or C++ source.
//!
//! Nothing is preprocessed. A header takes the place of the line that includes it, under the same
//! conditions, so the site's compiler reads what the local one did.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::c_lines::{CLine, leading_word, lines};
use super::tree::folder_of;
use crate::base::{Error, IoContext, RealPath, Result, Size};
use crate::model::{Language, Project, included};
use crate::source::Files;

const DEEPEST: usize = 200;
const LARGEST: Size = Size::mib(16);
/// Headers that come with a site's compiler, even if the user keeps a copy, as of `bits/stdc++.h` on macOS.
const OF_THE_SITE: [&str; 3] = ["bits/", "ext/", "boost/"];
const OF_THE_SYSTEM: [&str; 2] = ["/usr/include", "/usr/lib"];
const HAS_INCLUDE: &str = "__has_include";

/// `text` with its headers in it. One that includes none of the user's comes out as it is.
pub(super) fn inlined(
    path: &Path,
    text: &str,
    files: &Files,
    language: &Language,
    project: &Project,
) -> Result<String> {
    let mut inliner = Inliner {
        files: files.clone(),
        folders: search_folders(path, language, project),
        macros: flag_values(&language.compile, "-D")
            .map(|given| (leading_word(given).to_owned(), Some(true)))
            .collect(),
        branches: vec![Branch::default()],
        ..Inliner::default()
    };
    inliner.file(path, &lines(&super::as_compiled(text)), 0)?;
    Ok(if inliner.has_changed { inliner.text } else { text.to_owned() })
}

/// What follows each `flag` in a command, in the same word or the next.
fn flag_values<'a>(words: &'a [String], flag: &'a str) -> impl Iterator<Item = &'a str> {
    words.iter().enumerate().filter_map(move |(index, word)| match word.strip_prefix(flag)? {
        "" => words.get(index + 1).map(String::as_str),
        attached => Some(attached),
    })
}

/// Where the compiler finds the user's headers, in its order.
fn search_folders(source: &Path, language: &Language, project: &Project) -> Vec<PathBuf> {
    let named = |flag| {
        flag_values(&language.compile, flag).flat_map(|folder| match folder {
            "{include}" => {
                [folder_of(source).to_owned()].into_iter().chain(project.include_folders.clone()).collect()
            }
            folder => vec![project.root.join(folder)],
        })
    };
    let listed = |variable| {
        let list = std::env::var_os(variable).into_iter();
        list.flat_map(|list| {
            std::env::split_paths(&list).map(|folder| project.root.join(folder)).collect::<Vec<_>>()
        })
    };
    let own_list = if language.name == "c" { "C_INCLUDE_PATH" } else { "CPLUS_INCLUDE_PATH" };
    let early = named("-iquote").chain(named("-I")).chain(listed("CPATH")).chain(named("-isystem"));
    let all = early.chain(listed(own_list)).chain(["/usr/local/include".into()]).chain(named("-idirafter"));
    all.filter(|folder| !OF_THE_SYSTEM.iter().any(|system| folder.starts_with(system))).collect()
}

/// The positions of the `#ifndef` and the `#endif` that enclose all of a header.
fn include_guard(lines: &[CLine<'_>]) -> Option<[usize; 2]> {
    let mut code = lines.iter().enumerate().filter(|(_, line)| !line.code.trim().is_empty());
    let mut next = || {
        code.find(|(_, line)| line.directive() != Some(("pragma", "once")))
            .map(|(at, line)| (at, line.directive()))
    };
    let ((first, Some(("ifndef", guard))), (mut last, Some(("define", definition)))) = (next()?, next()?)
    else {
        return None;
    };
    let mut depth = 1;
    while depth > 0 {
        let (at, directive) = next()?;
        match directive {
            Some(("if" | "ifdef" | "ifndef", _)) => depth += 1,
            Some(("endif", _)) => depth -= 1,
            Some(("else" | "elif", _)) if depth == 1 => return None,
            _ => {}
        }
        last = at;
    }
    (next().is_none() && leading_word(definition) == guard).then_some([first, last])
}

/// One branch of an `#if`, or the file around all of them.
#[derive(Default)]
struct Branch {
    is_skipped: bool,
    /// Whether this branch or an earlier one is sure to be taken.
    is_decided: bool,
    /// The guarded headers that it has put in, which the rest of it need not repeat.
    headers: BTreeSet<PathBuf>,
}

#[derive(Default)]
struct Inliner {
    files: Files,
    folders: Vec<PathBuf>,
    /// Whether each macro that the command or the text so far has touched is defined, where that is sure.
    macros: BTreeMap<String, Option<bool>>,
    /// A number for each header with `#pragma once` that may have to be put in again.
    guards: BTreeMap<PathBuf, usize>,
    branches: Vec<Branch>,
    text: String,
    has_changed: bool,
}

impl Inliner {
    fn file(&mut self, path: &Path, lines: &[CLine<'_>], depth: usize) -> Result<()> {
        // What a header includes is in once it is, whichever way its own guard goes.
        let guard = include_guard(lines).filter(|_| depth > 0);
        let mut number = 1;
        for (index, line) in lines.iter().enumerate() {
            let fault = |cause: String, remedy: &str| Error::at(path, cause, remedy).on_line(number);
            let next = number + line.text.matches('\n').count();
            match line.directive().filter(|_| guard.is_none_or(|guard| !guard.contains(&index))) {
                Some(("include", operand)) if !self.is_skipped() => {
                    let Some(name) = included(&line.code) else {
                        let cause = format!(
                            "`#include {operand}` names its file through a macro, so it cannot be bundled"
                        );
                        return Err(fault(cause, "write the file's name there"));
                    };
                    if depth == DEEPEST || self.text.len() as u64 > LARGEST.as_bytes() {
                        let cause =
                            format!("headers are included more than {DEEPEST} deep, or past {LARGEST}");
                        return Err(fault(cause, "give each header a `#pragma once`"));
                    }
                    if let Some(header) = self.find(name, operand, path) {
                        self.header(&header, depth + 1)?;
                        self.text.extend((depth == 0).then(|| format!("#line {next}\n")));
                    } else {
                        self.text += line.text;
                    }
                }
                Some(("pragma", "once")) if depth > 0 => {}
                Some((keyword, operand)) => {
                    self.follow(keyword, operand);
                    let answered = self.with_answers(&line.code, path).filter(|_| keyword.ends_with("if"));
                    self.has_changed |= answered.is_some();
                    self.text += answered.as_deref().unwrap_or(line.text);
                }
                None => self.text += line.text,
            }
            number = next;
        }
        Ok(())
    }

    fn header(&mut self, path: &Path, depth: usize) -> Result<()> {
        self.has_changed = true;
        let identity = path.real_path().on("read", path)?;
        if self.branches.iter().any(|branch| branch.headers.contains(&identity)) {
            return Ok(());
        }
        let text = self.files.text(path)?;
        let lines = lines(&text);
        let is_once = lines.iter().any(|line| line.directive() == Some(("pragma", "once")));
        if let Some(branch) = self.branches.last_mut().filter(|_| is_once || include_guard(&lines).is_some())
        {
            branch.headers.insert(identity.clone());
        }
        if !is_once || self.branches.len() == 1 && !self.guards.contains_key(&identity) {
            return self.file(path, &lines, depth);
        }
        let count = self.guards.len();
        let guard = format!("BUNDLED_HEADER_{}", self.guards.entry(identity).or_insert(count));
        self.text += &format!("#ifndef {guard}\n#define {guard}\n");
        self.file(path, &lines, depth)?;
        self.text += "#endif\n";
        Ok(())
    }

    /// The user's header that the file at `includer` asks for. `written` starts with its quote or bracket.
    fn find(&self, name: &str, written: &str, includer: &Path) -> Option<PathBuf> {
        let beside = written.starts_with('"').then(|| folder_of(includer));
        let folders = beside.into_iter().chain(self.folders.iter().map(PathBuf::as_path));
        let is_own = !OF_THE_SITE.iter().any(|start| name.starts_with(start));
        folders.map(|folder| folder.join(name)).find(|header| is_own && header.is_file())
    }

    /// A condition with 1 for each `__has_include` of a user's header, unless it has none.
    fn with_answers(&self, condition: &str, includer: &Path) -> Option<String> {
        let mut parts = condition.split(HAS_INCLUDE);
        let mut answered = parts.next()?.to_owned();
        for part in parts {
            let found = || {
                let (written, rest) = part.trim_start().strip_prefix('(')?.trim_start().split_once(')')?;
                self.find(written.trim_matches(['"', '<', '>', ' ']), written, includer).map(|_| rest)
            };
            answered.extend(found().map_or([HAS_INCLUDE, part], |rest| ["1", rest]));
        }
        (answered != condition).then_some(answered)
    }

    fn is_skipped(&self) -> bool {
        self.branches.iter().any(|branch| branch.is_skipped)
    }

    /// Keeps track of conditions far enough to leave out a header that is only for debugging, as under `#ifdef LOCAL`.
    fn follow(&mut self, keyword: &str, operand: &str) {
        let holds = match keyword {
            "ifdef" | "elifdef" => self.is_defined(operand),
            "ifndef" | "elifndef" => self.is_defined(operand).map(|defined| !defined),
            "if" | "elif" => self.holds(operand),
            "else" => Some(true),
            "define" | "undef" if !self.is_skipped() => {
                self.macros.insert(leading_word(operand).to_owned(), None);
                return;
            }
            "endif" => None,
            _ => return,
        };
        let ends_one = !keyword.starts_with("if") && self.branches.len() > 1;
        let was_decided = self.branches.pop_if(|_| ends_one).is_some_and(|branch| branch.is_decided);
        if keyword != "endif" {
            let (is_skipped, is_decided) =
                (was_decided || holds == Some(false), was_decided || holds == Some(true));
            self.branches.push(Branch { is_skipped, is_decided, headers: BTreeSet::new() });
        }
    }

    /// Any name that starts with `_` may be the compiler's.
    fn is_defined(&self, name: &str) -> Option<bool> {
        let is_plain = leading_word(name) == name && name.starts_with(char::is_uppercase);
        self.macros.get(name).copied().unwrap_or(is_plain.then_some(false))
    }

    /// The value of a condition that is no more than one test.
    fn holds(&self, condition: &str) -> Option<bool> {
        let test = condition.trim_start_matches(['!', ' ']);
        let holds = match test.strip_prefix("defined") {
            Some(name) => self.is_defined(name.trim_matches(['(', ')', ' '])),
            None if test == "0" => Some(false),
            None => self.is_defined(test).filter(|defined| !defined),
        };
        holds.map(|holds| holds != (condition.matches('!').count() % 2 == 1))
    }
}
