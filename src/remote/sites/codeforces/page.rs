//! Codeforces' pages of problems, as the site serves them or as MathJax leaves them.

use dom_query::Selection;

use crate::base::{Result, Url};
use crate::compare::wording::is_interactive;
use crate::convert::import::html::plain_text;
use crate::convert::import::{Imported, ImportedCase, markdown};
use crate::remote::sites::reading::{first_text, limits, sample, whole, words};

pub(super) const PROBLEM: &str = ".problem-statement";
/// What only the site's style sheet shows, and the element that means the same.
const STYLES: [(&str, &str); 5] = [
    (".section-title", "h2"),
    (".sample-test .title", "h3"),
    (".tex-font-style-tt", "code"),
    (".tex-font-style-bf", "b"),
    (".tex-font-style-it", "i"),
];

const STREAMS: [&str; 6] =
    ["stdin", "stdout", "standard input", "standard output", "стандартный ввод", "стандартный вывод"];
const DIALOGUE_HEADINGS: [&str; 2] = ["Interaction", "Протокол взаимодействия"];

/// Newer pages have an element for each line, which may be empty.
fn lines(pre: Selection<'_>) -> String {
    let line = |line| format!("{}\n", plain_text(&line).trim_end_matches('\n'));
    pre.try_select(".test-example-line")
        .map_or_else(|| sample(&pre), |lines| lines.iter().map(line).collect())
}

pub(super) fn problem(problem: &Selection<'_>, page: &Url) -> Result<Imported> {
    problem.select(".header .property-title").remove();
    let fact = |class: &str| first_text(&problem.select(".header").select(class));
    let (time, memory) = limits(
        &[".time-limit", ".memory-limit"].map(|class| fact(class).unwrap_or_default()).join(" "),
        page,
    )?;
    let file = |class| fact(class).filter(|name| !STREAMS.contains(&name.as_str()));
    let [inputs, answers] = [".sample-test .input pre", ".sample-test .output pre"]
        .map(|side| problem.select(side).iter().map(lines));
    let mut imported = Imported {
        title: fact(".title").unwrap_or_default(),
        time_limit: Some(time),
        memory_limit: Some(memory),
        input_file: file(".input-file:not(.input-standard)"),
        output_file: file(".output-file:not(.output-standard)"),
        interactive: problem
            .select(".section-title")
            .iter()
            .any(|title| DIALOGUE_HEADINGS.contains(&&*words(&title.text()))),
        cases: inputs.zip(answers).map(|(input, answer)| ImportedCase::sample(input, Some(answer))).collect(),
        ..Imported::default()
    };
    let text = statement(problem, Some(page));
    imported.interactive |= is_interactive(&text);
    whole(Imported { statement: Some(text), ..imported }, page)
}

/// This takes the header out of `problem`.
pub(super) fn statement(problem: &Selection<'_>, page: Option<&Url>) -> String {
    problem.select(".header, .input-output-copier").remove();
    STYLES.into_iter().for_each(|(class, name)| problem.select(class).rename(name));
    markdown(problem, page)
}
