//! Starting a problem, or further programs in one.

use std::path::{Path, PathBuf};

use super::author::{Extra, Facts, ProblemDraft, add_extras};
use super::editor;
use super::layout::Workspace;
use super::names::{coded, only};
use super::select::find_problem;
use crate::base::{Error, Result};
use crate::leetcode::refresh_harness;
use crate::model::{Problem, Program};

/// What [`Engine::new_problem`](crate::Engine::new_problem) should make.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct NewOptions {
    /// The problem folder's name.
    pub slug: String,
    /// Programs to start besides the solution. With any, the problem may exist already.
    pub with: Vec<Extra>,
    /// The site that the new problem belongs to.
    pub site: Option<String>,
    /// A file with the code that LeetCode's editor starts with. An empty one counts as none.
    pub snippet: Option<PathBuf>,
}

pub(crate) struct Started {
    pub(crate) problem: Problem,
    pub(crate) is_new: bool,
    /// Why the editor's project is out of date. The command does not fail over that.
    pub(crate) stale_editor: Option<Error>,
    /// Why no `main` could be generated for the snippet.
    pub(crate) lacks_main: Option<Error>,
}

/// `made` is told each path as soon as it exists.
pub(crate) fn start(options: &NewOptions, current: &Path, mut made: impl FnMut(&Path)) -> Result<Started> {
    let slug = &options.slug;
    if let Some(problem) = in_place(options, current)? {
        add_extras(&problem, &options.with, made)?;
        return Ok(Started { problem, is_new: false, lacks_main: None, stale_editor: None });
    }
    let workspace = Workspace::required(current)?;
    let existing = existing(&workspace, options)?;
    let is_new = existing.is_none();
    if is_new {
        let snippet = options.snippet.as_ref().map(|path| current.join(path));
        let facts = Facts { slug, site: options.site.as_deref(), ..Facts::default() };
        made(&ProblemDraft::start(&workspace, facts, snippet.as_deref())?.publish()?);
    }
    let problem = find_problem(Some(&existing.unwrap_or_else(|| workspace.problem_folder(slug))), current)?;
    add_extras(&problem, &options.with, made)?;
    let lacks_main = match &problem.solutions.main {
        Ok(main) if is_new && options.snippet.is_some() => {
            refresh_harness(&problem, &Program::solution(&main.path))?
        }
        _ => None,
    };
    Ok(Started { problem, is_new, lacks_main, stale_editor: editor::refresh(&workspace).err() })
}

/// The source that further programs are meant for, where there is no workspace to start a problem in.
fn in_place(options: &NewOptions, current: &Path) -> Result<Option<Problem>> {
    let is_meant = !options.with.is_empty() && options.site.is_none() && Workspace::around(current).is_none();
    is_meant.then(|| find_problem(Some(Path::new(&options.slug)), current)).transpose()
}

/// The problem that further programs are meant for, if it is there already. A mere part of a slug
/// does not count, or `sum` could not be started beside `summit`.
fn existing(workspace: &Workspace, options: &NewOptions) -> Result<Option<PathBuf>> {
    let slug = &options.slug;
    if options.with.is_empty()
        || options.site.is_some()
        || slug.split('/').any(|part| part.is_empty() || part.starts_with('.'))
    {
        return Ok(None);
    } else if workspace.problem_folder(slug).is_dir() {
        return Ok(Some(workspace.problem_folder(slug)));
    }
    let found = coded(workspace, slug)?;
    (!found.is_empty()).then(|| only(workspace, slug, found)).transpose()
}
