//! One submission to AtCoder: by its form with the user's cookie, or through the browser where the site insists.

use std::time::Duration;

use dom_query::{Document, Selection};

use super::session::AtCoderSession;
use crate::base::{Error, Result, Url};
use crate::convert::import::html::{parse, plain_text};
use crate::remote::http::{Fate, Request, RequestFailure};
use crate::remote::sites::browser::BrowserSubmitter;
use crate::remote::sites::connection::Connection;
use crate::remote::sites::form::{ListedSubmission, SiteForm};
use crate::remote::sites::reading::{changed, phrase, unclear, words};
use crate::remote::sites::site::{Receipt, RemoteVerdict, Standing, Submitter};

const PACE: Duration = Duration::from_secs(2);
const BOT_CHECK: &str = "[data-sitekey], .cf-turnstile, [name=cf-turnstile-response]";
/// All that the site says when a form came without the answer to its check.
const UNEXPLAINED: [&str; 2] = ["Error.", "エラーが発生しました。"];
const VERDICTS: [&str; 8] = ["AC", "WA", "TLE", "MLE", "RE", "CE", "OLE", "QLE"];

/// `site` is any address on the server.
pub(super) fn form(site: &Url, contest: &str, task: &str, language: String) -> Result<SiteForm> {
    Ok(SiteForm {
        page: site.join(&format!("/contests/{contest}/submit?taskScreenName={task}"))?,
        list: site.join(&format!("/contests/{contest}/submissions/me"))?,
        submission: format!("/contests/{contest}/submissions/"),
        task: task.to_owned(),
        language,
        rows,
        row_marks: "td.submission-score[data-id] beside a link to its task",
        refusal: ".alert-danger",
    })
}

fn rows(list: &Document) -> Vec<ListedSubmission> {
    let row = |score: Selection<'_>| {
        let task = score.parent().select("a[href*='/tasks/']").attr("href")?.rsplit('/').next()?.to_owned();
        let cells = std::iter::successors(score.nodes().first().copied(), |cell| cell.next_element_sibling());
        let standing = standing(&cells.map(|cell| words(&cell.text())).collect::<Vec<_>>());
        Some(ListedSubmission { id: score.attr("data-id")?.parse().ok()?, task, standing })
    };
    list.select("td.submission-score").iter().filter_map(row).collect()
}

/// The `cells` are the score, the size, the status and, once it has run, the time and the memory.
fn standing(cells: &[String]) -> Result<Standing, String> {
    let [score, _, status, rest @ ..] = cells else { return Err("column for the status".to_owned()) };
    let measure = |unit: &str| rest.iter().find(|cell| cell.ends_with(unit)).cloned().unwrap_or_default();
    Ok(match (status.as_str(), status.split_once('/')) {
        ("WJ" | "WR", _) => Standing::Pending("in the queue".to_owned()),
        ("Judging", _) => Standing::Pending("being judged".to_owned()),
        ("IE", _) => Standing::JudgeError("Internal Error".to_owned()),
        (code, _) if VERDICTS.contains(&code) => {
            let score = if score == "0" { String::new() } else { format!("score {score}") };
            Standing::Judged(RemoteVerdict::new(code, phrase([score, measure(" ms"), measure("B")])))
        }
        (_, Some((done, rest))) if done.trim().parse::<u32>().is_ok() => {
            let (all, so_far) = rest.trim().split_once(' ').unwrap_or((rest.trim(), ""));
            let so_far = if so_far.is_empty() { String::new() } else { format!("{so_far} so far") };
            Standing::Pending(phrase([format!("running test {} of {all}", done.trim()), so_far]))
        }
        _ => return Err(format!("known status, but `{status:.40}`")),
    })
}

fn bot_check(server: &Url) -> RequestFailure {
    let cause = format!("{} wants its bot check for this submission", server.host());
    RequestFailure::bot_check(cause, "`judge browser` sets up an extension for that")
}

/// The option with the value `wanted`, or else the newest whose label starts so, version numbers aside.
/// The browser extension chooses in the same way.
fn language_in(page: &Document, task: &str, wanted: &str) -> Option<String> {
    let list = page
        .select("div[id^='select-lang-']")
        .iter()
        .find(|list| list.attr_or("id", "")[..] == format!("select-lang-{task}"));
    let options = list.unwrap_or_else(|| page.select("select[name='data.LanguageId']")).select("option");
    let bare =
        |label: &str| label.to_lowercase().replace(|c: char| c.is_ascii_digit() || c.is_whitespace(), "");
    let start = bare(wanted);
    let by_value = options.iter().find(|option| &*option.attr_or("value", "") == wanted);
    let named = options.iter().filter(|option| !start.is_empty() && bare(&option.text()).starts_with(&start));
    Some(by_value.or_else(|| named.max_by_key(|option| words(&option.text())))?.attr("value")?.to_string())
}

pub(super) struct AtCoderSubmitter {
    session: AtCoderSession,
    form: SiteForm,
    /// Where it goes if the site wants its bot check.
    browser: Option<BrowserSubmitter>,
    /// Known unless it went there.
    newest_before: Option<u64>,
}

impl AtCoderSubmitter {
    pub(super) fn new(session: AtCoderSession, form: SiteForm, browser: Option<BrowserSubmitter>) -> Self {
        Self { session, form, browser, newest_before: None }
    }

    fn list(&mut self, connection: &Connection<'_>) -> Result<Document, RequestFailure> {
        self.session.get(&self.form.list, "your submissions", connection)
    }

