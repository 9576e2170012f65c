//! A problem's address, without what varies between two visits to it.

use crate::base::Url;

/// The last part of the address of a page that shows several problems.
const LISTS: [&str; 7] = ["problems", "tasks", "team", "contest", "dashboard", "attachments", "problemset"];

/// What a site calls a problem. It names the folder, and is the same at each of the problem's addresses.
pub(crate) struct ProblemCode {
    /// The server, or the set of mirrors, on which the code means one problem.
    pub(crate) server: String,
    pub(crate) code: String,
}

/// Finds the code in an address, on sites whose addresses have one.
pub(crate) type ReadCode = fn(&Url) -> Option<ProblemCode>;

pub(super) struct ProblemAddress {
    pub(super) key: String,
    pub(super) code: Option<String>,
    /// Whether it may be a page that shows several problems.
    pub(super) is_list: bool,
    /// The place on the page, where the address has no code.
    pub(super) place: Option<String>,
}

impl ProblemAddress {
    pub(super) fn of(text: &str, read_code: ReadCode) -> Self {
        let Some(url) = Url::lenient(text) else {
            return Self { key: text.trim().to_owned(), code: None, is_list: true, place: None };
        };
        if let Some(ProblemCode { server, code }) = read_code(&url) {
            return Self {
                key: format!("{server} {code}").to_lowercase(),
                code: Some(code),
                is_list: false,
                place: None,
            };
        }
        let (server, path) = (url.authority().trim_start_matches("www."), url.segments());
        // A fragment is a place on the page, unless it is an application's own path.
        let route = url.fragment().filter(|place| place.contains('/')).unwrap_or_default();
        Self {
            key: format!("{server}/{}?{}#{route}", path.join("/"), url.query().unwrap_or_default()),
            code: None,
            is_list: path.last().is_none_or(|last| LISTS.contains(last) || last.ends_with(".pdf")),
            place: url.fragment().map(str::to_owned),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn an_address_is_the_same_however_it_is_visited(
            host in "[a-c]\\.org",
            path in "(/(contests?|problems?|tasks|[0-9]|é)){0,5}",
            start in " ?(https?://)?(www\\.)?",
            end in "/?(#top)? ?",
        ) {
            let key = |text: String| ProblemAddress::of(&text, |_| None).key;
            let visited = key(format!("{start}{}{path}{end}", host.to_uppercase()));
            prop_assert_eq!(visited, key(format!("https://{host}{path}")));
        }
    }
}
