//! Writes the file of a problem's case records. Whoever calls this holds a `CaseWriter`.

use std::fs::{self, OpenOptions};
use std::io::{Seek, SeekFrom, Write};
use std::path::Path;

use crate::base::{IoContext, Result, create_if_absent, replace};
use crate::model::{CASE_RECORDS, CaseRecord, CaseRecordFile};

const HEADER: &str =
    "# Written by `judge`: where cases came from, and which are skipped. `judge cases` shows it.\n";

fn text(case: Vec<CaseRecord>) -> String {
    format!("\n{}", toml::to_string(&CaseRecordFile { case }).expect("TOML can hold any text"))
}

/// Adds one record in the problem's `folder`. The others are not read, so that many take linear time.
pub(super) fn append(folder: &Path, record: CaseRecord) -> Result<()> {
    let (path, text) = (folder.join(CASE_RECORDS), text(vec![record]));
    if create_if_absent(&path, &format!("{HEADER}{text}"))? {
        return Ok(());
    }
    // On Windows, a file that is opened for appending cannot be cut back.
    let mut file = OpenOptions::new().write(true).open(&path).on("write", &path)?;
    let size = file.seek(SeekFrom::End(0)).on("read", &path)?;
    file.write_all(text.as_bytes()).inspect_err(|_| drop(file.set_len(size))).on("write", &path)
}

/// Replaces all the records. With none worth keeping, there is no file.
pub(super) fn write(folder: &Path, records: impl IntoIterator<Item = CaseRecord>) -> Result<()> {
    let path = folder.join(CASE_RECORDS);
    let kept: Vec<CaseRecord> = records.into_iter().filter(CaseRecord::says_more_than_name).collect();
    match kept[..] {
        [] if path.exists() => fs::remove_file(&path).on("remove", &path),
        [] => Ok(()),
        _ => replace(&path, &format!("{HEADER}{}", text(kept))),
    }
}
