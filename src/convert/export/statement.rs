//! What contestants get to read: `problem_statement/` and `attachments/`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};
use walkdir::WalkDir;

use super::draft::PackageDraft;
use super::latex;
use super::names::UniqueNames;
use crate::base::{IoContext, Result, Size, read_text, relative};
use crate::formats::ATTACHMENTS;
use crate::model::Problem;
use crate::statement::{markdown_as_html, parse_markdown};

const FOLDER: &str = "problem_statement";
const LARGEST_STATEMENT: Size = Size::mib(4);
/// How much of pictures the HTML statement may hold. One that is shown twice counts twice.
const MOST_EMBEDDED: Size = Size::mib(16);
/// Where an import leaves a statement that is a PDF file.
const PDF_STATEMENTS: [&str; 3] = ["statement.pdf", "problem.pdf", "problem.en.pdf"];

/// Writes the statement, and returns the problem's title.
pub(super) fn write_statement(draft: &mut PackageDraft, problem: &Problem) -> Result<String> {
    let markdown = match &problem.about.statement {
        Some(path) => read_text(path, LARGEST_STATEMENT)?,
        None => {
            draft.notes.push("it has no statement.md, so the statement is only a title".to_owned());
            String::new()
        }
    };
    let mut events = parse_markdown(&markdown).peekable();
    let is_heading =
        |event: &Event| matches!(event, Event::Start(Tag::Heading { level: HeadingLevel::H1, .. }));
    let heading = events.next_if(is_heading).map(|_| heading_text(&mut events));
    let title = title(problem, heading.as_deref());

    let folder = problem.folder.canonicalize().on("read", &problem.folder)?;
    let (mut names, mut pictures) = (UniqueNames::default(), BTreeMap::new());
    // DOMjudge would take a picture called problem.pdf for the statement.
    names.take("problem", "");
    let (tex, notes) = latex::document(&title, events, |url| {
        let (path, kind) = picture(&folder, url)?;
        let stem = path.file_stem()?.to_string_lossy().into_owned();
        Some(
            pictures
                .entry(path)
                .or_insert_with(|| format!("{}.{kind}", names.take(&stem, "picture")))
                .clone(),
        )
    });
    draft.notes.extend(notes);
    let pdf = PDF_STATEMENTS.iter().find_map(|name| picture(&folder, name));
    for (path, name) in pictures.into_iter().chain(pdf.map(|(path, _)| (path, "problem.pdf".to_owned()))) {
        draft.write(Path::new(FOLDER).join(name), fs::read(&path).on("read", &path)?)?;
    }
    draft.write(Path::new(FOLDER).join("problem.en.tex"), tex)?;

    let escaped = title.replace('&', "&amp;").replace('<', "&lt;");
    let top = if heading.is_some() { String::new() } else { format!("<h1>{escaped}</h1>\n") };
    let body = html(&markdown, &folder);
    let page = format!("<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<title>{escaped}</title>\n{top}{body}");
    draft.write(Path::new(FOLDER).join("problem.html"), page).map(|_| title)
}

/// The text of the heading that `events` are in.
fn heading_text<'a>(events: impl Iterator<Item = Event<'a>>) -> String {
    let text = |event| match event {
        Event::Text(text) | Event::Code(text) | Event::InlineMath(text) => text.into_string(),
        _ => String::new(),
    };
    events.take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_)))).map(text).collect()
}

/// On one line.
fn title(problem: &Problem, heading: Option<&str>) -> String {
    let titles = [problem.about.title.as_deref(), heading, Some(&problem.id)];
    let title = titles.into_iter().flatten().find(|title| !title.trim().is_empty()).unwrap_or("Problem");
    let words = title.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

/// The file in `folder` that `url` names, and its extension, if LaTeX can show it.
fn picture(folder: &Path, url: &str) -> Option<(PathBuf, String)> {
    let path =
        folder.join(url).canonicalize().ok().filter(|path| path.starts_with(folder) && path.is_file())?;
    let kind = path.extension()?.to_str()?.to_ascii_lowercase();
    ["png", "jpg", "jpeg", "pdf"].contains(&kind.as_str()).then_some((path, kind))
}

/// DOMjudge serves the one file, so the pictures are inside it.
fn html(markdown: &str, folder: &Path) -> String {
    let mut room = MOST_EMBEDDED.as_bytes();
    markdown_as_html(markdown, |url| {
        let (path, kind) = picture(folder, url).filter(|(_, kind)| kind != "pdf")?;
        room = room.checked_sub(path.metadata().ok()?.len())?;
        let kind = if kind == "png" { "png" } else { "jpeg" };
        Some(format!("data:image/{kind};base64,{}", STANDARD.encode(fs::read(path).ok()?)))
    })
}

/// The format has only plain files there, and no folders.
pub(super) fn write_attachments(draft: &mut PackageDraft, problem: &Problem) -> Result<()> {
    for entry in
        WalkDir::new(problem.folder.join(ATTACHMENTS)).min_depth(1).max_depth(1).into_iter().flatten()
    {
        let (path, name) = (entry.path(), relative(entry.path(), &problem.folder));
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        } else if entry.file_type().is_file() {
            draft.write(name, fs::read(path).on("read", path)?)?;
        } else {
            draft.notes.push(format!("left out {}: an attachment must be a plain file", name.display()));
        }
    }
    Ok(())
}
