//! Links between the pages, and the pages that the source names.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use walkdir::WalkDir;

use super::repository;

fn files_below(folder: &str) -> impl Iterator<Item = PathBuf> {
    WalkDir::new(repository(folder))
        .into_iter()
        .filter_entry(|entry| entry.file_name() != "node_modules")
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.is_file())
}

fn pages() -> Vec<PathBuf> {
    let is_page = |path: &PathBuf| path.extension().is_some_and(|extension| extension == "md");
    files_below("docs").filter(is_page).chain([repository("README.md")]).collect()
}

/// The anchors that GitHub gives the page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let (mut anchors, mut heading) = (Vec::new(), String::new());
    for event in Parser::new(&fs::read_to_string(page).unwrap()) {
        match event {
            Event::Start(Tag::Heading { .. }) => heading.clear(),
            Event::Text(text) | Event::Code(text) => heading.push_str(&text),
            Event::End(TagEnd::Heading(_)) => {
                let dashed = heading.to_lowercase().replace(' ', "-");
                anchors
                    .push(dashed.replace(|sign: char| !sign.is_alphanumeric() && !"-_".contains(sign), ""));
            }
            _ => {}
        }
    }
    anchors
}

/// The file and the anchor of each link that stays within the repository.
fn links(page: &Path) -> Vec<(PathBuf, Option<String>)> {
    let text = fs::read_to_string(page).unwrap();
    let addresses = Parser::new_ext(&text, Options::ENABLE_TABLES).filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => Some(dest_url),
        _ => None,
    });
    let resolve = |address: &str| {
        let (path, anchor) =
            address.split_once('#').map_or((address, None), |(path, anchor)| (path, Some(anchor)));
        let file = if path.is_empty() { page.to_owned() } else { page.parent().unwrap().join(path) };
        (file.canonicalize().unwrap_or(file), anchor.map(str::to_owned))
    };
    addresses.filter(|address| !address.contains("://")).map(|address| resolve(&address)).collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for page in pages() {
        for (file, anchor) in links(&page) {
            if !file.exists() || anchor.as_ref().is_some_and(|anchor| !anchors(&file).contains(anchor)) {
                broken.push(format!("{}: {}#{}", page.display(), file.display(), anchor.unwrap_or_default()));
            }
        }
    }
    assert!(broken.is_empty(), "\n{}", broken.join("\n"));
}

#[test]
fn the_index_lists_every_page() {
    let listed = links(&repository("docs/README.md"));
    for page in pages().iter().filter(|page| !page.ends_with("README.md")) {
        let page = page.canonicalize().unwrap();
        assert!(listed.iter().any(|(file, _)| *file == page), "docs/README.md lacks {}", page.display());
    }
}

#[test]
fn the_pages_that_the_source_names_exist() {
    let mut named = 0;
    for file in ["src", "runner", ".ci"].into_iter().flat_map(files_below) {
        let text = String::from_utf8_lossy(&fs::read(&file).unwrap()).into_owned();
        let words = text.split(|sign: char| !sign.is_alphanumeric() && !"/-.".contains(sign));
        for word in words.map(|word| word.trim_end_matches('.')) {
            if word.starts_with("docs/") && word.ends_with(".md") {
                assert!(repository(word).is_file(), "{} names {word}", file.display());
                named += 1;
            }
        }
    }
    assert!(named > 0);
}
