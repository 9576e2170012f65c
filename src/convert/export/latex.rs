//! The Markdown statement as LaTeX, which is all that the format takes.
//!
//! A statement may be a stranger's, and LaTeX is a programming language. So text is escaped, and a
//! formula stays one only if it holds nothing but commands for mathematics.

use pulldown_cmark::{Alignment, Event, HeadingLevel, Tag, TagEnd};

/// LaTeX refuses to nest more lists of a kind.
const DEEPEST_LIST: usize = 4;

const MATH_COMMANDS: &str = "alpha beta gamma delta epsilon varepsilon zeta eta theta iota kappa lambda mu nu xi pi \
    rho sigma tau phi varphi chi psi omega Gamma Delta Theta Lambda Pi Sigma Phi Psi Omega ell infty le leq leqslant \
    ge geq geqslant ne neq approx equiv sim ll gg in notin subset subseteq supset supseteq cup cap bigcup bigcap \
    setminus emptyset varnothing times cdot div pm mp ast star circ bullet oplus bigoplus otimes land lor wedge vee \
    lnot neg forall exists mid nmid parallel perp angle triangle to gets mapsto rightarrow leftarrow leftrightarrow \
    Rightarrow Leftarrow Leftrightarrow uparrow downarrow implies iff dots ldots cdots vdots ddots frac dfrac tfrac \
    binom choose over sqrt sum prod int lim limits min max gcd log ln lg exp sin cos tan deg det mod bmod pmod left \
    right big Big lfloor rfloor lceil rceil langle rangle lvert rvert vert lbrace rbrace text textrm textbf textit \
    texttt mathrm mathbf mathit mathtt mathsf mathcal mathbb operatorname overline underline underbrace overbrace \
    hat bar tilde vec prime not quad qquad displaystyle colon";
const MATH_ENVIRONMENTS: [&str; 6] = ["cases", "matrix", "pmatrix", "bmatrix", "vmatrix", "aligned"];

/// Characters that text fonts lack.
fn symbol(character: char) -> Option<&'static str> {
    Some(match character {
        '≤' => r"\le ",
        '≥' => r"\ge ",
        '≠' => r"\ne ",
        '≈' => r"\approx ",
        '≡' => r"\equiv ",
        '−' => "-",
        '×' => r"\times ",
        '·' | '⋅' => r"\cdot ",
        '→' => r"\to ",
        '←' => r"\gets ",
        '∞' => r"\infty ",
        '∈' => r"\in ",
        '⊕' => r"\oplus ",
        '⌊' => r"\lfloor ",
        '⌋' => r"\rfloor ",
        '⌈' => r"\lceil ",
        '⌉' => r"\rceil ",
        _ => return None,
    })
}

fn escaped(text: &str) -> String {
    let mut tex = String::new();
    for character in text.chars() {
        match (character, symbol(character)) {
            (_, Some(symbol)) => tex += &format!("\\({symbol}\\)"),
            ('#' | '$' | '%' | '&' | '_' | '{' | '}', _) => tex.extend(['\\', character]),
            ('\\', _) => tex += r"\textbackslash{}",
            ('^', _) => tex += r"\textasciicircum{}",
            ('~', _) => tex += r"\textasciitilde{}",
            // After `\item` or `\\` a bracket opens an option, and two dashes make one long one.
            ('[' | ']', _) => tex.extend(['{', character, '}']),
            ('-', _) if tex.ends_with('-') => tex += "{}-",
            _ if character.is_control() => tex.push(' '),
            _ => tex.push(character),
        }
    }
    tex
}

fn code(text: &str) -> String {
    let words: Vec<String> = text.split(' ').map(escaped).collect();
    format!("\\texttt{{{}}}", words.join("\\ "))
}

