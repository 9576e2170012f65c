//! AtCoder, whose submit form has a bot check, and so is filled in by hand.

use super::site::Site;
use crate::base::Url;
use crate::convert::import::ProblemCode;

pub(super) struct AtCoder;

impl Site for AtCoder {
    fn problem_code(&self, page: &Url) -> Option<ProblemCode> {
        let ["contests", contest, "tasks", task] = page.segments()[..] else { return None };
        let is_own = task.replace('_', "-").starts_with(&contest.replace('_', "-"));
        let code = if is_own { task.to_owned() } else { format!("{contest}-{task}") };
        Some(ProblemCode { server: "atcoder.jp".to_owned(), code })
    }

    fn submit_page(&self, page: &Url) -> Url {
        let task = page.after("contests").zip(page.after("tasks"));
        let form = task.map(|(contest, task)| format!("/contests/{contest}/submit?taskScreenName={task}"));
        form.and_then(|form| page.join(&form).ok()).unwrap_or_else(|| page.clone())
    }
}
