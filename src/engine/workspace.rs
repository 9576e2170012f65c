//! `judge init`, `judge new` and `judge list`.

use std::path::Path;

use super::{Engine, Screen};
use crate::author::{init_workspace, new_problem};
use crate::error::{Result, relative};
use crate::problem::{Problem, Workspace, select, select_one};
use crate::report::style::labelled;
use crate::report::{TextReport, list};
use crate::text::{printable, shell_word};
use crate::verdict::Status;

impl Engine {
    /// Makes `folder` a workspace. Files that are there already are kept.
    pub fn init(&self, folder: &Path, screen: &mut dyn Screen) -> Result<()> {
        let root = self.settings.current.join(folder).components().collect::<std::path::PathBuf>();
        let added = init_workspace(&root)?;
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
        let files = labelled("added", added.iter().map(|path| path.display()));
        screen.print(&format!(
            "{shown} is now a workspace\n{files}{}",
            labelled("next", [format!("{enter}judge new SLUG")])
        ));
        Ok(())
    }

    /// Makes a problem folder from the workspace's templates.
    pub fn new_problem(&self, slug: &str, screen: &mut dyn Screen) -> Result<()> {
        let current = &self.settings.current;
        let solution = new_problem(&Workspace::required(current)?, slug)?;
        screen.print(&format!("made {}\n", printable(&relative(&solution, current).to_string_lossy())));
        let problem = Problem::load(&select_one(Some(Path::new(slug)), current)?)?;
        screen.print(&labelled("next", [problem.command("add"), problem.command("test")]));
        Ok(())
    }

    /// Shows the workspace's problems, and names the broken ones.
    pub fn list(&self, screen: &mut dyn Screen) -> Result<Status> {
        let workspace = Workspace::required(&self.settings.current)?;
        if workspace.is_empty()? {
            screen.print("there are no problems yet; make one with `judge new SLUG`\n");
            return Ok(Status::Passed);
        }
        let (mut rows, mut faults) = (Vec::new(), String::new());
        for target in select(&[], workspace.root())? {
            match list::row(&target) {
                Ok(row) => rows.push(row),
                Err(error) => faults += &TextReport::broken(&target.id, &error.relative_to(workspace.root())),
            }
        }
        screen.print(&list::table(&rows));
        screen.warn(&faults);
        Ok(if faults.is_empty() { Status::Passed } else { Status::Broken })
    }
}
