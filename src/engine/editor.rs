//! `judge editor`, and the same work after a command has added programs.

use super::{Engine, Screen};
use crate::base::error::Result;
use crate::report::style::{WARNING, paint};
use crate::workspace::Workspace;
use crate::workspace::editor::{Project, refresh};

impl Engine {
    /// Rewrites the Cargo project through which rust-analyzer sees the workspace's programs.
    pub fn refresh_editor(&self, screen: &mut dyn Screen) -> Result<()> {
        screen.print(&match refresh(&Workspace::required(&self.settings.current)?)? {
            Project::AtRoot => {
                "Cargo.toml lists every program; open the workspace in your editor\n".to_owned()
            }
            Project::Linked(path) => format!(
                "{} lists every program; rust-analyzer needs it among its linkedProjects\n",
                path.display()
            ),
        });
        Ok(())
    }

    /// For a command whose own work is done, and that must not fail over this.
    pub(super) fn keep_editor_current(&self, workspace: &Workspace, screen: &mut dyn Screen) {
        if let Err(error) = refresh(workspace) {
            let error = error.relative_to(&self.settings.current);
            screen.warn(&format!(
                "{} the editor's project is out of date: {error}\n",
                paint(WARNING.bold(), "warning:")
            ));
        }
    }
}
