//! Turns the tokens of LaTeX into prose.

use std::collections::HashMap;

use pulldown_cmark::Alignment;

use super::tokens::{
    TexKind, TexToken, TexTokens, argument, argument_after, enclosed, option, skip, source, until,
};
use super::vocabulary::{TexMeaning, alignments, ligature, meaning};
use crate::statement::delimiters::Delimited;
use crate::statement::math::{FormulaDisplay, text_symbol};
use crate::statement::prose::{BlockKind, CellLayout, DEEPEST, Prose, TextStyle};

/// An empty paragraph parts two runs of text, until [`paragraphs`] has made them paragraphs.
const GAP: Prose = Prose::Block(BlockKind::Paragraph, Vec::new());
const WIDEST_CELL: usize = 64;

pub(super) fn read(tokens: TexTokens<'_>) -> Vec<Prose> {
    let (captions, labels) = numbering(tokens);
    paragraphs(
        LatexReader { captions: &captions, labels: &labels, depth: 0, is_in_code: false }.prose(tokens),
    )
}

/// The name of each caption, such as `Figure 2`, by its token's address, and the number that each label stands for.
fn numbering(mut rest: TexTokens<'_>) -> (HashMap<*const u8, String>, HashMap<String, usize>) {
    let (mut captions, mut labels, mut counts) = (HashMap::new(), HashMap::new(), HashMap::new());
    let (mut float, mut number) = ("Figure", None);
    while let Some(token) = rest.split_off_first() {
        match token.kind {
            TexKind::Begin("figure" | "wrapfigure") => (float, number) = ("Figure", None),
            TexKind::Begin("table") => (float, number) = ("Table", None),
            // Its caption is not one of the figures'.
            TexKind::Begin("subfigure") => drop(enclosed(&mut rest)),
            TexKind::Command("section" | "subsection") => number = None,
            TexKind::Command("caption") => {
                let count = *counts.entry(float).and_modify(|count| *count += 1).or_insert(1);
                captions.insert(token.source.as_ptr(), format!("{float} {count}: "));
                number = Some(count);
            }
            TexKind::Command("label") => {
                labels.extend(number.map(|number| (source(argument(&mut rest)), number)))
            }
            _ => {}
        }
    }
    (captions, labels)
}

/// `prose` with `wrap` around each run that lies between blocks.
fn wrap_runs(prose: Vec<Prose>, wrap: impl Fn(Vec<Prose>) -> Option<Prose>) -> Vec<Prose> {
    let (mut wrapped, mut run) = (Vec::new(), Vec::new());
    for part in prose {
        if part.is_block() {
            wrapped.extend(wrap(std::mem::take(&mut run)));
            wrapped.push(part);
        } else {
            run.push(part);
        }
    }
    wrapped.extend(wrap(run));
    wrapped
}

/// `run` without the spaces and breaks at its ends.
fn trimmed(mut run: Vec<Prose>) -> Vec<Prose> {
    let is_idle = |part: &Prose| part.is_blank() || matches!(part, Prose::Break);
    while run.pop_if(|part| is_idle(part)).is_some() {}
    run.into_iter().skip_while(is_idle).collect()
}

fn paragraphs(prose: Vec<Prose>) -> Vec<Prose> {
    let mut blocks = wrap_runs(prose, |run| Some(Prose::Block(BlockKind::Paragraph, trimmed(run))));
    blocks.retain(|block| !matches!(block, Prose::Block(BlockKind::Paragraph, run) if run.is_empty()));
    blocks
}

/// The content of an item or a cell, where a lone paragraph is just its text.
fn compact(prose: Vec<Prose>) -> Vec<Prose> {
    let mut blocks = paragraphs(prose);
    if let [Prose::Block(BlockKind::Paragraph, run)] = &mut blocks[..] { std::mem::take(run) } else { blocks }
}

