//! A submission's way to a site, as text.

use std::path::Path;

use super::console::Console;
use super::style::{BAD, GOOD, STRONG, doubtful, good, labelled, paint, warning};
use crate::base::{Size, first_lines, list_some, printable, shell_word};
use crate::events::SiteWarning;
use crate::model::{Problem, is_rust};
use crate::workspace::Saved;

const DETAIL_LINES: usize = 20;

impl Console<'_> {
    pub(super) fn handed_to_user(
        &mut self,
        file: &Path,
        copied: Option<&str>,
        page: Option<&str>,
        opened: bool,
    ) {
        let file = self.path(file);
        self.print(match copied {
            Some(how) => good("copied", format!("{how}; it is also in {file}")),
            None => format!("no clipboard was found; copy it from {file}"),
        });
        page.into_iter()
            .for_each(|page| self.print(format!("{} {page}", if opened { "opened" } else { "open" })));
        self.print(doubtful("it has not been sent yet:", "paste it on the site and submit it there"));
    }
}

pub(super) fn site_warning(problem: &Problem, doubt: &SiteWarning) -> String {
    let version = problem.profile.rust.as_deref().unwrap_or_default();
    let site = format!("{} has Rust {version}", printable(&problem.profile.title));
    warning(match doubt {
        SiteWarning::NotChecked(error) => format!("it is not known whether the bundle compiles: {error}"),
        SiteWarning::TooNew(uses) => format!("{site}, but {}", list_some(uses, 3)),
        SiteWarning::Unchecked => {
            format!("{site}, and without clippy it is not known whether that is enough")
        }
    })
}

pub(super) fn ready(
    problem: &Problem,
    file: &str,
    text: &str,
    destination: Option<&str>,
    page: Option<&str>,
) -> String {
    let what = if problem.hands_in_answer() {
        labelled("answer", text.lines().take(5))
    } else {
        let size = Size::bytes(text.len() as u64);
        let edition = is_rust(Path::new(file)).then(|| format!(", edition {}", problem.profile.edition));
        labelled("file", [format!("{file}, {size}{}", edition.unwrap_or_default())])
    };
    let to = match (destination, page) {
        (Some(destination), _) => printable(destination),
        (None, Some(page)) => format!("your clipboard, to paste at {page}"),
        (None, None) => "your clipboard; `url` in problem.toml would open the page too".to_owned(),
    };
    format!("\nsubmitting {}\n{what}{}", printable(&problem.id), labelled("to", [to]))
}

pub(super) fn sent(id: Option<&str>, page: Option<&str>, unfollowed: Option<&str>) -> String {
    let word = paint(GOOD.bold(), if id.is_some() { "submitted" } else { "handed over" });
    let id = id.map(|id| format!(" as {}", printable(id))).unwrap_or_default();
    let page = page.map(|page| format!("  {page}")).unwrap_or_default();
    let unfollowed = unfollowed.map(|why| format!("\n{}", printable(why)));
    format!("{word}{id}{page}{}", unfollowed.unwrap_or_default())
}

pub(super) fn judged(problem: &Problem, accepted: bool, code: &str, summary: &str, details: &str) -> String {
    let (style, mark) = if accepted { (GOOD.bold(), "✓") } else { (BAD.bold(), "✗") };
    let name = paint(STRONG, printable(&format!("{} on {}", problem.id, problem.profile.title)));
    let (mark, code) = (paint(style, mark), paint(style, printable(code)));
    let line = format!("{mark} {name}  {code}  {}", printable(summary));
    let details = first_lines(&details.as_bytes(), DETAIL_LINES).unwrap_or_default();
    format!("{}\n{}", line.trim_end(), labelled("it says", details))
}

pub(super) fn case_saved(problem: &Problem, saved: &Saved) -> String {
    let (words, case) = match saved {
        Saved::Added(case) | Saved::Answered(case) => ("saved as the case", case),
        Saved::Known(case) => ("it is already the case", case),
    };
    let again = problem.command_with("test", &format!(" --case {}", shell_word(&case.name)));
    labelled("input", [format!("{words} {}", printable(&case.name))]) + &labelled("again", [again])
}
