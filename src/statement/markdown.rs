//! Reads Markdown.
//!
//! Formulas are taken out before the parser sees the text, so that a `|`, `*` or `-` in one is never markup.

use std::borrow::Cow;
use std::ops::Range;

use pulldown_cmark::{Alignment, CodeBlockKind, Event, LinkType, OffsetIter, Options, Parser, Tag};

use super::delimiters::{Delimited, plain_length, with_formulas};
use super::latex;
use super::macros::MacroExpander;
use super::prose::{BlockKind, CellLayout, DEEPEST, Prose, TextStyle, words};

/// A formula's number stands between two of these. Unicode sets the character aside for such use.
const MARK: char = '\u{FDD0}';
/// Short rows are filled up to their table's width. Past this many cells, and one a byte, tables stay text.
const MOST_CELLS: usize = 1 << 16;
/// The tags that work, since Markdown has no other way to write them. One with attributes is text.
const TAGS: [(&str, TextStyle); 3] =
    [("sup", TextStyle::Raised), ("sub", TextStyle::Lowered), ("u", TextStyle::Underlined)];

pub(super) fn read(markdown: &str) -> Vec<Prose> {
    let markdown = markdown.replace(MARK, "\u{FFFD}");
    let (marked, formulas) = without_formulas(&markdown);
    let mut options = Options::ENABLE_STRIKETHROUGH;
    options.set(Options::ENABLE_TABLES, possible_cells(&marked) <= MOST_CELLS.max(marked.len()));
    let events = Parser::new_ext(&marked, options).into_offset_iter();
    let macros = MacroExpander::new(&markdown);
    MarkdownReader { marked: &marked, events, formulas, macros, columns: Vec::new(), is_in_samples: false }
        .children(0)
}

/// How many cells the tables in `markdown` could have at most.
fn possible_cells(markdown: &str) -> usize {
    let widen = |width: &mut usize, line: &str| {
        let is_blank = line.trim_matches([' ', '\t']).is_empty();
        *width = if is_blank { 0 } else { line.matches('|').count().max(*width) };
        Some(*width)
    };
    markdown.lines().scan(0, widen).sum()
}

/// A formula that was taken out, and how many quotations it lay in.
type TakenFormula<'a> = Option<(Delimited<'a>, usize)>;

fn without_formulas(markdown: &str) -> (String, Vec<TakenFormula<'_>>) {
    let literal = |(event, place): (Event<'_>, Range<usize>)| match event {
        Event::Code(_)
        | Event::Start(Tag::CodeBlock(_) | Tag::Link { link_type: LinkType::Autolink, .. }) => Some(place),
        _ => None,
    };
    let mut literals = Parser::new(markdown).into_offset_iter().filter_map(literal).peekable();
    let (mut marked, mut formulas, mut at, mut quotes) = (String::new(), Vec::new(), 0, 0);
    while at < markdown.len() {
        let rest = &markdown[at..];
        if at == 0 || markdown[..at].ends_with('\n') {
            quotes = rest.chars().take_while(|c| "> ".contains(*c)).filter(|c| *c == '>').count();
        }
        // Code that starts inside a formula is part of it.
        while literals.next_if(|place| place.start < at).is_some() {}
        let literal = literals.peek().filter(|place| place.start == at).map(Range::len);
        // No `$` in the text pairs up with one in code.
        let ends_in_code = |found: &Delimited<'_>, code: &Range<usize>| {
            !found.source.starts_with("$$")
                && found.source.starts_with('$')
                && code.start < at + found.source.len()
        };
        let found = Delimited::in_prose(rest).filter(|found| {
            literal.is_none() && !literals.peek().is_some_and(|code| ends_in_code(found, code))
        });
        if let Some(found) = found {
            marked += &format!("{MARK}{}{MARK}", formulas.len());
            formulas.push(Some((found, quotes)));
            at += found.source.len();
        } else {
            let length = literal.unwrap_or_else(|| plain_length(rest));
            marked += &rest[..length];
            at += length;
        }
    }
    (marked, formulas)
}