/// A style may hold over several blocks.
fn styled(style: &TextStyle, prose: Vec<Prose>) -> Vec<Prose> {
    let inside = |part| match part {
        Prose::Block(kind, children) => Prose::Block(kind, styled(style, children)),
        _ => part,
    };
    let has_blocks = prose.iter().any(Prose::is_block);
    wrap_runs(prose.into_iter().map(inside).collect(), |run| {
        let is_idle = run.is_empty() || (has_blocks && run.iter().all(Prose::is_blank));
        (!is_idle).then(|| Prose::Styled(style.clone(), run))
    })
}

fn heading(level: usize, prose: Vec<Prose>) -> Prose {
    Prose::Block(BlockKind::Heading(level), compact(prose))
}

fn picture(file: TexTokens<'_>) -> Prose {
    Prose::Picture { address: source(file).trim().to_owned(), description: String::new() }
}

/// A command that is a word takes the space after it.
fn skip_space(command: &str, rest: &mut TexTokens<'_>) {
    if command.starts_with(char::is_alphabetic)
        && rest.first().is_some_and(|next| matches!(next.kind, TexKind::Space))
    {
        rest.split_off_first();
    }
}

/// Passes the star and the length of `\\*[2pt]`. Any other bracket starts the next line.
fn skip_spacing(rest: &mut TexTokens<'_>) {
    if rest.first().is_some_and(|token| token.source == "*") {
        skip(rest, "*");
    }
    let mut after = *rest;
    let is_length = |text: String| {
        let unit = text.trim().trim_start_matches(|c: char| c.is_ascii_digit() || "+-. ".contains(c));
        unit.starts_with('\\') || ["pt", "mm", "cm", "em", "ex", "in"].contains(&unit)
    };
    if option(&mut after).map(source).is_some_and(is_length) {
        *rest = after;
    }
}

#[derive(Clone, Copy)]
struct LatexReader<'a> {
    captions: &'a HashMap<*const u8, String>,
    labels: &'a HashMap<String, usize>,
    depth: usize,
    is_in_code: bool,
}

