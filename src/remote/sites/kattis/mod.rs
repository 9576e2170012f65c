//! Kattis: problems from its pages, and submissions by the protocol of its own client.

mod submission;

use std::path::Path;

use dom_query::Document;

use super::account::Kattisrc;
use super::connection::Connection;
use super::entry::Entry;
use super::reading::{amount, assume_default_validator, first_text, mebibytes, not_a, sample, words};
use super::site::{Route, SignedIn, Site};
use crate::base::{Error, Result, Size, Url, parse_duration, read_text};
use crate::convert::import::html::{parse, plain_text};
use crate::convert::import::{Archive, Imported, ImportedCase, ProblemCode, markdown};
use crate::remote::http::Request;
use submission::{KattisSession, KattisSubmitter, address};

/// What holds a page's limits, in today's layout and in the older one.
const LIMITS: &str = ".metadata-grid, .metadata_list, .metadata_list-item";

pub(super) struct Kattis;

fn problem_id(page: &Url) -> Result<&str> {
    page.after("problems").ok_or_else(|| not_a("Kattis problem", page, "https://HOST/problems/ID"))
}

fn read_page(html: &Document, page: &Url, id: &str) -> Imported {
    // Only a style sheet tells the two sides of a dialogue apart.
    html.select(".sampleinteractionread").prepend_html("The judge writes:");
    html.select(".sampleinteractionwrite").prepend_html("The solution writes:");
    let limits = words(&html.select(LIMITS).iter().map(|fact| plain_text(&fact) + " ").collect::<String>());
    let samples = html.select(".sample").iter().filter_map(|table| {
        match &table.select("pre").iter().collect::<Vec<_>>()[..] {
            [input, answer] => Some(ImportedCase::sample(sample(input), Some(sample(answer)))),
            // A problem without input leaves that cell empty.
            [answer] if first_text(&table.select("td")).is_none() => {
                Some(ImportedCase::sample(String::new(), Some(sample(answer))))
            }
            _ => None,
        }
    });
    Imported {
        slug: Some(id.to_owned()),
        title: first_text(&html.select("h1")).unwrap_or_else(|| id.to_owned()),
        url: Some(page.to_string()),
        statement: Kattis.statement(html, Some(page)),
        time_limit: amount(&limits, "second").and_then(|seconds| parse_duration(seconds).ok()),
        memory_limit: amount(&limits, "MB").and_then(mebibytes),
        interactive: html.select(".sampleinteractionread, .sampleinteractionwrite").exists()
            || html.select("h2").iter().any(|heading| heading.text().trim() == "Interaction"),
        cases: samples.collect(),
        ..Imported::default()
    }
}

impl Site for Kattis {
    fn statement(&self, html: &Document, page: Option<&Url>) -> Option<String> {
        Some(markdown(&html.try_select(".problembody")?.first(), page))
    }

    fn problem_code(&self, page: &Url) -> Option<ProblemCode> {
        let [.., "problems", id] = page.segments()[..] else { return None };
        Some(ProblemCode { server: page.host().trim_start_matches("www.").to_owned(), code: id.to_owned() })
    }

    fn fetch(&self, page: &Url, connection: &Connection<'_>) -> Result<Vec<Imported>> {
        let (id, base) = (problem_id(page)?, connection.base(page)?);
        let shown = connection.get(base.below(page.path())?, &format!("the problem `{id}`"));
        connection.cancel.check()?;
        let zip = connection
            .archive(Request::get(base.below(&format!("problems/{id}/file/statement/samples.zip"))?));
        connection.cancel.check()?;
        let mut problem = match (shown, &zip) {
            (Ok(reply), _) => {
                let mut problem = read_page(&parse(&reply.text())?, page, id);
                let lacks_limit = problem.time_limit.is_none() || problem.memory_limit.is_none();
                let notes = [
                    lacks_limit.then_some("the page does not show both limits, so the usual ones stand in"),
                    problem.statement.is_none().then_some("the page has no statement (.problembody)"),
                ];
                problem.notes.extend(notes.into_iter().flatten().map(str::to_owned));
                problem
            }
            (Err(error), Ok(_)) => Imported {
                notes: vec![format!("the statement and the limits are missing: {error}")],
                ..read_page(&parse("")?, page, id)
            },
            (Err(error), Err(_)) => return Err(error),
        };
        match zip {
            _ if problem.interactive => {}
            Ok(zip) => {
                problem.cases.clear();
                problem.archive =
                    Some(Archive { zip: zip.into(), folder: None, prefix: "sample-".to_owned() });
            }
            Err(_) if !problem.cases.is_empty() => {}
            Err(why) if problem.statement.is_some() => {
                problem.notes.push(format!("it has no samples: {why}"))
            }
            Err(_) => {
                let remedy = "if it needs a login, run `judge listen` and click Competitive Companion";
                return Err(Error::new(format!("there is no problem on {page}"), remedy));
            }
        }
        Ok(vec![problem])
    }

    fn complete(&self, problem: &mut Imported) {
        assume_default_validator(problem);
    }

    fn log_in(&self, connection: &Connection<'_>) -> Result<SignedIn> {
        let question = "Sign in to Kattis, and save its page /download/kattisrc.\nPaste that file or its path, or nothing to check ~/.kattisrc";
        let answer = connection.secret(question)?;
        let credential = match answer.trim() {
            "" => None,
            text if text.contains('\n') => Some(text.to_owned()),
            path => Some(read_text(Path::new(path), Size::mib(1)).map_err(|_| {
                Error::new(
                    "that is neither a kattisrc nor the path of one",
                    "try `judge login kattis < kattisrc`",
                )
            })?),
        };
        let file = credential
            .as_ref()
            .map_or_else(Kattisrc::in_home, |text| Kattisrc::of("kattisrc".into(), text))?;
        let mut session = KattisSession::new(&file, connection)?;
        session.sign_in(connection)?;
        Ok(SignedIn { name: Some(session.user), credential })
    }

    fn route(&self, entry: &Entry<'_>, connection: &Connection<'_>) -> Result<Route> {
        let (file, page) = (Kattisrc::load()?, entry.page);
        let submit = address(&file, "submissionurl", "submit", connection)?;
        if let Some(wanted) = connection.workspace_base.as_ref().or(page)
            && wanted.authority() != submit.authority()
            && connection.home()?.is_none()
        {
            let cause = format!(
                "~/.kattisrc is for {}, and this problem is on {}",
                submit.authority(),
                wanted.authority()
            );
            return Err(Error::new(cause, "use that server's own .kattisrc"));
        }
        let within = |field, folder| Some((field, page?.after(folder)?.to_owned()));
        Ok(Route::Direct(Box::new(KattisSubmitter {
            session: KattisSession::new(&file, connection)?,
            problem: page.map_or(Ok(entry.slug), problem_id)?.to_owned(),
            within: within("contest", "contests").or_else(|| within("assignment", "assignments")),
            language: entry.language_id(connection.profile)?,
            // Kattis' own client names the file of a script.
            main: entry.class().or_else(|| (entry.extension() == "py").then(|| entry.file_name())),
            file: entry.file_name(),
            status: address(&file, "submissionsurl", "submissions", connection)?,
            submit,
        })))
    }
}
