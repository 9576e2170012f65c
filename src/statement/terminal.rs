//! Prose as lines of a given width, with ANSI styles and nothing else that a terminal would obey.

use anstyle::{AnsiColor, Style};
use pulldown_cmark::Alignment;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::math::{self, Formula, FormulaDisplay};
use super::prose::{BlockKind, Prose, TextStyle, column_count, link_note, picture_name};
use crate::base::printable;

/// A space at which no line ends.
const GLUE: char = '\u{A0}';
/// A formula of up to this width stays on one line.
const WIDEST_WHOLE: usize = 32;
/// However deep text is indented, it keeps this width.
const NARROWEST: usize = 12;
const INDENT: &str = "    ";
const BORDER: &str = " │ ";
const PLAIN: Style = Style::new();
const FAINT: Style = PLAIN.dimmed();

/// Characters with their styles.
type Glyphs = Vec<(char, Style)>;

pub(super) fn text(prose: &[Prose], width: usize) -> String {
    let mut text = String::new();
    for line in blocks(prose, width, true) {
        let end = line.iter().rposition(|glyph| glyph.0 != ' ').map_or(0, |last| last + 1);
        for run in line[..end].chunk_by(|one, next| one.1 == next.1) {
            let (style, words) = (run[0].1, run.iter().map(|glyph| glyph.0).collect::<String>());
            text += &format!("{style}{}{style:#}", words.replace(GLUE, " "));
        }
        text.push('\n');
    }
    text
}

fn glyphs(text: &str, style: Style) -> Glyphs {
    let mut glyphs = Vec::new();
    for character in text.chars() {
        match character {
            ' '..='~' | '\n' | GLUE => glyphs.push((character, style)),
            _ if character.is_whitespace() => glyphs.push((' ', style)),
            _ => {
                let shown = printable(character.encode_utf8(&mut [0; 4]));
                // Pages are full of marks that draw nothing. Only a control character is worth naming.
                if character.is_control() || shown.starts_with(character) {
                    glyphs.extend(shown.chars().map(|character| (character, style)));
                }
            }
        }
    }
    glyphs
}

fn width_of(glyphs: &[(char, Style)]) -> usize {
    glyphs.iter().map(|glyph| glyph.0.width().unwrap_or_default()).sum()
}

fn formula(formula: &Formula, style: Style) -> Glyphs {
    let Some(lines) = formula.math.as_ref().and_then(|math| math::lines(math, formula.display)) else {
        return glyphs(&formula.source, style);
    };
    let glued = |line: &str| line.replace(' ', &GLUE.to_string());
    let line = |line: &String| {
        if lines.len() > 1 || line.width() <= WIDEST_WHOLE { glued(line) } else { line.clone() }
    };
    let text: String = match formula.display {
        FormulaDisplay::Inline => lines.iter().map(line).collect(),
        FormulaDisplay::Block => lines
            .iter()
            .map(|text| format!("\n{}{}", glued(INDENT), line(text)))
            .chain(["\n".to_owned()])
            .collect(),
    };
    glyphs(&text, style.fg_color(Some(AnsiColor::Cyan.into())))
}

/// Running text, in which only `\n` ends a line. In a listing, spaces and line ends stay as they are.
fn running(prose: &[Prose], style: Style, is_listing: bool) -> Glyphs {
    let mut run = Glyphs::new();
    for part in prose {
        let inside = |style| running(part.children(), style, is_listing);
        let next = match part {
            Prose::Text(text) if is_listing => glyphs(&text.replace('\t', INDENT), style),
            Prose::Text(text) => glyphs(&text.replace('\n', " "), style),
            Prose::Break => glyphs("\n", style),
            Prose::Formula(found) => formula(found, style),
            Prose::Picture { address, description } => glyphs(&picture_name(address, description), FAINT),
            Prose::Styled(TextStyle::Emphasis, _) => inside(style.italic()),
            Prose::Styled(TextStyle::Strong, _) => inside(style.bold()),
            Prose::Styled(TextStyle::Code, children) => {
                running(children, style.fg_color(Some(AnsiColor::Yellow.into())), true)
            }
            Prose::Styled(TextStyle::Underlined, _) => inside(style.underline()),
            // Without colours, it must still not read as if it held.
            Prose::Styled(TextStyle::Struck, _) => {
                [glyphs("~~", FAINT), inside(style.strikethrough()), glyphs("~~", FAINT)].concat()
            }
            Prose::Styled(place @ (TextStyle::Raised | TextStyle::Lowered), _) => {
                let text: String = inside(style).iter().map(|glyph| glyph.0).collect();
                glyphs(&math::script(if *place == TextStyle::Raised { '^' } else { '_' }, &text), style)
            }
            Prose::Styled(TextStyle::Link(address), children) => {
                [inside(style), glyphs(&link_note(address, children), FAINT)].concat()
            }
            // These lie in a table's cell.
            Prose::Block(BlockKind::Cell(_), _) => [inside(style), glyphs(" ", style)].concat(),
            Prose::Block(kind, children) => {
                let label =
                    if let BlockKind::Item(label) = kind { running(label, style, false) } else { Vec::new() };
                let lines = running(children, style, matches!(kind, BlockKind::Listing));
                [label, glyphs(" ", style), lines, glyphs("\n", style)].concat()
            }
        };
        let is_after_space = run.last().is_some_and(|glyph| " \n".contains(glyph.0));
        let spaces = next.iter().take_while(|glyph| is_after_space && !is_listing && glyph.0 == ' ').count();
        run.extend(&next[spaces..]);
    }
    run
}

