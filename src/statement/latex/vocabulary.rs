//! What the commands mean that need no rule of their own.

use pulldown_cmark::Alignment;

use crate::statement::prose::TextStyle;

pub(super) enum TexMeaning {
    /// It stands for this text.
    Symbol(&'static str),
    /// It puts this combining mark on the next letter.
    Accent(char),
    /// Its argument gets this style.
    Style(TextStyle),
    /// The rest of its group gets this style.
    Switch(TextStyle),
    /// Its argument is a heading of this level.
    Heading(usize),
    /// It is a heading with these words.
    Section(&'static str),
    /// Only the argument that follows so many others is content.
    Content(usize),
    /// With so many arguments, it only says how to lay the page out.
    Layout(usize),
    Gap,
    Break,
}

pub(super) fn meaning(command: &str) -> Option<TexMeaning> {
    use TexMeaning::{Accent, Break, Content, Gap, Heading, Layout, Section, Style, Switch, Symbol};
    Some(match command {
        " " | "\n" | "quad" | "qquad" | "hfill" | "space" | "xspace" => Symbol(" "),
        "," | ";" | ":" => Symbol("\u{A0}"),
        "textbackslash" => Symbol("\\"),
        "l" => Symbol("ł"),
        "L" => Symbol("Ł"),
        "texttrademark" => Symbol("™"),
        "euro" => Symbol("€"),
        "textquotesingle" => Symbol("'"),
        "textquotedbl" => Symbol("\""),
        "`" => Accent('\u{300}'),
        "'" => Accent('\u{301}'),
        "^" => Accent('\u{302}'),
        "~" => Accent('\u{303}'),
        "=" => Accent('\u{304}'),
        "u" => Accent('\u{306}'),
        "." => Accent('\u{307}'),
        "\"" => Accent('\u{308}'),
        "r" => Accent('\u{30A}'),
        "H" => Accent('\u{30B}'),
        "v" => Accent('\u{30C}'),
        "c" => Accent('\u{327}'),
        "emph" | "textit" | "textsl" => Style(TextStyle::Emphasis),
        "textbf" => Style(TextStyle::Strong),
        "texttt" | "t" => Style(TextStyle::Code),
        "underline" | "uline" => Style(TextStyle::Underlined),
        "sout" => Style(TextStyle::Struck),
        "textsuperscript" => Style(TextStyle::Raised),
        "textsubscript" => Style(TextStyle::Lowered),
        "it" | "em" | "sl" | "itshape" => Switch(TextStyle::Emphasis),
        "bf" | "bfseries" => Switch(TextStyle::Strong),
        "tt" | "ttfamily" => Switch(TextStyle::Code),
        "problemname" => Heading(1),
        "section" => Heading(2),
        "subsection" | "subsubsection" | "paragraph" => Heading(3),
        // Polygon's headings.
        "InputFile" => Section("Input"),
        "OutputFile" => Section("Output"),
        "Interaction" => Section("Interaction"),
        "Scoring" => Section("Scoring"),
        "Example" | "Examples" => Section("Examples"),
        "Note" | "Notes" => Section("Notes"),
        "text" | "mbox" | "fbox" | "textrm" | "textsf" | "textsc" | "textnormal" | "centerline" => Content(0),
        "textcolor" | "parbox" | "scalebox" | "raisebox" => Content(1),
        "multirow" | "resizebox" => Content(2),
        "-" | "/" | "@" | "!" | "noindent" | "indent" | "centering" | "raggedright" | "raggedleft"
        | "hline" | "toprule" | "midrule" | "bottomrule" | "newpage" | "clearpage" | "pagebreak"
        | "vfill" | "protect" | "rm" | "sf" | "sc" | "fi" | "nextsample" | "remainingsamples" => Layout(0),
        "label" | "vspace" | "hspace" | "cline" | "color" | "noalign" | "graphicspath" | "usepackage"
        | "documentclass" => Layout(1),
        "setlength" | "addtolength" => Layout(2),
        "par" | "smallskip" | "medskip" | "bigskip" => Gap,
        "newline" | "linebreak" => Break,
        _ => return None,
    })
}

/// What TeX draws for `text` outside code.
pub(super) fn ligature(text: &str) -> &str {
    match text {
        "---" => "—",
        "--" => "–",
        "``" => "“",
        "''" => "”",
        "`" => "‘",
        "'" => "’",
        "<<" => "«",
        ">>" => "»",
        _ => text,
    }
}

/// The columns of a table, from a specification such as `|l|p{3cm}|`.
pub(super) fn alignments(specification: &str) -> Vec<Alignment> {
    let mut depth = 0;
    let column = |letter| {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        match letter {
            'c' if depth == 0 => Some(Alignment::Center),
            'r' if depth == 0 => Some(Alignment::Right),
            _ => (depth == 0 && letter.is_ascii_alphabetic()).then_some(Alignment::None),
        }
    };
    specification.chars().filter_map(column).collect()
}
