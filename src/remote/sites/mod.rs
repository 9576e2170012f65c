//! The online judges: one file for each, behind [`Site`].

mod account;
mod atcoder;
mod clics;
mod codeforces;
mod connection;
mod cses;
mod euler;
mod extension;
mod hackerrank;
mod kattis;
mod leetcode;
mod reading;
mod site;

use std::path::Path;

use crate::base::{Cancel, Result, Url};
use crate::convert::import::html::parse;
use crate::convert::import::{Imported, IncomingProblem, ProblemCode, markdown};
use crate::model::Family;
use crate::workspace::Workspace;
pub(crate) use connection::Connection;
pub(crate) use site::{FailingCase, RemoteVerdict, Route, Site, Standing, Submitter};

/// A site that has nothing but its pages.
struct Unknown;

impl Site for Unknown {}

/// A new site is a file beside this one, a line here, and a family and a profile in `model/profile/`.
pub(crate) fn site(family: Family) -> &'static dyn Site {
    match family {
        Family::AtCoder => &atcoder::AtCoder,
        Family::Codeforces => &codeforces::Codeforces,
        Family::Cses => &cses::Cses,
        Family::Domjudge => &clics::Clics,
        Family::HackerRank => &hackerrank::HackerRank,
        Family::Kattis => &kattis::Kattis,
        Family::LeetCode => &leetcode::LeetCode,
        Family::ProjectEuler => &euler::Euler,
        Family::Aoj | Family::Default | Family::LibraryChecker | Family::Yukicoder => &Unknown,
    }
}

fn problem_code(page: &Url) -> Option<ProblemCode> {
    site(Family::at(page)).problem_code(page)
}

/// The problem at an address, or a whole contest's.
pub(crate) fn fetch(
    url: &str,
    workspace: &Workspace,
    state: &Path,
    cancel: &Cancel,
) -> Result<Vec<Imported>> {
    let page = Url::parse(url)?;
    let mut profile = workspace.profile(workspace.catalogue()?.site_of(url))?;
    if profile.family == Family::Default && clics::recognises(&page) {
        profile = workspace.profile(Some(Family::Domjudge.as_str()))?;
    }
    let site = site(profile.family);
    let (connection, mut problems) = (Connection::new(&profile, state, cancel)?, Vec::new());
    for page in site.problem_pages(&page, &connection)?.unwrap_or_else(|| vec![page]) {
        problems.extend(site.fetch(&page, &connection)?);
    }
    for problem in &mut problems {
        let secrets = &connection.client.secrets;
        problem.title = secrets.removed_from(&problem.title);
        problem.statement = problem.statement.as_deref().map(|text| secrets.removed_from(text));
        problem.site = Some(profile.name.clone());
        site.complete(problem);
    }
    Ok(problems)
}

/// The statement in a saved web page, as Markdown with `$TeX$`. On a site that is not known, that is the page's main part.
///
/// `page` is where it came from, which relative links need.
#[expect(dead_code)]
pub(crate) fn saved_statement(html: &str, page: Option<&Url>) -> Result<String> {
    let html = parse(html)?;
    let known = [Family::AtCoder, Family::Codeforces, Family::Kattis];
    Ok(known.into_iter().find_map(|family| site(family).statement(&html, page)).unwrap_or_else(|| {
        html.select("nav, footer, aside").remove();
        let main = [".content .md", "article", "main"].into_iter().find_map(|part| html.try_select(part));
        markdown(&main.unwrap_or_else(|| html.select("body")).first(), page)
    }))
}

/// Adds what is known of its site to a problem that Competitive Companion sent.
pub(crate) fn recognise(problem: &mut Imported, workspace: &Workspace) -> Result<()> {
    let url = problem.url.clone().unwrap_or_default();
    let family = if problem.group.as_deref().is_some_and(clics::is_group) {
        problem.site = Some(Family::Domjudge.as_str().to_owned());
        Family::Domjudge
    } else {
        workspace.profile(workspace.catalogue()?.site_of(&url).or(Some(Family::Default.as_str())))?.family
    };
    if let Some(own) = Url::lenient(&url).and_then(|page| site(family).own_page(&page, &problem.title)) {
        problem.url = Some(own.to_string());
    }
    site(family).complete(problem);
    Ok(())
}

/// Makes a problem that was fetched, or that Competitive Companion sent, ready to be saved.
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