/// `tex` without the `>` that start its later lines.
fn unquoted(tex: &str, quotes: usize) -> Cow<'_, str> {
    if quotes == 0 {
        return tex.into();
    }
    let bare = |(index, line): (usize, &str)| {
        let mut marks = line.match_indices(|c| c != ' ').take_while(|(_, mark)| index > 0 && *mark == ">");
        line[marks.nth(quotes - 1).map_or(0, |(at, _)| at + 1)..].to_owned()
    };
    tex.split_inclusive('\n').enumerate().map(bare).collect()
}

/// Code, with formulas where it is a format such as `$N$ $M$`: each `$` is part of one that stands by itself.
fn format_or_code(code: &str) -> Vec<Prose> {
    let prose = with_formulas(code);
    let fits = |(index, part): (usize, &Prose)| match part {
        Prose::Text(text) => {
            let is_apart =
                |end: Option<char>| end.is_none_or(|end| end.is_whitespace() || "(),:.\"".contains(end));
            !text.contains('$')
                && (index == 0 || is_apart(text.chars().next()))
                && (index + 1 == prose.len() || is_apart(text.chars().last()))
        }
        Prose::Formula(formula) => {
            formula.source.starts_with('$') && formula.math.is_some() && !formula.tex.contains('\n')
        }
        _ => false,
    };
    if prose.iter().enumerate().all(fits) { prose } else { vec![Prose::text(code)] }
}

fn is_break(html: &str) -> bool {
    ["<br>", "<br/>"].contains(&html.split_whitespace().collect::<String>().to_ascii_lowercase().as_str())
}

fn is_comment(html: &str) -> bool {
    html.trim()
        .strip_prefix("<!--")
        .and_then(|rest| rest.split_once("-->"))
        .is_some_and(|(_, rest)| rest.is_empty())
}

struct MarkdownReader<'a> {
    marked: &'a str,
    events: OffsetIter<'a>,
    formulas: Vec<TakenFormula<'a>>,
    macros: MacroExpander,
    /// Those of the latest table.
    columns: Vec<Alignment>,
    /// Below a heading of samples, code is data and never a format.
    is_in_samples: bool,
}

impl<'a> MarkdownReader<'a> {
    /// What lies before the end of the element that is open.
    fn children(&mut self, depth: usize) -> Vec<Prose> {
        // Each tag that is open, with its place. It is text until it is closed.
        let (mut prose, mut tags, mut flattened) = (Vec::new(), Vec::new(), 0);
        while let Some((event, place)) = self.events.next() {
            match event {
                Event::Start(_) if depth >= DEEPEST => flattened += 1,
                Event::Start(tag) => self.element(tag, place, depth + 1, &mut prose),
                Event::End(_) if flattened == 0 => break,
                Event::End(_) => flattened -= 1,
                Event::Code(code) => prose.push(Prose::Styled(TextStyle::Code, self.code(&code))),
                Event::InlineHtml(html) if is_break(&html) => prose.push(Prose::Break),
                Event::InlineHtml(html) if is_comment(&html) => {}
                Event::InlineHtml(html) => {
                    let name = html.trim_matches(['<', '/', '>']);
                    let known = TAGS.into_iter().find(|(tag, _)| name.eq_ignore_ascii_case(tag));
                    let is_end = html.starts_with("</");
                    if let Some((_, style)) = known {
                        if let Some((_, at)) = tags.pop_if(|(open, _)| is_end && *open == style) {
                            let children = prose.drain(at..).skip(1).collect();
                            prose.push(Prose::Styled(style, children));
                            continue;
                        } else if !is_end && tags.len() < DEEPEST {
                            tags.push((style, prose.len()));
                        }
                    }
                    self.text(&html, &mut prose);
                }
                Event::Text(text) | Event::Html(text) => self.text(&text, &mut prose),
                Event::SoftBreak => prose.push(Prose::text("\n")),
                Event::HardBreak => prose.push(Prose::Break),
                Event::Rule => prose.push(Prose::Block(BlockKind::Rule, Vec::new())),
                _ => {}
            }
        }
        prose
    }

    fn text(&mut self, text: &str, prose: &mut Vec<Prose>) {
        for piece in text.split(MARK).enumerate() {
            prose.push(match self.take_formula(piece) {
                Some((found, quotes)) => {
                    Delimited { tex: &self.macros.expanded(&unquoted(found.tex, quotes)), ..found }.typeset()
                }
                None => Prose::text(piece.1),
            });
        }
    }

