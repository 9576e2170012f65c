//! The name of an imported problem's folder.

use super::address::{ProblemAddress, ReadCode};
use super::imported::Imported;
use crate::formats::holds_cases;
use crate::workspace::{Facts, LIBRARY, PROBLEMS, fill, split_contest};

const MOST_CHARACTERS: usize = 48;
/// Letters, to Unicode, that draw nothing.
const FILLERS: [char; 4] = ['\u{115F}', '\u{1160}', '\u{3164}', '\u{FFA0}'];

/// Lower-case letters and digits of any script, with single dashes between them. It may be empty.
fn simplified(text: &str) -> String {
    let text = text.to_lowercase().replace(['\'', '’'], "");
    let words =
        text.split(|c: char| !c.is_alphanumeric() || FILLERS.contains(&c)).filter(|word| !word.is_empty());
    let slug: String = words.collect::<Vec<_>>().join("-").chars().take(MOST_CHARACTERS).collect();
    slug.trim_end_matches('-').to_owned()
}

/// The name that the problem would like. Another problem may have it.
pub(super) fn slug(problem: &Imported, read_code: ReadCode) -> String {
    let by_address = problem.url.as_deref().and_then(|url| ProblemAddress::of(url, read_code).code);
    let sources = [problem.slug.as_deref(), by_address.as_deref(), Some(&problem.title)];
    match sources.into_iter().flatten().map(simplified).find(|slug| !slug.is_empty()) {
        Some(slug) => unreserved(slug),
        None => "problem".to_owned(),
    }
}

fn unreserved(name: String) -> String {
    if name == LIBRARY || name == PROBLEMS || holds_cases(&name) { name + "-1" } else { name }
}

/// The path below `problems/` that `pattern` gives a problem with these `facts`. A folder that comes out empty is left out.
pub(super) fn place(pattern: &str, problem: &Imported, facts: Facts<'_>) -> String {
    // A contest's problems have titles such as `B. Two Towers`, and a group such as `Judge - Round 1`.
    let by_title = problem.title.split_once(['.', '-', ':']).map(|(index, _)| index.trim());
    let by_title = by_title.filter(|index| index.len() <= 2 && index.starts_with(char::is_alphabetic));
    let by_group = problem.group.as_deref().and_then(|group| Some(group.split_once(" - ")?.1));
    // A page's title may end as a code does: `A+B`, or `Subarray Sum Equals K`.
    let is_title = problem.url.is_some() && simplified(&problem.title).ends_with(facts.slug);
    let (contest, index) = match (split_contest(facts.slug).filter(|_| !is_title), by_group) {
        (Some(both), _) => both,
        (None, Some(contest)) => (contest, by_title.unwrap_or(facts.slug)),
        (None, None) => ("", facts.slug),
    };
    let value = |placeholder: &str| match placeholder {
        "contest" => Some(contest.to_owned()),
        "index" => Some(index.to_owned()),
        _ => facts.value(placeholder),
    };
    let folders =
        pattern.split('/').map(|folder| simplified(&fill(folder, value))).filter(|name| !name.is_empty());
    let path = folders.map(unreserved).collect::<Vec<_>>().join("/");
    if path.is_empty() { facts.slug.to_owned() } else { path }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn named(title: &str) -> String {
        slug(&Imported { title: title.into(), ..Imported::default() }, |_| None)
    }

    #[test]
    fn the_title_names_a_problem_that_has_no_code() {
        for (title, expected) in [
            ("마법의 정사각형 (Easy)", "마법의-정사각형-easy"),
            ("../../Pascal's \u{3164}", "pascals"),
            ("LIB", "lib-1"),
            ("???", "problem"),
        ] {
            assert_eq!(named(title), expected);
        }
    }

    #[test]
    fn only_a_code_is_split_into_a_contest_and_an_index() {
        for (title, slug, expected) in [
            ("A - Frog 1", "dp-a", "dp/a"),
            ("A+B", "a-b", "a-b"),
            ("560. Subarray Sum Equals K", "subarray-sum-equals-k", "subarray-sum-equals-k"),
        ] {
            let url = Some("https://example.com/1".to_owned());
            let problem = Imported { title: title.into(), url, ..Imported::default() };
            let facts = Facts { slug, name: None, url: None, site: None };
            assert_eq!(place("{{contest}}/{{index}}", &problem, facts), expected);
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_title_gives_one_short_visible_name(title in "(?s).{0,300}") {
            let slug = named(&title);
            prop_assert!((1..=196).contains(&slug.len()) && !slug.starts_with('-'));
            prop_assert!(!slug.contains(['/', '\\', '.', ' ']) && crate::base::printable(&slug) == slug);
        }
    }
}