/// Lines end at spaces, and anywhere in Chinese and Japanese. A word that is too long is cut.
fn wrapped(run: &[(char, Style)], width: usize) -> Vec<Glyphs> {
    let is_wide = |glyph: &(char, Style)| glyph.0.width() == Some(2);
    let joins = |one: &(char, Style), next: &(char, Style)| {
        " 。、，．）」".contains(next.0) || !(one.0 == ' ' || is_wide(one) || is_wide(next))
    };
    let mut lines = Vec::new();
    for paragraph in run.split(|glyph| glyph.0 == '\n') {
        let (mut line, mut used) = (Glyphs::new(), 0);
        for word in paragraph.chunk_by(joins) {
            let length = width_of(word) - word.iter().rev().take_while(|glyph| glyph.0 == ' ').count();
            for (index, glyph) in word.iter().enumerate() {
                let own = width_of(&[*glyph]);
                if used > 0 && glyph.0 != ' ' && used + if index == 0 { length } else { own } > width {
                    lines.push(std::mem::take(&mut line));
                    used = 0;
                }
                if used > 0 || glyph.0 != ' ' {
                    line.push(*glyph);
                    used += own;
                }
            }
        }
        lines.push(line);
    }
    for line in &mut lines {
        while line.pop_if(|glyph| glyph.0 == ' ').is_some() {}
    }
    while lines.pop_if(|line| line.is_empty()).is_some() {}
    lines.into_iter().skip_while(Vec::is_empty).collect()
}

/// `prose` behind `first` on its first line, and behind `later` on the others.
fn indented(prose: &[Prose], width: usize, first: &[(char, Style)], later: &[(char, Style)]) -> Vec<Glyphs> {
    let is_loose = prose.iter().all(Prose::is_block);
    let mut lines = blocks(prose, width.saturating_sub(width_of(later)).max(NARROWEST), is_loose);
    lines.resize(lines.len().max(1), Vec::new());
    lines
        .iter()
        .enumerate()
        .map(|(index, line)| [if index == 0 { first } else { later }, line].concat())
        .collect()
}

/// With an empty line between them, if `is_loose`.
fn blocks(prose: &[Prose], width: usize, is_loose: bool) -> Vec<Glyphs> {
    let mut lines = Vec::new();
    for run in prose.chunk_by(|one, next| !one.is_block() && !next.is_block()) {
        let own = match run {
            [Prose::Block(kind, children)] => block(kind, children, width),
            _ => wrapped(&running(run, PLAIN, false), width),
        };
        if is_loose && !lines.is_empty() && !own.is_empty() {
            lines.push(Vec::new());
        }
        lines.extend(own);
    }
    lines
}

fn block(kind: &BlockKind, children: &[Prose], width: usize) -> Vec<Glyphs> {
    match kind {
        BlockKind::Heading(1) => wrapped(&running(children, PLAIN.bold().underline(), false), width),
        BlockKind::Heading(_) => wrapped(&running(children, PLAIN.bold(), false), width),
        BlockKind::Quote => indented(children, width, &glyphs("│ ", FAINT), &glyphs("│ ", FAINT)),
        // Its lines are data, and are left for the terminal to fold.
        BlockKind::Listing => {
            let mut run = running(children, PLAIN, true);
            while run.pop_if(|glyph| " \n".contains(glyph.0)).is_some() {}
            run.split(|glyph| glyph.0 == '\n').map(|line| [&glyphs(INDENT, PLAIN), line].concat()).collect()
        }
        BlockKind::Rule => vec![glyphs(&"─".repeat(width), FAINT)],
        BlockKind::List(first) => list(*first, children, width),
        BlockKind::Table => table(children, width),
        _ => blocks(children, width, true),
    }
}

