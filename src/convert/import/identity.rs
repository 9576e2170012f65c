//! Whether a workspace has a problem already.

use std::path::{Path, PathBuf};

use super::delivery::Delivery;
use crate::base::error::Result;
use crate::base::text::read_text;
use crate::base::units::Size;
use crate::formats::Folder;
use crate::workspace::author::CaseWriter;
use crate::workspace::{PROBLEMS, Workspace};

/// A problem's address, without what varies between two visits to it.
pub(super) struct Address {
    key: String,
    /// What the site calls the problem, on sites whose addresses say.
    pub(super) code: Option<String>,
    /// Whether it is a page that shows several problems.
    is_list: bool,
}

impl Address {
    pub(super) fn of(url: &str) -> Self {
        let url = url.trim();
        let whole = url.split_once("://").map_or(url, |(_, rest)| rest);
        let (page, query) = whole.split_at(whole.find(['?', '#']).unwrap_or(whole.len()));
        let (host, path) = page.split_once('/').unwrap_or((page, ""));
        let host = host.to_ascii_lowercase();
        let host = host.strip_prefix("www.").unwrap_or(&host);
        let parts: Vec<&str> = path.split('/').filter(|part| !part.is_empty()).collect();
        if let Some((site, code)) = recognise(host, &parts) {
            return Self { key: format!("{site} {code}").to_lowercase(), code: Some(code), is_list: false };
        }
        // A fragment is a place on the page, unless it is an application's own path.
        let query =
            query.split_once('#').filter(|(_, place)| !place.contains('/')).map_or(query, |(query, _)| query);
        let lists = ["problems", "tasks", "team", "contest", "dashboard", "attachments", "problemset"];
        let is_list = parts.last().is_none_or(|last| lists.contains(last) || last.ends_with(".pdf"));
        Self { key: format!("{host}/{}{query}", parts.join("/")), code: None, is_list }
    }
}

/// The site, and the problem's code there.
fn recognise<'a>(host: &'a str, path: &[&str]) -> Option<(&'a str, String)> {
    let domain = host.rmatch_indices('.').nth(1).map_or(host, |(dot, _)| &host[dot + 1..]);
    Some(match (domain, path) {
        (
            "codeforces.com" | "codeforces.ru" | "codeforc.es",
            [.., "contest" | "gym", contest, "problem", index]
            | ["problemset", "problem" | "gymProblem", contest, index],
        ) => ("codeforces", format!("cf-{contest}-{index}")),
        ("atcoder.jp", ["contests", contest, "tasks", task]) => {
            let is_own = task.replace('_', "-").starts_with(&contest.replace('_', "-"));
            (domain, if is_own { (*task).to_owned() } else { format!("{contest}-{task}") })
        }
        ("kattis.com", [.., "problems", id]) => (host, (*id).to_owned()),
        ("leetcode.com" | "leetcode.cn", ["problems", slug, ..] | ["contest", _, "problems", slug, ..])
        | ("hackerrank.com", ["challenges", slug, ..]) => (domain, (*slug).to_owned()),
        _ => return None,
    })
}

/// The `name` and `url` in a folder's `problem.toml`, even if the rest of it is broken.
fn label(folder: &Path) -> Option<(Option<String>, Option<String>)> {
    let text = read_text(&Folder::read(folder).ok()?.all("problem.toml").next()?, Size::mib(1)).ok()?;
    let value = |key: &str| {
        let mut lines = text.lines().filter(|line| line.trim_start().starts_with(key));
        lines.find_map(|line| Some(line.parse::<toml::Table>().ok()?.get(key)?.as_str()?.to_owned()))
    };
    Some((value("name"), value("url").filter(|url| !url.trim().is_empty())))
}

/// The folder that holds the problem of `delivery`.
pub(super) fn find(workspace: &Workspace, delivery: &Delivery) -> Result<Option<PathBuf>> {
    let problem = &delivery.problem;
    let address = problem.url.as_deref().map(Address::of);
    let address_decides =
        address.as_ref().is_some_and(|own| own.code.is_some() || !(own.is_list || problem.shares_url));
    for folder in Folder::read(&workspace.root().join(PROBLEMS))?.entries() {
        let Some((title, url)) = label(&folder) else { continue };
        if url.map(|url| Address::of(&url).key).as_ref() != address.as_ref().map(|own| &own.key) {
            continue;
        }
        // A title alone, such as `samples`, says too little.
        let has_evidence = || {
            Result::<bool>::Ok(
                address.is_some() || delivery.cases.is_empty() || shares_a_case(&folder, delivery)?,
            )
        };
        if address_decides || title.unwrap_or_default() == problem.title && has_evidence()? {
            return Ok(Some(folder));
        }
    }
    Ok(None)
}

/// Whether a case of `delivery` is in `folder`, with the same answer.
fn shares_a_case(folder: &Path, delivery: &Delivery) -> Result<bool> {
    let known = CaseWriter::in_folder(folder, Default::default())?;
    for case in &delivery.cases {
        if let Some(twin) = known.case_with(&*case.input.open()?)? {
            let (Some(old), Some(new)) = (&twin.answer, &case.answer) else { return Ok(true) };
            if known.check_agreement(twin, old, &*new.open()?).is_ok() {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn an_address_is_the_same_however_it_is_visited(
            host in "codeforces\\.com|atcoder\\.jp|open\\.kattis\\.com|[a-c]\\.org",
            path in "(/(contests?|problems?|tasks|[0-9]|é)){0,5}",
            start in " ?(https?://)?(www\\.)?",
            end in "/?(#top)? ?",
        ) {
            let visited = Address::of(&format!("{start}{}{path}{end}", host.to_uppercase()));
            prop_assert_eq!(visited.key, Address::of(&format!("https://{host}{path}")).key);
        }
    }
}
