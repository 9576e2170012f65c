//! AtCoder: tasks and contests from its pages.

mod page;

use dom_query::Document;

use super::connection::Connection;
use super::reading::not_a;
use super::site::Site;
use crate::base::{Result, Url};
use crate::convert::import::html::parse;
use crate::convert::import::{Imported, ProblemCode};

const HOME: &str = "https://atcoder.jp";

pub(super) struct AtCoder;

fn get(page: &Url, thing: &str, connection: &Connection<'_>) -> Result<Document> {
    parse(&connection.get(connection.server(Some(page), HOME)?.below(page.path())?, thing)?.text())
}

impl Site for AtCoder {
    fn problem_code(&self, page: &Url) -> Option<ProblemCode> {
        let ["contests", contest, "tasks", task] = page.segments()[..] else { return None };
        let is_own = task.replace('_', "-").starts_with(&contest.replace('_', "-"));
        let code = if is_own { task.to_owned() } else { format!("{contest}-{task}") };
        Some(ProblemCode { server: "atcoder.jp".to_owned(), code })
    }

    fn problem_pages(&self, page: &Url, connection: &Connection<'_>) -> Result<Option<Vec<Url>>> {
        let (["contests", contest] | ["contests", contest, _]) = page.segments()[..] else { return Ok(None) };
        let list = page.join(&format!("/contests/{contest}/tasks"))?;
        page::task_pages(&get(&list, &format!("the tasks of `{contest}`"), connection)?, &list).map(Some)
    }

    fn fetch(&self, page: &Url, connection: &Connection<'_>) -> Result<Vec<Imported>> {
        let ["contests", _, "tasks", task] = page.segments()[..] else {
            return Err(not_a("task or contest of AtCoder", page, "https://atcoder.jp/contests/abc300"));
        };
        Ok(vec![page::task(&get(page, &format!("the task `{task}`"), connection)?, page)?])
    }

    fn statement(&self, html: &Document, page: Option<&Url>) -> Option<String> {
        page::statement(html, page)
    }

    fn submit_page(&self, page: &Url) -> Option<Url> {
        let (contest, task) = (page.after("contests")?, page.after("tasks")?);
        page.join(&format!("/contests/{contest}/submit?taskScreenName={task}")).ok()
    }
}
