//! The text of an imported problem's `problem.toml` and `statement.md`.

use std::fmt::Write;

use super::imported::{Content, Imported};
use super::settings_file::{SettingsFile, TermKeys};
use crate::base::with_slashes;
use crate::formats::ATTACHMENTS;

pub(super) fn keys(problem: &Imported) -> SettingsFile<'_> {
    let requires: Vec<&str> = problem.requires.iter().map(|requisite| requisite.name()).collect();
    SettingsFile {
        name: &problem.title,
        url: problem.url.as_deref(),
        protocol: problem.protocol,
        time_limit: problem.time_limit,
        memory_limit: problem.memory_limit,
        output_limit: problem.output_limit,
        input_file: problem.input_file.as_deref(),
        output_file: problem.output_file.as_deref(),
        optional_files: problem.optional_files.then_some(true),
        terms: TermKeys {
            checker_args: Some(&problem.checker_args).filter(|words| !words.is_empty()),
            ..TermKeys::comparing(problem.compare, problem.ignore_case, problem.tolerance)
        },
        several_answers: problem.several_answers.then_some(true),
        incomplete: problem.lacks_cases.then_some(true),
        requires: Some(requires).filter(|names| !names.is_empty()),
        question: problem.question.as_deref(),
        ..SettingsFile::default()
    }
}

/// `text` as Markdown that shows just that text, on one line.
fn literal(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '&' => format!("\\{c}"),
        _ if c.is_control() => " ".to_owned(),
        _ => c.to_string(),
    });
    escaped.collect()
}

pub(super) fn heading(problem: &Imported, slug: &str) -> String {
    format!("# {}", literal(if problem.title.is_empty() { slug } else { &problem.title }))
}

/// The title, the address and the statement, then what `template` has below its own heading.
pub(super) fn statement(problem: &Imported, slug: &str, template: &str) -> String {
    let mut parts = vec![heading(problem, slug)];
    let is_link =
        |url: &&String| url.starts_with("http") && !url.contains(|c: char| c <= ' ' || "<>".contains(c));
    parts.extend(problem.url.as_ref().filter(is_link).map(|url| format!("<{url}>")));
    parts.extend(problem.statement.clone());
    let statements = problem.kept.iter().filter(|file| !file.name.starts_with(ATTACHMENTS));
    parts.extend(statements.map(|file| format!("[The statement]({})", with_slashes(&file.name))));
    for (index, case) in problem.cases.iter().enumerate().filter(|_| problem.interactive) {
        let mut part = format!("## Sample dialogue {}\n", index + 1);
        for (heading, side) in
            [("The judge writes", Some(&case.input)), ("The solution writes", case.answer.as_ref())]
        {
            if let Some(Content::Text(text)) = side {
                let _ = write!(part, "\n{heading}:\n\n");
                part.extend(text.lines().map(|line| format!("    {line}\n")));
            }
        }
        parts.push(part);
    }
    parts.push(template.strip_prefix(&format!("# {slug}\n")).unwrap_or(template).to_owned());
    let parts: Vec<&str> =
        parts.iter().map(|part| part.trim_matches('\n')).filter(|part| !part.is_empty()).collect();
    parts.join("\n\n") + "\n"
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_title_is_read_back_as_it_was(title in r#"(?s)(.|["\\\n\x7f]){0,20}"#) {
            let problem = Imported { title: title.clone(), compare: Some(crate::compare::Mode::Exact), ..Imported::default() };
            let text = keys(&problem).text("name = 'old'\nignore_case = true", &[], &mut Vec::new());
            let table: toml::Table = text.parse().unwrap();
            prop_assert_eq!((table["name"].as_str(), table.len()), (Some(title.as_str()), 3));
        }
    }
}
