//! AtCoder, whose submit form has a bot check, and so is filled in by hand.

use super::Site;
use crate::remote::http::Url;

pub(super) struct AtCoder;

impl Site for AtCoder {
    fn submit_page(&self, page: &Url) -> Url {
        let task = page.after("contests").zip(page.after("tasks"));
        let form = task.map(|(contest, task)| format!("/contests/{contest}/submit?taskScreenName={task}"));
        form.and_then(|form| page.join(&form).ok()).unwrap_or_else(|| page.clone())
    }
}