/// A formula as LaTeX, unless it could do more than draw one.
fn formula(source: &str) -> Option<String> {
    let (mut tex, mut rest, mut open) = (String::new(), source, Vec::new());
    while let Some(character) = rest.chars().next() {
        let mut length = character.len_utf8();
        let mut replacement = symbol(character);
        match character {
            '\\' => {
                let after = &rest[1..];
                let name = &after[..after.bytes().take_while(u8::is_ascii_alphabetic).count()];
                length += name.len().max(1);
                match name {
                    "" => after.starts_with(|c| "\\{}|,;:! %&#_$".contains(c)).then_some(())?,
                    "lt" | "gt" => replacement = Some(if name == "lt" { "<" } else { ">" }),
                    "begin" | "end" => {
                        let environment = after[name.len()..].strip_prefix('{')?.split_once('}')?.0;
                        length += environment.len() + 2;
                        match name {
                            "begin" => {
                                open.push(*MATH_ENVIRONMENTS.iter().find(|known| **known == environment)?)
                            }
                            _ => (open.pop()? == environment).then_some(())?,
                        }
                    }
                    _ => MATH_COMMANDS.split(' ').any(|known| known == name).then_some(())?,
                }
            }
            '{' => open.push("{"),
            '}' => (open.pop()? == "{").then_some(())?,
            // `^^` spells any character by its number.
            '^' if rest.starts_with("^^") => return None,
            '&' if open.last().is_none_or(|last| *last == "{") => return None,
            '%' | '#' | '$' => return None,
            _ if character.is_control() => replacement = Some(" "),
            _ => {}
        }
        tex += replacement.unwrap_or(&rest[..length]);
        rest = &rest[length..];
    }
    open.is_empty().then_some(tex)
}

#[derive(Default)]
struct LatexWriter {
    tex: String,
    /// What closes each element that is open.
    closers: Vec<String>,
    lists: usize,
    /// The text of the code block that is open.
    block: Option<String>,
    cells: usize,
    notes: Vec<String>,
}

impl LatexWriter {
    /// `image` gives the package's name for a picture, if it can be had.
    fn write(&mut self, event: Event, image: &mut dyn FnMut(&str) -> Option<String>) {
        let piece = match event {
            Event::Start(tag) => {
                let (opener, closer) = self.element(tag, image);
                self.closers.push(closer);
                opener
            }
            Event::End(end) => {
                self.lists -= usize::from(matches!(end, TagEnd::List(_) | TagEnd::BlockQuote(_)));
                let block = self.block.take().unwrap_or_default();
                let lines: Vec<String> =
                    block.lines().map(|line| format!("\\mbox{{}}{}", code(line))).collect();
                lines.join("\\\\\n") + &self.closers.pop().unwrap_or_default()
            }
            Event::Text(text) => match &mut self.block {
                Some(block) => return block.push_str(&text),
                None => escaped(&text),
            },
            Event::Code(text) => code(&text),
            Event::InlineMath(source) => self.math(&source, "\\(", "\\)"),
            Event::DisplayMath(source) => self.math(&source, "\\[", "\\]"),
            Event::InlineHtml(html) if html.starts_with("<br") => "\\mbox{}\\newline ".to_owned(),
            Event::Html(html) | Event::InlineHtml(html) => escaped(&html),
            Event::SoftBreak => "\n".to_owned(),
            Event::HardBreak => "\\mbox{}\\newline\n".to_owned(),
            Event::Rule => "\\bigskip\n\n".to_owned(),
            Event::FootnoteReference(_) | Event::TaskListMarker(_) => String::new(),
        };
        self.tex += &piece;
    }

    fn math(&mut self, source: &str, open: &str, close: &str) -> String {
        formula(source).map(|tex| format!("{open}{tex}{close}")).unwrap_or_else(|| {
            self.notes.push(format!("the statement shows the formula `{source:.40}` as text"));
            code(source)
        })
    }

