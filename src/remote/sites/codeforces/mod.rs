//! Codeforces, whose bot check leaves only the browser: its pages come from there, and submissions go there.

mod page;
mod submission;
mod task;

use dom_query::Document;

use super::browser::{BrowserSubmitter, cph_job, page_on};
use super::connection::{Connection, variable};
use super::entry::Entry;
use super::form::SiteForm;
use super::reading::{lacks, not_a};
use super::site::{Route, Site};
use crate::base::{Result, Url};
use crate::convert::import::ProblemCode;
use crate::remote::extensions::PageContent;
use submission::CodeforcesSubmitter;
use task::CodeforcesTask;

/// The site, which is all that the extension may act on, and then its mirrors.
const HOSTS: [&str; 5] =
    ["codeforces.com", "codeforces.ru", "codeforc.es", "codeforces.ml", "codeforces.net"];

pub(super) struct Codeforces;

impl Site for Codeforces {
    fn statement(&self, html: &Document, page: Option<&Url>) -> Option<String> {
        Some(page::statement(&html.try_select(page::PROBLEM)?.first(), page))
    }

    fn problem_code(&self, page: &Url) -> Option<ProblemCode> {
        // The problems of acmsguru share a made-up contest, so their titles name them better.
        let task = CodeforcesTask::at(page).filter(|task| !task.form.contains("acmsguru"))?;
        Some(ProblemCode { server: HOSTS[0].to_owned(), code: format!("cf-{}-{}", task.contest, task.index) })
    }

    /// Titles on a contest's page of all problems start with the index: `B1. Name`.
    fn own_page(&self, page: &Url, title: &str) -> Option<Url> {
        let [ref contest @ .., "problems"] = page.segments()[..] else { return None };
        let (index, _) = title.trim().split_once(". ").filter(|(index, _)| (1..=3).contains(&index.len()))?;
        let own = page.join(&format!("/{}/problem/{}", contest.join("/"), Url::encode(index))).ok()?;
        CodeforcesTask::at(&own).map(|_| own)
    }

    fn read(&self, page: &Url, html: &Document) -> Result<PageContent> {
        let problems = html.select(page::PROBLEM);
        let one = |problem| {
            let mut problem = page::problem(&problem, page)?;
            problem.url = Some(
                self.own_page(page, &problem.title).map_or_else(|| page.join(page.path()), Ok)?.to_string(),
            );
            Ok(problem)
        };
        match page.segments()[..] {
            _ if problems.exists() => {
                problems.iter().map(one).collect::<Result<_>>().map(PageContent::Problems)
            }
            ["contest" | "gym", _] | ["group", _, "contest", _] => {
                Ok(PageContent::Links(vec![page.below("problems")?]))
            }
            _ => Err(lacks(page, &format!("statement ({})", page::PROBLEM))
                .with_remedy("open a problem or a contest; for one in a PDF, use Competitive Companion")),
        }
    }

    fn route(&self, entry: &Entry<'_>, connection: &Connection<'_>) -> Result<Route> {
        let (page, site) = (page_on(entry.page, &HOSTS)?, Url::parse("https://codeforces.com")?);
        let task = CodeforcesTask::at(page)
            .ok_or_else(|| not_a("Codeforces problem", page, "https://codeforces.com/contest/4/problem/A"))?;
        let api = match variable("CODEFORCES_HANDLE") {
            _ if !task.is_public => Err("Codeforces shows this verdict only in your browser".to_owned()),
            None => Err("the verdict is in your browser; set CODEFORCES_HANDLE to get it here".to_owned()),
            Some(handle) => {
                let call = format!("api/user.status?handle={}&from=1&count=10", Url::encode(handle.trim()));
                Ok(connection.base(&site)?.below(&call)?)
            }
        };
        // The form selects the problem by its index, in capitals.
        let page = page.join(&format!("/{}", page.segments().join("/")))?.join(&task.index)?;
        let cph =
            cph_job(HOSTS[0], &page, format!("{}{}", task.contest, task.index), entry, connection.profile)?;
        let form = task.contest_path().map(|contest| -> Result<SiteForm> {
            Ok(SiteForm {
                page: site.join(&format!("{contest}/submit"))?,
                list: site.join(&format!("{contest}/my"))?,
                submission: format!("{contest}/submission/"),
                task: task.index.clone(),
                language: cph.language_id.to_string(),
                rows: submission::rows,
                row_marks: "tr[data-submission-id] with a link to its problem",
                refusal: "form span.error[class*='for__']:not(:empty)",
            })
        });
        let form = form.transpose()?;
        let submitter = |browser| Route::Direct(Box::new(CodeforcesSubmitter::new(browser, task, api)));
        Ok(BrowserSubmitter::new(Some(cph), form)?.map_or(Route::Manual, submitter))
    }

    fn submit_page(&self, page: &Url) -> Option<Url> {
        page.join(&CodeforcesTask::at(page)?.form).ok()
    }
}
