//! Starting a problem, or further programs in one.

use std::path::{Path, PathBuf};

use super::author::{Extra, ProblemDraft, add_extra};
use super::editor;
use super::layout::Workspace;
use super::select::find_problem;
use crate::base::{Error, Result};
use crate::model::Problem;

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
}

/// `made` is told each path as soon as it exists.
pub(crate) fn start(options: &NewOptions, current: &Path, mut made: impl FnMut(&Path)) -> Result<Started> {
    let slug = &options.slug;
    let workspace = Workspace::required(current)?;
    let is_new = options.with.is_empty()
        || options.site.is_some()
        || slug.contains('/')
        || slug.starts_with('.')
        || !workspace.problem_folder(slug).is_dir();
    if is_new {
        let snippet = options.snippet.as_ref().map(|path| current.join(path));
        made(&ProblemDraft::start(&workspace, slug, options.site.as_deref(), snippet.as_deref())?.publish()?);
    }
    let problem = find_problem(Some(Path::new(slug)), current)?;
    for (index, &extra) in options.with.iter().enumerate() {
        if !options.with[..index].contains(&extra) {
            made(&add_extra(&problem, extra)?);
        }
    }
    Ok(Started { problem, is_new, stale_editor: editor::refresh(&workspace).err() })
}
