//! The online judges: one file for each, behind [`Site`].

mod account;
mod aoj;
mod atcoder;
mod browser;
mod clics;
mod codeforces;
mod connection;
mod cses;
mod entry;
mod euler;
mod form;
mod hackerrank;
mod kattis;
mod leetcode;
mod library_checker;
mod reading;
mod site;
mod yukicoder;

use std::path::PathBuf;

use crate::base::{Cancel, Result, Url};
use crate::convert::import::html::parse;
use crate::convert::import::{Imported, IncomingProblem, ProblemCode, markdown};
use crate::model::{Catalogue, Family, Profile};
use crate::remote::extensions::PageContent;
use account::store;
pub(crate) use browser::{extension_port, forget_extension, install_extension};
pub(crate) use connection::Connection;
pub(crate) use entry::Entry;
pub(crate) use site::{FailingCase, PublishedTest, RemoteVerdict, Route, Site, Standing, Submitter};

/// A site that has nothing but its pages.
struct Unknown;

impl Site for Unknown {}

/// A new site is a file beside this one, a line here, and a family and a profile in `model/profile/`.
pub(crate) fn site(family: Family) -> &'static dyn Site {
    match family {
        Family::Aoj => &aoj::Aoj,
        Family::AtCoder => &atcoder::AtCoder,
        Family::Codeforces => &codeforces::Codeforces,
        Family::Cses => &cses::Cses,
        Family::Domjudge => &clics::Clics,
        Family::HackerRank => &hackerrank::HackerRank,
        Family::Kattis => &kattis::Kattis,
        Family::LeetCode => &leetcode::LeetCode,
        Family::ProjectEuler => &euler::Euler,
        Family::LibraryChecker => &library_checker::LibraryChecker,
        Family::Yukicoder => &yukicoder::Yukicoder,
        Family::Default => &Unknown,
    }
}

fn problem_code(page: &Url) -> Option<ProblemCode> {
    site(Family::at(page)).problem_code(page)
}

/// The profile of the site that has `page`.
pub(crate) fn profile_at(page: &Url, catalogue: Catalogue<'_>) -> Result<Profile> {
    let profile = catalogue.profile(catalogue.site_of(&page.to_string()))?;
    let is_contest_server = profile.family == Family::Default && clics::recognises(page);
    if is_contest_server { catalogue.profile(Some(Family::Domjudge.as_str())) } else { Ok(profile) }
}

/// The problem on `page`, or all that a contest shows there.
pub(crate) fn fetch(page: &Url, connection: &Connection<'_>) -> Result<Vec<Imported>> {
    let (site, secrets) = (site(connection.profile.family), &connection.client.secrets);
    let mut problems = site.fetch(page, connection).map_err(|error| secrets.removed_from_error(error))?;
    let shares_url = problems.len() > 1;
    for problem in &mut problems {
        let texts = [&mut problem.slug, &mut problem.statement, &mut problem.solution, &mut problem.url];
        for text in texts.into_iter().flatten().chain([&mut problem.title]).chain(&mut problem.notes) {
            *text = secrets.removed_from(text);
        }
        (problem.site, problem.shares_url) = (Some(connection.profile.name.clone()), shares_url);
        site.complete(problem);
    }
    Ok(problems)
}

/// Reads a page that our browser extension sent.
pub(crate) fn read_page(page: &Url, html: &str) -> Result<PageContent> {
    site(Family::at(page)).read(page, &parse(html)?)
}

/// Whether a problem's statement can be had by its address alone. Codeforces has a bot check.
pub(crate) fn gives_statements(family: Family) -> bool {
    ![Family::Codeforces, Family::Default, Family::Domjudge].contains(&family)
}

/// Signs in, and gives the user's name there and the file that keeps the credential, as far as there are any.
pub(crate) fn log_in(connection: &Connection<'_>) -> Result<(Option<String>, Option<PathBuf>)> {
    let (family, secrets) = (connection.profile.family, &connection.client.secrets);
    let signed_in = site(family).log_in(connection).map_err(|error| secrets.removed_from_error(error))?;
    let file = match signed_in.credential {
        Some(text) => Some(store::keep(family.as_str(), &text)?),
        // An older one would come before the one that was checked.
        None => store::forget(family.as_str()).map(|_| None)?,
    };
    Ok((signed_in.name.map(|name| secrets.removed_from(&name)), file))
}

/// Forgets the credential, and gives the file that kept it, if there was one.
pub(crate) fn log_out(connection: &Connection<'_>) -> Result<Option<PathBuf>> {
    let family = connection.profile.family;
    if store::path(family.as_str())?.exists()
        && let Err(error) = site(family).log_out(connection)
    {
        connection.note(&format!("the site could not be told to revoke it: {error}"));
    }
    store::forget(family.as_str())
}

/// The statement in a saved web page, as Markdown with `$TeX$`. On a site that is not known, that is the page's main part.
///
/// `page` is where it came from, which relative links need.
pub(crate) fn saved_statement(html: &str, page: Option<&Url>) -> Result<String> {
    let html = parse(html)?;
    let known = [Family::AtCoder, Family::Codeforces, Family::Kattis];
    Ok(known.into_iter().find_map(|family| site(family).statement(&html, page)).unwrap_or_else(|| {
        html.select("nav, footer, aside").remove();
        let main = [".content .md", "article", "main"].into_iter().find_map(|part| html.try_select(part));
        markdown(&main.unwrap_or_else(|| html.select("body")).first(), page)
    }))
}

/// Adds what is known of its site to a problem that the browser sent, and gives that site's profile.
pub(crate) fn recognise(problem: &mut Imported, catalogue: Catalogue<'_>) -> Result<Profile> {
    let url = problem.url.clone().unwrap_or_default();
    if problem.group.as_deref().is_some_and(clics::is_group) {
        problem.site = Some(Family::Domjudge.as_str().to_owned());
    }
    let profile = catalogue.profile(problem.site.as_deref().or(catalogue.site_of(&url)))?;
    let site = site(profile.family);
    if let Some(own) = Url::lenient(&url).and_then(|page| site.own_page(&page, &problem.title)) {
        problem.url = Some(own.to_string());
    }
    site.complete(problem);
    Ok(profile)
}

/// Makes a problem that was fetched, or that the browser sent, ready to be saved.
pub(crate) fn deliver(problem: Imported, cancel: &Cancel) -> Result<IncomingProblem> {
    IncomingProblem::from_site(problem, problem_code, cancel)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_gives_the_server_and_the_code_where_it_can() {
        for (url, expected) in [
            ("https://atcoder.jp/contests/abc300/tasks/abc300_a", "atcoder.jp abc300_a"),
            ("https://atcoder.jp/contests/abc042/tasks/arc058_a?lang=en", "atcoder.jp abc042-arc058_a"),
            ("https://codeforces.com/contest/1850/problem/a", "codeforces.com cf-1850-A"),
            ("https://m1.codeforces.ru/problemset/problem/1850/E2?locale=en", "codeforces.com cf-1850-E2"),
            ("https://WWW.open.kattis.com/contests/x/problems/hello/", "open.kattis.com hello"),
            ("https://leetcode.cn/contest/c/problems/two-sum/description", "leetcode.cn two-sum"),
            ("https://www.hackerrank.com/challenges/add/problem", "hackerrank.com add"),
            ("https://www.acmicpc.net/problem/1", ""),
        ] {
            let found = problem_code(&Url::parse(url).unwrap());
            assert_eq!(found.map(|own| format!("{} {}", own.server, own.code)).unwrap_or_default(), expected);
        }
    }
}