fn list(mut number: Option<u64>, items: &[Prose], width: usize) -> Vec<Glyphs> {
    let mut lines = Vec::new();
    for item in items {
        let Prose::Block(BlockKind::Item(label), children) = item else {
            lines.extend(blocks(std::slice::from_ref(item), width, false));
            continue;
        };
        let mut marker = match &mut number {
            _ if !label.is_empty() => running(label, PLAIN.bold(), false),
            Some(number) => glyphs(&format!("{}.", std::mem::replace(number, *number + 1)), PLAIN),
            None => glyphs("•", PLAIN),
        };
        marker.push((' ', PLAIN));
        if width_of(&marker) > width / 3 {
            lines.extend(wrapped(&marker, width));
            marker = glyphs(INDENT, PLAIN);
        }
        lines.extend(indented(children, width, &marker, &glyphs(&" ".repeat(width_of(&marker)), PLAIN)));
    }
    lines
}

fn padded(line: &[(char, Style)], width: usize, alignment: Alignment) -> Glyphs {
    let room = width.saturating_sub(width_of(line));
    let before = match alignment {
        Alignment::Right => room,
        Alignment::Center => room / 2,
        _ => 0,
    };
    [&vec![(' ', PLAIN); before], line, &vec![(' ', PLAIN); room - before]].concat()
}

fn cell_text(cell: &Prose) -> Glyphs {
    let is_header = cell.layout().is_some_and(|layout| layout.is_header);
    running(cell.children(), if is_header { PLAIN.bold() } else { PLAIN }, false)
}

/// The width of each column, if all can have one at which no word is cut.
fn column_widths(rows: &[Prose], width: usize) -> Option<Vec<usize>> {
    let count = column_count(rows);
    let room = width.checked_sub(BORDER.width() * count.checked_sub(1)?)?;
    let (mut least, mut most) = (vec![1; count], vec![1; count]);
    for row in rows {
        let mut column = 0;
        for cell in row.children() {
            let (text, span) = (cell_text(cell), cell.layout()?.columns);
            let widest =
                |ends: &str| text.split(|glyph| ends.contains(glyph.0)).map(width_of).max().unwrap_or(0);
            let share = |whole: usize| whole.saturating_sub(BORDER.width() * (span - 1)).div_ceil(span);
            for at in column..column + span {
                least[at] = least[at].max(share(widest(" \n").min(WIDEST_WHOLE)));
                most[at] = most[at].max(share(widest("\n").min(width)));
            }
            column += span;
        }
    }
    while most.iter().sum::<usize>() > room {
        let widest = (0..count).filter(|&at| most[at] > least[at]).max_by_key(|&at| most[at])?;
        most[widest] -= 1;
    }
    Some(most)
}

fn table(rows: &[Prose], width: usize) -> Vec<Glyphs> {
    let border = glyphs(BORDER, FAINT);
    let Some(widths) = column_widths(rows, width) else {
        let joined = |row: &Prose| row.children().iter().map(cell_text).collect::<Vec<_>>().join(&border[..]);
        return rows.iter().flat_map(|row| wrapped(&joined(row), width)).collect();
    };
    let rule = glyphs(&widths.iter().map(|&width| "─".repeat(width)).collect::<Vec<_>>().join("─┼─"), FAINT);
    let mut drawn = Vec::new();
    for row in rows {
        let (mut cells, mut left) = (Vec::new(), widths.iter());
        for (cell, layout) in row.children().iter().filter_map(|cell| Some((cell, cell.layout()?))) {
            let width =
                left.by_ref().take(layout.columns).sum::<usize>() + BORDER.width() * (layout.columns - 1);
            cells.push((wrapped(&cell_text(cell), width), width, layout.alignment));
        }
        let line = |at: usize| {
            let parts = cells
                .iter()
                .map(|(lines, width, side)| padded(lines.get(at).map_or(&[], |line| line), *width, *side));
            parts.collect::<Vec<_>>().join(&border[..])
        };
        drawn.push(
            (0..cells.iter().map(|cell| cell.0.len()).fold(1, usize::max)).map(line).collect::<Vec<_>>(),
        );
    }
    // Where a row takes several lines, only rules tell the rows apart.
    let is_ruled = drawn.iter().any(|lines| lines.len() > 1);
    let mut lines = Vec::new();
    for (index, row) in drawn.into_iter().enumerate() {
        if index == 1 || (index > 1 && is_ruled) {
            lines.push(rule.clone());
        }
        lines.extend(row);
    }
    lines
}
