//! A failure of the tool. A wrong answer is a value, never an [`Error`].
//!
//! There is one shape and no list of variants, since every error goes the same way: to a person,
//! who needs the file, the cause and the remedy. Each module words its own.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use crate::base::text::{printable, printable_path};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job could not be done, and what to do about it. Its text is safe to print on a terminal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Error {
    file: Option<PathBuf>,
    line: Option<usize>,
    column: Option<u32>,
    cause: String,
    remedy: String,
    interrupted: bool,
}

impl Error {
    pub(crate) fn new(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self {
            file: None,
            line: None,
            column: None,
            cause: cause.into(),
            remedy: remedy.into(),
            interrupted: false,
        }
    }

    pub(crate) fn at(file: &Path, cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self::new(cause, remedy).in_file(file)
    }

    pub(crate) fn interrupted() -> Self {
        Self { interrupted: true, ..Self::new("interrupted", "") }
    }

    /// An error for a failed attempt to `action` something, such as "read it".
    pub(crate) fn io(action: &str, error: &io::Error) -> Self {
        use io::ErrorKind::*;
        let remedy = match error.kind() {
            NotFound => "check the path",
            PermissionDenied => "check its owner and permissions",
            StorageFull | QuotaExceeded => "free some disk space",
            ReadOnlyFilesystem => "use a folder that can be written to",
            IsADirectory => "a file is needed here",
            NotADirectory | AlreadyExists => "move what is in the way",
            InvalidData => "save it again as UTF-8",
            InvalidFilename => "use a shorter name",
            _ => "",
        };
        let text = error.to_string();
        let reason = text.split(" (os error").next().unwrap_or_default();
        Self::new(format!("cannot {action}: {reason}"), remedy)
    }

    pub(crate) fn in_file(self, file: &Path) -> Self {
        Self { file: Some(file.to_owned()), ..self }
    }

    pub(crate) fn with_remedy(self, remedy: &str) -> Self {
        Self { remedy: remedy.to_owned(), ..self }
    }

    pub(crate) fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(crate) fn in_column(self, column: usize) -> Self {
        Self { column: column.try_into().ok(), ..self }
    }

    /// The file, the line and the column, as far as they are known.
    pub(crate) fn place(&self) -> (Option<&Path>, Option<usize>, Option<u32>) {
        (self.file.as_deref(), self.line, self.column)
    }

    /// Whether the job was cancelled, as opposed to having failed.
    pub(crate) fn is_interrupted(&self) -> bool {
        self.interrupted
    }

    /// Shortens the file's path, when it lies below `folder`.
    #[must_use]
    pub(crate) fn relative_to(mut self, folder: &Path) -> Self {
        self.file = self.file.map(|file| relative(&file, folder).to_owned());
        self
    }
}

/// `path` as seen from `folder` when it lies below it, and otherwise as it is.
pub(crate) fn relative<'a>(path: &'a Path, folder: &Path) -> &'a Path {
    match path.strip_prefix(folder) {
        Ok(rest) if !rest.as_os_str().is_empty() => rest,
        _ => path,
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
            let column = self.column.map(|column| format!(":{column}")).unwrap_or_default();
            write!(f, "{}{line}{column}: ", printable_path(file))?;
        }
        let lines: Vec<String> = self.cause.lines().map(printable).collect();
        f.write_str(&lines.join("\n"))?;
        match (self.remedy.as_str(), lines.len()) {
            ("", _) => Ok(()),
            (remedy, ..=1) => write!(f, "; {}", printable(remedy)),
            (remedy, _) => write!(f, "\n{}", printable(remedy)),
        }
    }
}

impl std::error::Error for Error {}

/// Says what an I/O call was for.
pub(crate) trait IoContext<T> {
    /// `verb` is what was being done to `file`, such as "read".
    fn on(self, verb: &str, file: &Path) -> Result<T>;
    /// `action` is a whole phrase, such as "start the launcher".
    fn doing(self, action: &str) -> Result<T>;
}

impl<T> IoContext<T> for io::Result<T> {
    fn on(self, verb: &str, file: &Path) -> Result<T> {
        self.map_err(|error| Error::io(&format!("{verb} it"), &error).in_file(file))
    }

    fn doing(self, action: &str) -> Result<T> {
        self.map_err(|error| Error::io(action, &error))
    }
}
