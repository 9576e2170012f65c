//! A statement that has been read, with the pictures that lie beside it.

use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde::{Serialize, Serializer};

use super::folder::{LARGEST, file_within};
use super::form::StatementForm;
use super::prose::{BlockKind, Prose, TextStyle};
use super::{html, library_checker, terminal};
use crate::base::markup::{element, is_web_address};
use crate::base::{Error, IoContext, RealPath, Result, Size, read_text};
use crate::model::Problem;

/// The rules for what [`ProblemStatement::html`] writes, inside an `article`.
pub(crate) const STYLE: &str = include_str!("prose.css");
/// How much of pictures a page of one statement may hold. One that is shown twice counts twice.
pub(crate) const MOST_EMBEDDED: Size = Size::mib(16);
/// The pictures that a browser shows: extensions and media types.
const PICTURES: [(&str, &str); 6] =
    [("png", "png"), ("jpg", "jpeg"), ("jpeg", "jpeg"), ("svg", "svg+xml"), ("gif", "gif"), ("webp", "webp")];

#[derive(Default)]
pub(crate) struct ProblemStatement {
    pub prose: Vec<Prose>,
    /// The one that it lies in.
    folder: PathBuf,
}

fn source(path: &Path) -> Result<String> {
    let text = read_text(path, LARGEST)?;
    let folder = path.parent().filter(|_| path.ends_with(library_checker::FILE_NAME));
    Ok(folder.map(|folder| library_checker::filled(&text, folder)).unwrap_or(text))
}

impl ProblemStatement {
    /// Pages get published, so a link must not draw in a file from outside the workspace.
    pub(crate) fn of(problem: &Problem) -> Result<Option<Self>> {
        let Some(path) = &problem.about.statement else { return Ok(None) };
        let real = path.real_path().on("read", path)?;
        let homes = [&problem.folder, &problem.project.root];
        if !homes.iter().any(|home| home.real_path().is_ok_and(|home| real.starts_with(home))) {
            let cause = "it links to a file outside the workspace";
            return Err(Error::at(path, cause, "copy the file in to show it"));
        }
        let (text, folder) = (source(path)?, path.parent().unwrap_or(path).to_owned());
        let form = StatementForm::of_stored(path, &text);
        Ok(Some(Self { prose: form.read(&text).on("read", path)?, folder }))
    }

    /// The file beside the statement that `address` names, and which of `extensions` it has. LaTeX leaves that out.
    pub(crate) fn picture<'a>(&self, address: &str, extensions: &[&'a str]) -> Option<(PathBuf, &'a str)> {
        let names = [address.to_owned(), address.replace("%20", " ")].into_iter();
        names.chain(extensions.iter().map(|extension| format!("{address}.{extension}"))).find_map(|name| {
            let path = file_within(&self.folder, &name)?;
            let extension = *extensions
                .iter()
                .find(|known| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(known)))?;
            Some((path, extension))
        })
    }

    /// Markup that can neither run nor fetch anything. It holds the pictures that fit in `room`, and names the rest.
    pub(crate) fn html(&self, room: Size) -> String {
        let mut room = room.as_bytes();
        html::markup(&self.prose, &mut |address| {
            if PICTURES.iter().any(|(_, kind)| address.starts_with(&format!("data:image/{kind};"))) {
                room = room.checked_sub(address.len() as u64)?;
                return Some(address.to_owned());
            }
            let (path, extension) = self.picture(address, &PICTURES.map(|(extension, _)| extension))?;
            let (_, kind) = PICTURES.iter().find(|(known, _)| *known == extension)?;
            room = room.checked_sub(path.metadata().ok()?.len())?;
            Some(format!("data:image/{kind};base64,{}", BASE64_STANDARD.encode(std::fs::read(path).ok()?)))
        })
    }

    /// Whether it has no more than a title and an address, as after an import that brought only samples.
    pub(crate) fn is_stub(&self) -> bool {
        self.prose.iter().all(|block| {
            matches!(block, Prose::Block(BlockKind::Heading(_), _))
                || matches!(block.children(), [Prose::Styled(TextStyle::Link(address), _)] if is_web_address(address))
        })
    }

    /// Lines of at most `width` columns, but for those of listings, with ANSI styles.
    pub(crate) fn text(&self, width: usize) -> String {
        terminal::text(&self.prose, width)
    }
}

/// For an editor to show.
impl Serialize for ProblemStatement {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_map([("html", &*self.html(MOST_EMBEDDED)), ("style", STYLE)])
    }
}

/// A statement's `markup` as a page of its own.
pub(crate) fn page(title: &str, markup: &str) -> String {
    let (title, frame) = (element("title", title), include_str!("page.html"));
    format!("{frame}{title}\n<style>\n{STYLE}</style>\n<article>\n{markup}</article>\n")
}