    fn element(&mut self, tag: Tag, image: &mut dyn FnMut(&str) -> Option<String>) -> (String, String) {
        let pair = |opener: &str, closer: &str| (opener.to_owned(), closer.to_owned());
        let environment = |name: &str| (format!("\\begin{{{name}}}\n"), format!("\\end{{{name}}}\n\n"));
        self.lists += usize::from(matches!(tag, Tag::List(_) | Tag::BlockQuote(_)));
        match tag {
            Tag::Paragraph | Tag::HtmlBlock => pair("", "\n\n"),
            Tag::Heading { level: HeadingLevel::H1 | HeadingLevel::H2, .. } => pair("\\section*{", "}\n\n"),
            Tag::Heading { .. } => pair("\\subsection*{", "}\n\n"),
            Tag::List(_) | Tag::BlockQuote(_) if self.lists > DEEPEST_LIST => pair("", ""),
            Tag::List(first) => environment(if first.is_some() { "enumerate" } else { "itemize" }),
            Tag::BlockQuote(_) => environment("quote"),
            Tag::Item => pair("\\item ", "\n"),
            Tag::CodeBlock(_) => {
                self.block = Some(String::new());
                pair("\\begin{flushleft}\n", "\n\\end{flushleft}\n\n")
            }
            Tag::Table(columns) => {
                let width = 0.85 / columns.len() as f64;
                let column = |alignment: &Alignment| match alignment {
                    Alignment::Center => "c|".to_owned(),
                    Alignment::Right => "r|".to_owned(),
                    _ => format!("p{{{width:.2}\\textwidth}}|"),
                };
                let columns: String = columns.iter().map(column).collect();
                let opener = format!("\\begin{{center}}\n\\begin{{tabular}}{{|{columns}}}\n\\hline\n");
                pair(&opener, "\\end{tabular}\n\\end{center}\n\n")
            }
            Tag::TableHead | Tag::TableRow => {
                self.cells = 0;
                pair("", " \\\\ \\hline\n")
            }
            Tag::TableCell => {
                self.cells += 1;
                pair(if self.cells > 1 { " & " } else { "" }, "")
            }
            Tag::Emphasis => pair("\\emph{", "}"),
            Tag::Strong => pair("\\textbf{", "}"),
            Tag::Strikethrough => pair("\\sout{", "}"),
            Tag::Link { dest_url, .. } if dest_url.starts_with("http") => {
                let encode = |byte: u8| match byte {
                    b'%' | b'#' | b'&' => format!("\\{}", char::from(byte)),
                    _ if byte.is_ascii_alphanumeric() || b":/?=._-+,@".contains(&byte) => {
                        char::from(byte).into()
                    }
                    _ => format!("\\%{byte:02X}"),
                };
                pair(&format!("\\href{{{}}}{{", dest_url.bytes().map(encode).collect::<String>()), "}")
            }
            Tag::Image { dest_url, .. } => match image(&dest_url) {
                Some(name) => pair(&format!("\\includegraphics[width=0.5\\textwidth]{{{name}}} "), ""),
                None => {
                    let why = "only PNG, JPEG and PDF files in the problem's folder are taken";
                    self.notes.push(format!("the statement lacks the picture {dest_url:.80}: {why}"));
                    pair("", "")
                }
            },
            _ => pair("", ""),
        }
    }
}

/// The statement in `events` as a document, and notes on what it shows otherwise than they say.
pub(super) fn document<'a>(
    title: &str,
    events: impl Iterator<Item = Event<'a>>,
    mut image: impl FnMut(&str) -> Option<String>,
) -> (String, Vec<String>) {
    let mut writer = LatexWriter::default();
    events.for_each(|event| writer.write(event, &mut image));
    let tex = format!("\\problemname{{{}}}\n%% plainproblemname: {title}\n\n{}", escaped(title), writer.tex);
    (format!("{}\n", tex.trim_end()), writer.notes)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use pulldown_cmark::{Options, Parser};

    use super::*;

    #[test]
    fn a_formula_is_kept_only_if_it_is_mathematics() {
        assert_eq!(formula(r"1 \le a_{i} ≤ 10^9 \lt n").unwrap(), r"1 \le a_{i} \le  10^9 < n");
        assert!(formula(r"\begin{cases} 1 & x \\ 2 & y \end{cases}").is_some());
        for other in
            [r"\input{a}", "^^5cinput", r"\begin{document}", "{a", "a}", "a % b", "a & b", r"\)", "\\"]
        {
            assert_eq!(formula(other), None, "{other}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn no_text_becomes_a_command(markdown in r"(\\input|[-#*`$>|&%{}é\n ]|\[a\]\(http|\)|```\n){0,30}") {
            let mut writer = LatexWriter::default();
            Parser::new_ext(&markdown, Options::ENABLE_TABLES | Options::ENABLE_MATH)
                .for_each(|event| writer.write(event, &mut |_| None));
            let tex = writer.tex.replace("\\\\", "").replace("\\{", "").replace("\\}", "").replace("\\%", "");
            prop_assert!(!tex.contains("\\input") && !tex.contains('%'), "{tex}");
            prop_assert_eq!(tex.matches('{').count(), tex.matches('}').count());
        }
    }
}