impl LatexReader<'_> {
    fn prose(mut self, mut rest: TexTokens<'_>) -> Vec<Prose> {
        self.depth += 1;
        if self.depth > DEEPEST {
            return vec![Prose::Text(source(rest))];
        }
        let mut prose = Vec::new();
        while let Some(token) = rest.split_off_first() {
            match token.kind {
                TexKind::Text if token.source == "~" => prose.push(Prose::text("\u{A0}")),
                TexKind::Text if !self.is_in_code => prose.push(Prose::text(ligature(token.source))),
                TexKind::Text | TexKind::Close | TexKind::End => prose.push(Prose::text(token.source)),
                TexKind::Space => prose.push(Prose::text(" ")),
                TexKind::Gap => prose.push(GAP),
                TexKind::Open => prose.extend(self.prose(enclosed(&mut rest))),
                TexKind::Formula(found) => prose.push(found.typeset()),
                TexKind::Code(code) => prose.push(Prose::code(code)),
                TexKind::Verbatim("comment", _) => {}
                TexKind::Verbatim(name, content) => {
                    // The first line has the options of those that take any.
                    let content = match content.split_once('\n') {
                        _ if name == "tikzpicture" => token.source,
                        Some((first, code)) if first.trim().is_empty() || name != "verbatim" => code,
                        _ => content,
                    };
                    prose.push(Prose::Block(BlockKind::Listing, vec![Prose::text(content)]));
                }
                TexKind::Begin(name) => prose.extend(self.environment(token, name, enclosed(&mut rest))),
                TexKind::Command(name) => prose.extend(match meaning(name) {
                    Some(meaning) => self.simple(name, meaning, &mut rest),
                    None => self.command(token, name, &mut rest),
                }),
            }
        }
        prose
    }

    fn styled(self, style: &TextStyle, tokens: TexTokens<'_>) -> Vec<Prose> {
        let is_in_code = self.is_in_code || *style == TextStyle::Code;
        styled(style, Self { is_in_code, ..self }.prose(tokens))
    }

    fn simple(self, name: &str, meaning: TexMeaning, rest: &mut TexTokens<'_>) -> Vec<Prose> {
        skip_space(name, rest);
        match meaning {
            TexMeaning::Symbol(text) => vec![Prose::text(text)],
            TexMeaning::Accent(mark) => {
                let word =
                    if skip(rest, "{") { enclosed(rest) } else { rest.split_off(..1).unwrap_or_default() };
                let mut word = source(word).replace("\\i", "i");
                match word.chars().next() {
                    Some(letter) => word.insert(letter.len_utf8(), mark),
                    None => word += name,
                }
                vec![Prose::Text(word)]
            }
            TexMeaning::Style(style) => self.styled(&style, argument(rest)),
            // Polygon gives these an argument, as in `\bf{bold}`.
            TexMeaning::Switch(style) if skip(rest, "{") => self.styled(&style, enclosed(rest)),
            TexMeaning::Switch(style) => self.styled(&style, std::mem::take(rest)),
            TexMeaning::Heading(level) => vec![heading(level, self.prose(argument(rest)))],
            TexMeaning::Section(words) => vec![heading(2, vec![Prose::text(words)])],
            TexMeaning::Content(before) => self.prose(argument_after(rest, before)),
            TexMeaning::Layout(count) => {
                for _ in 0..count {
                    argument(rest);
                }
                if name == "hspace" { vec![Prose::text(" ")] } else { Vec::new() }
            }
            TexMeaning::Gap => vec![GAP],
            TexMeaning::Break => vec![Prose::Break],
        }
    }

    fn command(self, token: &TexToken<'_>, name: &str, rest: &mut TexTokens<'_>) -> Vec<Prose> {
        let between = |before: &str, prose: Vec<Prose>, after: &str| {
            [Prose::text(before)].into_iter().chain(prose).chain([Prose::text(after)]).collect::<Vec<_>>()
        };
        let apart = |prose: Vec<Prose>| [GAP].into_iter().chain(prose).chain([GAP]).collect();
        match name {
            "%" | "$" | "&" | "#" | "_" | "{" | "}" => vec![Prose::text(name)],
            "\\" => {
                skip_spacing(rest);
                vec![Prose::Break]
            }
            "url" | "href" => {
                let address = source(argument(rest)).replace('\\', "");
                let words =
                    if name == "url" { vec![Prose::text(&address)] } else { self.prose(argument(rest)) };
                styled(&TextStyle::Link(address), words)
            }
            "includegraphics" => vec![picture(argument(rest))],
            "illustration" => {
                let shown = [picture(argument_after(rest, 1)), Prose::Break];
                apart(shown.into_iter().chain(self.styled(&TextStyle::Emphasis, argument(rest))).collect())
            }
            "caption" => {
                let number = self.captions.get(&token.source.as_ptr()).map_or("", String::as_str);
                apart(between(number, self.styled(&TextStyle::Emphasis, argument(rest)), ""))
            }
            "ref" => {
                let label = source(argument(rest));
                vec![Prose::Text(
                    self.labels.get(&label).map_or(format!("\\ref{{{label}}}"), usize::to_string),
                )]
            }
            "footnote" => between(" (", self.prose(argument(rest)), ")"),
            "enquote" => between("“", self.prose(argument(rest)), "”"),
            "ensuremath" => {
                let tex = source(argument(rest));
                vec![Delimited { source: &tex, tex: &tex, display: FormulaDisplay::Inline }.typeset()]
            }
            // Polygon's sample.
            "exmp" => {
                let mut side = || Prose::Block(BlockKind::Listing, vec![Prose::Text(source(argument(rest)))]);
                vec![side(), side()]
            }
            // Kattis' web page takes the first branch, and its PDF the second.
            "ifplastex" | "iffalse" => {
                let mut second = until(rest, |token| token.source == "\\fi");
                let first = until(&mut second, |token| token.source == "\\else");
                self.prose(if name == "ifplastex" { first } else { second })
            }
            _ => {
                if let Some(symbol) = text_symbol(token.source) {
                    skip_space(name, rest);
                    return vec![Prose::Text(symbol)];
                }
                let mut prose = vec![Prose::text(token.source)];
                while rest.first().is_some_and(|next| next.source == "{") {
                    prose.extend(between("{", self.prose(argument(rest)), "}"));
                }
                prose
            }
        }
    }

    fn environment(self, token: &TexToken<'_>, name: &str, mut body: TexTokens<'_>) -> Vec<Prose> {
        let rest = &mut body;
        let start = match name {
            "itemize" | "enumerate" | "description" => return self.list(name, body),
            "tabular" | "longtable" | "tabularx" => {
                let has_width = name == "tabularx" || token.source.contains('*');
                let columns = alignments(&source(argument_after(rest, usize::from(has_width))));
                return vec![self.table(&columns, body)];
            }
            "quote" | "quotation" => {
                return vec![Prose::Block(BlockKind::Quote, paragraphs(self.prose(body)))];
            }
            "Input" | "Output" | "Interaction" => heading(2, vec![Prose::text(name)]),
            // Polygon gives a title, and then the files and the limits.
            "problem" => {
                let title = argument(rest);
                argument_after(rest, 3);
                heading(1, self.prose(title))
            }
            "minipage" | "multicols" | "subfigure" | "wrapfigure" => {
                argument_after(rest, usize::from(name == "wrapfigure"));
                GAP
            }
            "figure" | "table" => {
                option(rest);
                GAP
            }
            "center" | "flushleft" | "flushright" | "example" | "document" | "small" | "samepage" => GAP,
            _ => {
                let end = Prose::Text(token.source.replacen("begin", "end", 1));
                return [Prose::text(token.source)]
                    .into_iter()
                    .chain(self.prose(body))
                    .chain([end])
                    .collect();
            }
        };
        [start].into_iter().chain(self.prose(body)).chain([GAP]).collect()
    }

    fn list(self, name: &str, mut rest: TexTokens<'_>) -> Vec<Prose> {
        let is_item = |token: &TexToken<'_>| token.source == "\\item";
        // An option that changes the labels, such as `[a)]`, stays as it was typed.
        let mut after = rest;
        if option(&mut after).map(source).is_some_and(|text| !text.contains(')') && !text.contains("label")) {
            rest = after;
        }
        let mut prose = self.prose(until(&mut rest, is_item));
        let mut items = Vec::new();
        while !rest.is_empty() {
            let mut item = until(&mut rest, is_item);
            let label = option(&mut item).map(|label| compact(self.prose(label))).unwrap_or_default();
            items.push(Prose::Block(BlockKind::Item(label), compact(self.prose(item))));
        }
        prose.push(Prose::Block(BlockKind::List((name == "enumerate").then_some(1)), items));
        prose
    }

    fn table(self, columns: &[Alignment], mut rest: TexTokens<'_>) -> Prose {
        let mut rows = Vec::new();
        while !rest.is_empty() {
            let mut row = until(&mut rest, |token| matches!(token.source, "\\\\" | "\\tabularnewline"));
            skip_spacing(&mut rest);
            let (mut cells, mut column) = (Vec::new(), 0);
            while !row.is_empty() {
                let alignment = columns.get(column).copied().unwrap_or(Alignment::None);
                let cell = self.cell(alignment, until(&mut row, |token| token.source == "&"));
                column += cell.layout().map_or(1, |layout| layout.columns);
                cells.push(cell);
            }
            // After the last row there is only its rule.
            if cells.len() > 1 || cells.iter().any(|cell| !cell.children().is_empty()) {
                rows.push(Prose::Block(BlockKind::Row, cells));
            }
        }
        Prose::Block(BlockKind::Table, rows)
    }

    fn cell(self, alignment: Alignment, mut rest: TexTokens<'_>) -> Prose {
        let mut layout = CellLayout { is_header: false, columns: 1, alignment };
        let mut prose = self.prose(until(&mut rest, |token| token.source == "\\multicolumn"));
        if !rest.is_empty() {
            layout.columns = source(argument(&mut rest)).trim().parse().unwrap_or(1).clamp(1, WIDEST_CELL);
            layout.alignment = alignments(&source(argument(&mut rest))).pop().unwrap_or(alignment);
            prose.extend(self.prose(rest));
        }
        Prose::Block(BlockKind::Cell(layout), compact(prose))
    }
}
