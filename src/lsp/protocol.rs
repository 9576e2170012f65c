//! The few parts of the protocol's messages that the server reads or writes.

use serde::{Deserialize, Serialize};
use url::Url;

use crate::base::RealPath;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Initialize {
    pub(super) root_uri: Option<String>,
    pub(super) workspace_folders: Option<Vec<Located>>,
    pub(super) capabilities: serde_json::Value,
    pub(super) initialization_options: serde_json::Value,
}

/// A document or a folder.
#[derive(Deserialize)]
pub(super) struct Located {
    pub(super) uri: String,
    /// Of a document that is being opened.
    pub(super) text: Option<String>,
}

/// What every message about one document has, and what some have.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct AboutDocument {
    pub(super) text_document: Located,
    #[serde(default)]
    pub(super) content_changes: Vec<WholeText>,
    #[serde(default)]
    pub(super) context: ActionFilter,
}

#[derive(Deserialize)]
pub(super) struct WholeText {
    pub(super) text: String,
}

#[derive(Default, Deserialize)]
pub(super) struct ActionFilter {
    /// The kinds of code action that are wanted, unless all are.
    pub(super) only: Option<Vec<String>>,
}

#[derive(Deserialize)]
pub(super) struct ExecuteCommand {
    pub(super) command: String,
    /// The solution's address.
    pub(super) arguments: (String,),
}

/// The protocol gives diagnostics and messages the same numbers.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(into = "u8")]
pub(super) enum Severity {
    Error = 1,
    Warning = 2,
    Information = 3,
    /// For a message, that it is only for the log.
    Hint = 4,
}

impl From<Severity> for u8 {
    fn from(severity: Severity) -> Self {
        severity as Self
    }
}

#[derive(Clone, Serialize)]
pub(super) struct LineDiagnostic {
    pub(super) range: TextRange,
    pub(super) severity: Severity,
    pub(super) source: &'static str,
    pub(super) message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) struct TextRange {
    pub(super) start: TextPosition,
    pub(super) end: TextPosition,
}

/// Both count from 0, and `character` in units of UTF-16.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) struct TextPosition {
    pub(super) line: usize,
    pub(super) character: usize,
}

/// The file at an address, with its folder's real path, which is how `judge` names it.
pub(super) fn path_of(uri: &str) -> Option<std::path::PathBuf> {
    let path = Url::parse(uri).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()?;
    Some(path.parent()?.real_path().ok()?.join(path.file_name()?))
}

pub(super) fn uri_of(path: &std::path::Path) -> Option<String> {
    Url::from_file_path(path).ok().map(String::from)
}
