//! A statement as a tree. Every reader makes one, and every writer takes one.

use pulldown_cmark::Alignment;

use super::math::Formula;

/// No reader nests deeper, so every writer may recurse.
pub(super) const DEEPEST: usize = 32;

#[derive(Debug)]
pub(crate) enum Prose {
    /// Only in a listing do its line ends count.
    Text(String),
    Break,
    Formula(Formula),
    Picture {
        address: String,
        description: String,
    },
    /// It holds no block.
    Styled(TextStyle, Vec<Prose>),
    Block(BlockKind, Vec<Prose>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum TextStyle {
    Emphasis,
    Strong,
    Code,
    Underlined,
    Struck,
    Raised,
    Lowered,
    /// To an address that has not been checked.
    Link(String),
}

#[derive(Debug)]
pub(crate) enum BlockKind {
    Paragraph,
    /// Level 1 is the title.
    Heading(usize),
    Quote,
    Listing,
    Rule,
    /// Of items, with the first one's number if they have numbers.
    List(Option<u64>),
    /// Its label, unless that is empty, stands in place of a bullet or a number.
    Item(Vec<Prose>),
    /// Of rows.
    Table,
    /// Of cells.
    Row,
    Cell(CellLayout),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct CellLayout {
    pub is_header: bool,
    /// How many it spans.
    pub columns: usize,
    pub alignment: Alignment,
}

impl Prose {
    pub(super) fn text(text: &str) -> Self {
        Self::Text(text.to_owned())
    }

    pub(super) fn code(text: &str) -> Self {
        Self::Styled(TextStyle::Code, vec![Self::text(text)])
    }

    pub(crate) fn is_block(&self) -> bool {
        matches!(self, Self::Block(..))
    }

    pub(super) fn is_blank(&self) -> bool {
        matches!(self, Self::Text(text) if text.trim().is_empty())
    }

    pub(crate) fn children(&self) -> &[Prose] {
        match self {
            Self::Styled(_, children) | Self::Block(_, children) => children,
            _ => &[],
        }
    }

    /// How it is laid out, if it is a cell.
    pub(crate) fn layout(&self) -> Option<CellLayout> {
        if let Self::Block(BlockKind::Cell(layout), _) = self { Some(*layout) } else { None }
    }
}

/// The text of `prose` without its styles, and with formulas in TeX.
pub(crate) fn words(prose: &[Prose]) -> String {
    let word = |part: &Prose| match part {
        Prose::Text(text) => text.clone(),
        Prose::Break => " ".to_owned(),
        Prose::Formula(formula) => formula.tex.clone(),
        _ => words(part.children()),
    };
    prose.iter().map(word).collect()
}

/// How many columns the longest of `rows` spans.
pub(crate) fn column_count(rows: &[Prose]) -> usize {
    let count = |row: &Prose| row.children().iter().filter_map(Prose::layout).map(|cell| cell.columns).sum();
    rows.iter().map(count).max().unwrap_or_default()
}

/// What stands in place of a picture that is not shown.
pub(super) fn picture_name(address: &str, description: &str) -> String {
    let address = if address.starts_with("data:") { "embedded" } else { address };
    if description.is_empty() {
        format!("[image: {address}]")
    } else {
        format!("[image: {description} ({address})]")
    }
}

/// What follows the words of a link that cannot be followed.
pub(super) fn link_note(address: &str, children: &[Prose]) -> String {
    if words(children) == address { String::new() } else { format!(" ({address})") }
}
