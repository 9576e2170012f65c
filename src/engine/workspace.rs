//! `judge init`, `judge new` and `judge list`.

use std::path::{Path, PathBuf};

use super::{Engine, Screen};
use crate::base::error::{Result, relative};
use crate::base::text::{printable, shell_word};
use crate::model::Status;
use crate::report::style::labelled;
use crate::report::{TextReport, list};
use crate::workspace::author::{Extra, add_extra, init_workspace, new_problem};
use crate::workspace::{Workspace, find_problem, select};

/// What [`Engine::new_problem`] should make.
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

impl Engine {
    /// Makes `folder` a workspace. Files that are there already are kept.
    pub fn init(&self, folder: &Path, screen: &mut dyn Screen) -> Result<()> {
        let root = self.settings.current.join(folder).components().collect::<PathBuf>();
        let added = init_workspace(&root)?;
        self.keep_editor_current(&Workspace::required(&root)?, screen);
        let shown = printable(&root.to_string_lossy());
        if added.is_empty() {
            screen.print(&format!("{shown} is a workspace already\n"));
            return Ok(());
        }
        let enter = if root == self.settings.current {
            String::new()
        } else {
            format!("cd {} && ", shell_word(&folder.to_string_lossy()))
        };
        let files = labelled(
            "added",
            added.iter().map(|path| path.display().to_string()).chain([".judge/, for editors".to_owned()]),
        );
        screen.print(&format!(
            "{shown} is now a workspace\n{files}{}",
            labelled("next", [format!("{enter}judge new SLUG")])
        ));
        Ok(())
    }

    /// Makes a problem folder from the workspace's templates, or adds to one that exists.
    pub fn new_problem(&self, options: &NewOptions, screen: &mut dyn Screen) -> Result<()> {
        let (current, slug) = (&self.settings.current, &options.slug);
        let mut made = |path: &Path| {
            screen.print(&format!("made {}\n", printable(&relative(path, current).to_string_lossy())))
        };
        let workspace = Workspace::required(current)?;
        let is_new = options.with.is_empty()
            || options.site.is_some()
            || slug.contains('/')
            || slug.starts_with('.')
            || !workspace.problem_folder(slug).is_dir();
        if is_new {
            let snippet = options.snippet.as_ref().map(|path| current.join(path));
            made(&new_problem(&workspace, slug, options.site.as_deref(), snippet.as_deref())?);
        }
        let problem = find_problem(Some(Path::new(slug)), current)?;
        for (index, &extra) in options.with.iter().enumerate() {
            if !options.with[..index].contains(&extra) {
                made(&add_extra(&problem, extra)?);
            }
        }
        self.keep_editor_current(&workspace, screen);
        let next = if options.with.contains(&Extra::Generator) {
            vec!["stress"]
        } else if is_new {
            vec!["add", "test"]
        } else {
            vec!["test"]
        };
        screen.print(&labelled("next", next.into_iter().map(|verb| problem.command(verb))));
        Ok(())
    }

    /// Shows the workspace's problems, and names the broken ones.
    pub fn list(&self, screen: &mut dyn Screen) -> Result<Status> {
        let workspace = Workspace::required(&self.settings.current)?;
        if workspace.is_empty()? {
            screen.print("there are no problems yet; make one with `judge new SLUG`\n");
            return Ok(Status::Passed);
        }
        let submitted = crate::remote::submit::latest(workspace.root());
        let (mut rows, mut faults) = (Vec::new(), String::new());
        for target in select(&[], workspace.root())? {
            match list::row(&target, submitted.get(&target.id)) {
                Ok(row) => rows.push(row),
                Err(error) => faults += &TextReport::broken(&target.id, &error.relative_to(workspace.root())),
            }
        }
        screen.print(&list::table(&rows));
        screen.warn(&faults);
        Ok(if faults.is_empty() { Status::Passed } else { Status::Broken })
    }
}
