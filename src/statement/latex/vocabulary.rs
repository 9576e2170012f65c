//! What the commands mean that need no rule of their own.

use pulldown_cmark::Alignment;

use crate::statement::prose::TextStyle;

/// The commands that put an accent on a letter, and the combining marks that they stand for.
pub(crate) const ACCENTS: [(&str, char); 12] = [
    ("`", '\u{300}'),
    ("'", '\u{301}'),
    ("^", '\u{302}'),
    ("~", '\u{303}'),
    ("=", '\u{304}'),
    ("u", '\u{306}'),
    (".", '\u{307}'),
    ("\"", '\u{308}'),
    ("r", '\u{30A}'),
    ("H", '\u{30B}'),
    ("v", '\u{30C}'),
    ("c", '\u{327}'),
];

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
        "Constraints" => Section("Constraints"),
        "Explanation" | "Explanations" => Section("Explanation"),
        "Scoring" => Section("Scoring"),
        "Example" | "Examples" => Section("Examples"),
        "Note" | "Notes" => Section("Notes"),
        "text" | "mbox" | "makebox" | "fbox" | "textrm" | "textsf" | "textsc" | "textnormal"
        | "centerline" => Content(0),
        "textcolor" | "parbox" | "scalebox" | "raisebox" => Content(1),
        "multirow" | "resizebox" => Content(2),
        "-" | "/" | "@" | "!" | "noindent" | "indent" | "centering" | "raggedright" | "raggedleft"
        | "hline" | "toprule" | "midrule" | "bottomrule" | "newpage" | "clearpage" | "pagebreak"
        | "vfill" | "protect" | "rm" | "sf" | "sc" | "fi" | "makeatletter" | "makeatother" | "nextsample"
        | "remainingsamples" => Layout(0),
        "label" | "vspace" | "hspace" | "cline" | "color" | "noalign" | "graphicspath" | "usepackage"
        | "documentclass" => Layout(1),
        "setlength" | "addtolength" => Layout(2),
        "newenvironment" | "renewenvironment" => Layout(3),
        "par" | "smallskip" | "medskip" | "bigskip" => Gap,
        "newline" | "linebreak" => Break,
        _ => Accent(ACCENTS.iter().find(|(name, _)| *name == command)?.1),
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
