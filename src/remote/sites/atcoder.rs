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

    fn submit_page(&self, page: &Url) -> Option<Url> {
        let (contest, task) = (page.after("contests")?, page.after("tasks")?);
        page.join(&format!("/contests/{contest}/submit?taskScreenName={task}")).ok()
    }
}
