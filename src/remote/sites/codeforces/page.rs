//! Codeforces' pages of problems, as the site serves them or as MathJax leaves them.

use dom_query::Selection;

use crate::base::Url;
use crate::convert::import::markdown;

pub(super) const PROBLEM: &str = ".problem-statement";
/// What only the site's style sheet shows, and the element that means the same.
const STYLES: [(&str, &str); 5] = [
    (".section-title", "h2"),
    (".sample-test .title", "h3"),
    (".tex-font-style-tt", "code"),
    (".tex-font-style-bf", "b"),
    (".tex-font-style-it", "i"),
];

/// This takes the header out of `problem`.
pub(super) fn statement(problem: &Selection<'_>, page: Option<&Url>) -> String {
    problem.select(".header, .input-output-copier").remove();
    STYLES.into_iter().for_each(|(class, name)| problem.select(class).rename(name));
    markdown(problem, page)
}
