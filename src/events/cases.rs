//! What `judge cases` tells.

use std::path::{Path, PathBuf};

use serde::{Serialize, Serializer};

use super::keys;
use crate::base::{Size, read_text};
use crate::judge::Quote;
use crate::model::CaseOrigin;

/// One row of the list.
#[derive(Serialize)]
pub(crate) struct ListedCase {
    pub(crate) name: String,
    #[serde(flatten)]
    pub(crate) origin: CaseOrigin,
    /// Of its input, unless that has yet to be generated.
    #[serde(rename = "bytes", serialize_with = "bytes")]
    pub(crate) size: Option<Size>,
    /// Printable, and cut if it is long.
    pub(crate) first_line: String,
    pub(crate) skipped: bool,
    pub(crate) removed: bool,
    #[serde(serialize_with = "keys::path")]
    pub(crate) input: PathBuf,
    #[serde(serialize_with = "keys::optional_path")]
    pub(crate) answer: Option<PathBuf>,
    /// Another tool's file that holds the case. `input` and `answer` are then copies.
    #[serde(serialize_with = "keys::optional_path")]
    pub(crate) document: Option<PathBuf>,
    /// Why it cannot be edited.
    pub(crate) read_only: Option<String>,
}

/// A case's input or answer.
#[derive(Serialize)]
pub(crate) struct StoredText {
    /// Unless it is too large to be edited in a box, or has characters that a box would change or hide.
    whole: Option<String>,
    pub(crate) ends: Quote,
}

impl StoredText {
    const LARGEST: Size = Size::kib(16);

    pub(crate) fn read(file: &Path) -> crate::base::Result<Self> {
        let is_plain =
            |text: &String| !text.contains(|own: char| own.is_control() && !matches!(own, '\n' | '\t'));
        Ok(Self { whole: read_text(file, Self::LARGEST).ok().filter(is_plain), ends: Quote::of_file(file)? })
    }
}

fn bytes<S: Serializer>(size: &Option<Size>, serializer: S) -> Result<S::Ok, S::Error> {
    size.map(Size::as_bytes).serialize(serializer)
}

#[derive(Serialize)]
#[serde(tag = "change", rename_all = "lowercase")]
pub(crate) enum CaseChange {
    Edited,
    /// An edit left it as it was.
    Unchanged,
    Skipped,
    Unskipped,
    Removed,
    /// Its name is another than it `was` if that has been taken since.
    Restored {
        was: String,
    },
    Renamed {
        was: String,
    },
}