    /// The formula that a numbered piece of a text split at [`MARK`] stands for.
    fn take_formula(&mut self, (index, piece): (usize, &str)) -> TakenFormula<'a> {
        self.formulas.get_mut(piece.parse::<usize>().ok().filter(|_| index % 2 == 1)?)?.take()
    }

    /// `text` as it was typed.
    fn restored(&mut self, text: &str) -> String {
        let pieces = text.split(MARK).enumerate();
        pieces
            .map(|piece| self.take_formula(piece).map_or(piece.1, |(found, _)| found.source).to_owned())
            .collect()
    }

    /// All the text of a block that holds nothing else.
    fn literal(&mut self) -> String {
        let text =
            |(event, _)| if let Event::Text(text) | Event::Html(text) = event { Some(text) } else { None };
        let marked: String = (&mut self.events).map_while(text).map(|text| text.into_string()).collect();
        self.restored(&marked)
    }

    fn code(&mut self, code: &str) -> Vec<Prose> {
        let code = self.restored(code);
        if self.is_in_samples { vec![Prose::Text(code)] } else { format_or_code(&code) }
    }

    fn element(&mut self, tag: Tag<'_>, place: Range<usize>, depth: usize, prose: &mut Vec<Prose>) {
        match &tag {
            Tag::CodeBlock(kind) => {
                let code = self.literal();
                let language = if let CodeBlockKind::Fenced(language) = kind { language } else { "" };
                match language {
                    // This is how a statement in LaTeX is kept.
                    "latex" if self.marked[place].starts_with('~') => prose.extend(latex::read(&code)),
                    "" => prose.push(Prose::Block(BlockKind::Listing, self.code(&code))),
                    _ => prose.push(Prose::Block(BlockKind::Listing, vec![Prose::Text(code)])),
                }
                return;
            }
            Tag::HtmlBlock => return prose.extend(html_block(&self.literal())),
            Tag::Table(columns) => self.columns.clone_from(columns),
            _ => {}
        }
        let mut children = self.children(depth);
        prose.push(match tag {
            Tag::Heading { level, .. } => {
                let heading = words(&children).to_lowercase();
                self.is_in_samples = ["sample", "example", "例"].iter().any(|word| heading.contains(word));
                Prose::Block(BlockKind::Heading(level as usize), children)
            }
            Tag::BlockQuote(_) => Prose::Block(BlockKind::Quote, children),
            Tag::List(first) => Prose::Block(BlockKind::List(first), children),
            Tag::Item => Prose::Block(BlockKind::Item(Vec::new()), children),
            Tag::Table(_) => Prose::Block(BlockKind::Table, children),
            Tag::TableHead | Tag::TableRow => {
                for (cell, &alignment) in children.iter_mut().zip(&self.columns) {
                    if let Prose::Block(kind, _) = cell {
                        let is_header = tag == Tag::TableHead;
                        *kind = BlockKind::Cell(CellLayout { is_header, columns: 1, alignment });
                    }
                }
                Prose::Block(BlockKind::Row, children)
            }
            Tag::Emphasis => Prose::Styled(TextStyle::Emphasis, children),
            Tag::Strong => Prose::Styled(TextStyle::Strong, children),
            Tag::Strikethrough => Prose::Styled(TextStyle::Struck, children),
            Tag::Link { dest_url, .. } => Prose::Styled(TextStyle::Link(self.restored(&dest_url)), children),
            Tag::Image { dest_url, .. } => {
                Prose::Picture { address: self.restored(&dest_url), description: words(&children) }
            }
            _ => Prose::Block(BlockKind::Paragraph, children),
        });
    }
}

/// HTML shows as its source. A `<br>` on a line of its own also starts such a block, which is then text.
fn html_block(html: &str) -> Option<Prose> {
    if html.lines().next().is_some_and(is_break) {
        let lines = html.split_inclusive('\n');
        let prose =
            lines.flat_map(|line| if is_break(line) { vec![Prose::Break] } else { with_formulas(line) });
        return Some(Prose::Block(BlockKind::Paragraph, prose.collect()));
    }
    (!is_comment(html)).then(|| Prose::Block(BlockKind::Listing, vec![Prose::text(html)]))
}
