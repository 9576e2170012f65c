//! What a reader is told about the problem that it is to read.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::survey::Survey;
use crate::model::Project;

pub(crate) struct Origin {
    pub(crate) id: String,
    /// What to type for this problem, from where the user is.
    pub(crate) handle: String,
    pub(crate) folder: PathBuf,
    /// The source file that was named in place of the folder.
    pub(crate) source: Option<PathBuf>,
    /// Where its workspace keeps the attempts at it.
    pub(crate) attempts_folder: Option<PathBuf>,
    pub(crate) project: Arc<Project>,
    pub(crate) survey: Arc<Survey>,
}

impl Origin {
    /// A folder that is read apart from any workspace.
    pub(crate) fn alone(folder: &Path) -> Self {
        let id = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let project = Arc::new(Project::plain(folder));
        Self {
            handle: id.clone(),
            id,
            folder: folder.to_owned(),
            source: None,
            attempts_folder: None,
            project,
            survey: Arc::default(),
        }
    }
}
