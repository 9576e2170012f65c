//! What contestants get to read: `problem_statement/` and `attachments/`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use super::draft::PackageDraft;
use super::latex;
use super::names::UniqueNames;
use crate::base::markup::element;
use crate::base::{IoContext, Result, is_hidden, relative, with_slashes};
use crate::formats::ATTACHMENTS;
use crate::model::Problem;
use crate::statement::{BlockKind, MOST_EMBEDDED, ProblemStatement, Prose, file_within, page, words};

const FOLDER: &str = "problem_statement";
/// The pictures that LaTeX can show.
const PICTURES: [&str; 4] = ["png", "jpg", "jpeg", "pdf"];
/// Where an import leaves a statement that is a PDF file.
const PDF_STATEMENTS: [&str; 3] = ["statement.pdf", "problem.pdf", "problem.en.pdf"];

/// Writes the statement, and returns the problem's title.
pub(super) fn write_statement(draft: &mut PackageDraft, problem: &Problem) -> Result<String> {
    let statement = ProblemStatement::of(problem)?.unwrap_or_else(|| {
        draft.notes.push("it has no statement.md, so the statement is only a title".to_owned());
        ProblemStatement::default()
    });
    let (heading, body) = match &statement.prose[..] {
        [Prose::Block(BlockKind::Heading(1), heading), body @ ..] => (Some(words(heading)), body),
        body => (None, body),
    };
    let title = title(problem, heading.as_deref());

    let (mut names, mut pictures) = (UniqueNames::default(), BTreeMap::new());
    // DOMjudge would take a picture called problem.pdf for the statement.
    names.take("problem", "");
    let (tex, notes) = latex::document(&title, body, |url| {
        let (path, kind) = statement.picture(url, &PICTURES)?;
        let stem = path.file_stem()?.to_string_lossy().into_owned();
        Some(
            pictures
                .entry(path)
                .or_insert_with(|| format!("{}.{kind}", names.take(&stem, "picture")))
                .clone(),
        )
    });
    draft.notes.extend(notes);
    let pdf = PDF_STATEMENTS.iter().find_map(|name| file_within(&problem.folder, name));
    for (path, name) in pictures.into_iter().chain(pdf.map(|path| (path, "problem.pdf".to_owned()))) {
        draft.write(Path::new(FOLDER).join(name), fs::read(&path).on("read", &path)?)?;
    }
    draft.write(Path::new(FOLDER).join("problem.en.tex"), tex)?;

    // DOMjudge serves the one file, so the pictures are inside it.
    let top = if heading.is_some() { String::new() } else { element("h1", &title) + "\n" };
    let page = page(&title, &(top + &statement.html(MOST_EMBEDDED)));
    draft.write(Path::new(FOLDER).join("problem.html"), page).map(|_| title)
}

/// On one line.
fn title(problem: &Problem, heading: Option<&str>) -> String {
    let titles = [problem.about.title.as_deref(), heading, Some(&problem.id)];
    let title = titles.into_iter().flatten().find(|title| !title.trim().is_empty()).unwrap_or("Problem");
    let words = title.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

/// The format has only plain files there, and no folders.
pub(super) fn write_attachments(draft: &mut PackageDraft, problem: &Problem) -> Result<()> {
    for entry in
        WalkDir::new(problem.folder.join(ATTACHMENTS)).min_depth(1).max_depth(1).into_iter().flatten()
    {
        let (path, name) = (entry.path(), relative(entry.path(), &problem.folder));
        if is_hidden(entry.file_name()) {
            continue;
        } else if entry.file_type().is_file() {
            draft.write(name, fs::read(path).on("read", path)?)?;
        } else {
            draft.notes.push(format!("left out {}: an attachment must be a plain file", with_slashes(name)));
        }
    }
    Ok(())
}
