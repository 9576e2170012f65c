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
    /// A list that has lost its rows is an error: it must reach the id `known`.
    pub(super) fn after(&self, before: u64, known: u64, list: &Document) -> Result<Vec<ListedSubmission>> {
        let mut rows = (self.rows)(list);
        rows.sort_by_key(|row| row.id);
        if rows.last().map_or(0, |newest| newest.id) < known {
            return Err(self.unlisted());
        }
        rows.retain(|row| row.id > before && row.task.eq_ignore_ascii_case(&self.task));
        Ok(rows)
    }

    /// The id of the first of those, and how it stands. Something has been sent, so the list must have a row.
    pub(super) fn standing(&self, before: u64, list: &Document) -> Result<(Option<u64>, Standing)> {
        let Some(own) = self.after(before, 1, list)?.into_iter().next() else {
            return Ok((None, Standing::Unlisted));
        };
        Ok((Some(own.id), own.standing.map_err(|part| changed(&self.list, &part))?))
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
