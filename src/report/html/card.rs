//! A card for each problem. It can be read as it is, and the script puts a grid in place of its plain part.

use std::path::Path;

use super::standing::Attention;
use crate::base::markup::{element, escape, is_web_address};
use crate::base::{Size, count, printable, show_duration};
use crate::events::{Outcome, ProblemOutcome};
use crate::model::Problem;
use crate::report::style::plain;
use crate::report::text::TextReport;
use crate::statement::ProblemStatement;

/// How many cards start open.
const OPEN: usize = 8;
/// A report holds many statements, and so only this much of each one's pictures.
const REPORTED_PICTURES: Size = Size::kib(256);

/// Those that need attention come first, and only they start open, if there are any.
pub(super) fn all(outcome: &Outcome, current: &Path) -> String {
    let mut ranked: Vec<_> = outcome.problems.iter().map(Attention::of_problem).zip(0..).collect();
    ranked.sort();
    let is_all_well = !ranked.iter().any(|(standing, _)| standing.is_unexpected());
    let card = |(place, &(standing, index)): (usize, &(Attention, usize))| {
        let problem = &outcome.problems[index];
        let open = if place < OPEN && (is_all_well || standing.is_unexpected()) { " open" } else { "" };
        format!(
            "<details class=\"card\" id=\"problem-{index}\"{open}><summary>{} {}</summary>\n{}</details>\n",
            standing.mark(),
            heading(problem),
            content(problem, current)
        )
    };
    ranked.iter().enumerate().map(card).collect()
}

fn heading(outcome: &ProblemOutcome) -> String {
    let id = printable(&outcome.id);
    let Some(task) = outcome.solutions.first().map(|solution| &solution.task) else {
        return element("h2", &id);
    };
    let name = match task.problem.about.title.as_deref().map(printable).filter(|title| *title != id) {
        Some(title) => format!("{} {}", escape(&title), element("code", &id)),
        None => escape(&id),
    };
    let limits = &task.problem.limits;
    let facts = [
        count(outcome.solutions.len(), "solution"),
        count(task.cases.len(), "case"),
        format!("time limit {}", show_duration(limits.time)),
        format!("memory limit {}", limits.memory),
    ];
    format!(
        "<h2>{name}</h2> <span class=\"faint\">{}</span>",
        facts.map(|fact| element("span", &fact)).join(" · ")
    )
}

fn content(outcome: &ProblemOutcome, current: &Path) -> String {
    let error = outcome.error.iter().map(|error| plain(&error.to_string()));
    let mut markup: String = error.map(|text| element(r#"pre class="notice broken""#, &text)).collect();
    let Some(first) = outcome.solutions.first() else { return markup };
    let problem = &first.task.problem;
    let notes: String = problem.about.notes.iter().map(|note| element("li", &printable(note))).collect();
    if !notes.is_empty() {
        markup += &format!("<ul class=\"notice notes\" aria-label=\"Notes\">{notes}</ul>\n");
    }
    markup + &element(r#"pre class="plain""#, &as_in_terminal(outcome, current)) + &folded_statement(problem)
}

fn as_in_terminal(outcome: &ProblemOutcome, current: &Path) -> String {
    let (mut report, mut text) = (TextReport::new(current), String::new());
    for solution in &outcome.solutions {
        let diagnosed = solution.cases.iter().find(|case| case.cause.is_some());
        text += &report.solution(solution, diagnosed.is_some());
        text.extend(diagnosed.map(|case| report.cause(&solution.task, case)));
    }
    plain(&text)
}

fn folded_statement(problem: &Problem) -> String {
    let markup = match ProblemStatement::of(problem) {
        Ok(statement) => statement.map(|statement| statement.html(REPORTED_PICTURES)),
        Err(error) => Some(element("p", &error.relative_to(&problem.project.root).to_string())),
    };
    let prose = markup.map(|markup| format!("<article>{markup}</article>"));
    let url = problem.about.url.as_deref().filter(|url| is_web_address(url));
    let link = url.map(|url| format!("<p><a href=\"{}\">Open the original</a></p>", escape(url)));
    let parts: String = prose.into_iter().chain(link).collect();
    if parts.is_empty() {
        return parts;
    }
    format!("\n<details class=\"statement\"><summary>Statement</summary><div>{parts}</div></details>")
}
