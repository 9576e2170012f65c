//! A site that takes submissions by a form, and tells of them only in a list.

use std::time::Duration;

use dom_query::Document;

use super::reading::{changed, first_text};
use super::site::{Receipt, Standing};
use crate::base::{Error, Result, Url};

pub(super) struct ListedSubmission {
    pub(super) id: u64,
    pub(super) task: String,
    /// Or else what its row lacks.
    pub(super) standing: Result<Standing, String>,
}

pub(super) struct SiteForm {
    pub(super) page: Url,
    /// The user's own submissions.
    pub(super) list: Url,
    /// The address of one of them, but for its id.
    pub(super) submission: String,
    pub(super) task: String,
    pub(super) language: String,
    pub(super) rows: fn(&Document) -> Vec<ListedSubmission>,
    /// The selectors by which `rows` knows a submission.
    pub(super) row_marks: &'static str,
    /// Selects the words with which the site refuses one.
    pub(super) refusal: &'static str,
}

impl SiteForm {
    /// The highest id in `list`, whatever its task, or else 0.
    pub(super) fn newest(&self, list: &Document) -> u64 {
        (self.rows)(list).iter().map(|row| row.id).max().unwrap_or(0)
    }

    /// The submissions to the task after the one that was the newest `before`, the earliest first.
    pub(super) fn after(&self, before: u64, list: &Document) -> std::vec::IntoIter<ListedSubmission> {
        let mut rows = (self.rows)(list);
        rows.retain(|row| row.id > before && row.task.eq_ignore_ascii_case(&self.task));
        rows.sort_by_key(|row| row.id);
        rows.into_iter()
    }

    /// How the first of those stands. Something has been sent, so a list without any row has changed.
    pub(super) fn standing(&self, before: u64, list: &Document) -> Result<Standing> {
        match self.after(before, list).next() {
            Some(own) => own.standing.map_err(|part| changed(&self.list, &part)),
            None if self.newest(list) == 0 => Err(self.unlisted()),
            None => Ok(Standing::Unlisted),
        }
    }

    pub(super) fn unlisted(&self) -> Error {
        changed(&self.list, &format!("row for the submission ({})", self.row_marks))
    }

    pub(super) fn refusal_on(&self, page: &Document) -> Option<String> {
        // That is the button which closes the message.
        first_text(&page.select(self.refusal)).map(|words| words.trim_start_matches(['×', ' ']).to_owned())
    }

    pub(super) fn page_of(&self, id: u64) -> Option<Url> {
        self.list.join(&format!("{}{id}", self.submission)).ok()
    }

    pub(super) fn receipt(&self, id: Option<u64>, pace: Duration) -> Receipt {
        Receipt { id: id.map(|id| id.to_string()), page: id.and_then(|id| self.page_of(id)), pace: Ok(pace) }
    }
}