    /// The form, filled in.
    fn request(&mut self, source: &str, connection: &Connection<'_>) -> Result<Request, RequestFailure> {
        let page = self.session.get(&self.form.page, "the form", connection)?;
        if page.select(BOT_CHECK).exists() {
            return Err(bot_check(&self.session.server));
        }
        let SiteForm { page: address, task, language, .. } = &self.form;
        let token = page
            .select("input[name=csrf_token]")
            .attr("value")
            .ok_or_else(|| changed(address, "field csrf_token"))?;
        let id = language_in(&page, task, language).ok_or_else(|| {
            let remedy = format!(
                "set its label or id in `languages` under [profiles.{}] in judge.toml",
                connection.profile.name
            );
            Error::new(format!("the form at {address} does not offer `{language}` for {task}"), remedy)
        })?;
        let fields = [
            ("data.TaskScreenName", task.as_str()),
            ("data.LanguageId", &id),
            ("sourceCode", source),
            ("csrf_token", &token),
        ];
        Ok(Request::form(self.session.server.below(address.path())?, &fields))
    }

    /// Succeeds if the site says that it has taken it.
    fn post(&mut self, request: Request, connection: &Connection<'_>) -> Result<(), RequestFailure> {
        let (reply, server) = (self.session.send(request, connection)?, &self.session.server);
        let answer = parse(&reply.text()).unwrap_or_default();
        let leads_to_list = reply.header("location").is_some_and(|target| target.contains("/submissions"));
        Err(match (reply.status, self.form.refusal_on(&answer)) {
            (300..400, _) if leads_to_list => return Ok(()),
            _ if reply.asks_for_login() => self.session.signed_out("the form", connection).into(),
            (200, _) if answer.select(BOT_CHECK).exists() => bot_check(server),
            (200, Some(words)) if UNEXPLAINED.contains(&words.as_str()) => bot_check(server),
            (200 | 400.., Some(words)) => connection.refused(server, &words),
            _ => unclear(&reply),
        })
    }

    fn send_directly(
        &mut self,
        source: &str,
        connection: &Connection<'_>,
    ) -> Result<Receipt, RequestFailure> {
        let request = self.request(source, connection)?;
        // Without the old ids, an old verdict could be taken for the new one.
        let before = self.list(connection).map(|list| self.form.newest(&list))?;
        let posted = match self.post(request, connection) {
            Err(refusal) if refusal.fate == Fate::NotTaken => return Err(refusal),
            posted => posted,
        };
        // A bot check is only inferred from the reply, so the list decides whether the browser may send it again.
        let own = self
            .list(connection)
            .and_then(|list| Ok(self.form.after(before, before, &list)?.first().map(|own| own.id)));
        let id = match (posted, own) {
            (_, Ok(Some(id))) => Some(id),
            (Ok(()), _) => None,
            (Err(failure), Err(unread)) if failure.fate == Fate::BotCheck => {
                let cause = format!("the reply looked like a bot check, and then {}", unread.error);
                return Err(RequestFailure::unsure(Error::new(cause, "")));
            }
            (Err(failure), _) => return Err(failure),
        };
        self.newest_before = Some(before);
        Ok(self.form.receipt(id, PACE))
    }

    fn compiler_message(&mut self, id: u64, connection: &Connection<'_>) -> Option<String> {
        let page = self.session.get(&self.form.page_of(id)?, "the submission", connection).ok()?;
        Some(plain_text(&page.select("h4 + pre:not(#submission-code)").last()))
    }
}

impl Submitter for AtCoderSubmitter {
    fn destination(&self) -> String {
        format!("task {} on {}, with your login", self.form.task, self.session.server.authority())
    }

    fn send(&mut self, source: &str, connection: &Connection<'_>) -> Result<Receipt, RequestFailure> {
        match (self.send_directly(source, connection), &mut self.browser) {
            (Err(failure), Some(browser)) if failure.fate == Fate::BotCheck => {
                connection.note("the site wants its bot check, so it goes through your browser");
                browser.send(source, connection)
            }
            (posted, _) => posted,
        }
    }

    fn poll(&mut self, connection: &Connection<'_>) -> Result<Standing> {
        if let (None, Some(browser)) = (self.newest_before, &mut self.browser) {
            return browser.poll(connection);
        }
        let (list, before) = (self.list(connection)?, self.newest_before.unwrap_or_default());
        let (id, mut standing) = self.form.standing(before, &list)?;
        if let (Standing::Judged(verdict), Some(id)) = (&mut standing, id)
            && verdict.code == "CE"
        {
            verdict.details = self.compiler_message(id, connection).unwrap_or_default();
        }
        Ok(standing)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_language_is_the_newest_that_the_form_offers_for_the_task() {
        let labels = [
            "C++ 20 (gcc 12.2)",
            "C++23 (GCC 15.2.0)",
            "C++23 (Clang 21)",
            "C23 (GCC 14)",
            "JavaScript (Bun)",
            "Java24 (OpenJDK 24)",
        ];
        let options: String =
            (1..).zip(labels).map(|(id, label)| format!("<option value={id}>{label}")).collect();
        let page = parse(&format!(
            "<div id=select-lang-a><select><option value=9>Rust (rustc)</select></div><div id=select-lang-b><select><option>{options}</select></div>"
        ))
        .unwrap();
        for (wanted, id) in [
            ("C++ (GCC", Some("2")),
            ("C (GCC", Some("4")),
            ("Java (OpenJDK", Some("6")),
            ("3", Some("3")),
            ("77", None),
            ("Rust (", None),
        ] {
            assert_eq!(language_in(&page, "b", wanted).as_deref(), id, "{wanted}");
        }
    }
}
