//! The statement as LaTeX, which is all that the format takes.
//!
//! A statement may be a stranger's, and LaTeX is a programming language. So text is escaped, and a
//! formula stays one only if it holds nothing but commands for mathematics.

use pulldown_cmark::Alignment;

use crate::base::markup::is_web_address;
use crate::statement::{ACCENTS, BlockKind, FormulaDisplay, Prose, TextStyle, column_count};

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
    hat bar tilde vec prime not quad qquad displaystyle colon xrightarrow xleftarrow longrightarrow longleftarrow \
    longleftrightarrow overrightarrow odot dagger ddagger enspace overset underset stackrel substack phantom boxed \
    boldsymbol mathbin mathrel dbinom cfrac simeq nleq ngeq subsetneq dotsb dotsc dotsm widehat widetilde bigg Bigg \
    textsf textasciicircum tt bf rm hline";
const MATH_ENVIRONMENTS: [&str; 8] =
    ["array", "gathered", "cases", "matrix", "pmatrix", "bmatrix", "vmatrix", "aligned"];

/// Characters that text fonts lack.
fn symbol(character: char) -> Option<&'static str> {
    Some(match character {
        '≤' => r"\le ",
        '≥' => r"\ge ",
        '≠' => r"\ne ",
        '≈' => r"\approx ",
        '≡' => r"\equiv ",
        '−' => "-",
        '\u{2009}' => r"\,",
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
        // pdfLaTeX knows no combining marks.
        let accent = ACCENTS.iter().find(|(_, mark)| *mark == character);
        if let Some((command, _)) = accent.filter(|_| tex.ends_with(char::is_alphabetic)) {
            let letter: String = tex.pop().into_iter().collect();
            tex += &format!("\\{command}{{{letter}}}");
            continue;
        }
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
                    // LaTeX would take a bracket on the next line for a length.
                    "" if after.starts_with("\\ ") && after[1..].trim_start().starts_with('[') => {
                        replacement = Some(r"\\{}")
                    }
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
            '%' | '#' => return None,
            _ if character.is_control() => replacement = Some(" "),
            _ => {}
        }
        tex += replacement.unwrap_or(&rest[..length]);
        rest = &rest[length..];
    }
    open.is_empty().then_some(tex)
}

fn link(address: &str) -> String {
    let encode = |byte: u8| match byte {
        b'%' | b'#' | b'&' => format!("\\{}", char::from(byte)),
        _ if byte.is_ascii_alphanumeric() || b":/?=._-+,@".contains(&byte) => char::from(byte).into(),
        _ => format!("\\%{byte:02X}"),
    };
    format!("\\href{{{}}}", address.bytes().map(encode).collect::<String>())
}

struct LatexWriter<'a> {
    /// Gives the package's name for a picture, if it can be had.
    image: &'a mut dyn FnMut(&str) -> Option<String>,
    /// How many lists and quotations are open.
    lists: usize,
    is_in_listing: bool,
    notes: Vec<String>,
}

impl LatexWriter<'_> {
    fn all(&mut self, prose: &[Prose]) -> String {
        prose.iter().map(|part| self.one(part)).collect()
    }

    fn one(&mut self, part: &Prose) -> String {
        match part {
            Prose::Text(text) => {
                let (line, end): (fn(&str) -> String, _) =
                    if self.is_in_listing { (code, "\\mbox{}\\\\\n\\mbox{}") } else { (escaped, "\n") };
                text.split('\n').map(line).collect::<Vec<_>>().join(end)
            }
            Prose::Break => "\\mbox{}\\newline\n".to_owned(),
            Prose::Formula(found) => match found.strict_tex().as_deref().and_then(formula) {
                Some(tex) if found.display == FormulaDisplay::Inline => format!("\\({tex}\\)"),
                Some(tex) => format!("\\[{tex}\\]"),
                None => {
                    self.notes.push(format!("the statement shows the formula `{:.40}` as text", found.tex));
                    code(&found.tex)
                }
            },
            Prose::Picture { address, description } => match (self.image)(address) {
                Some(name) => {
                    format!("\\includegraphics[width=0.5\\textwidth]{{{name}}} {}", escaped(description))
                }
                None => {
                    let why = "only PNG, JPEG and PDF files in the problem's folder are taken";
                    self.notes.push(format!("the statement lacks the picture {address:.80}: {why}"));
                    escaped(description)
                }
            },
            Prose::Styled(style, children) => {
                let command = match (style, &children[..]) {
                    (TextStyle::Code, [Prose::Text(text)]) => return code(text),
                    (TextStyle::Code, _) => "\\texttt",
                    (TextStyle::Emphasis, _) => "\\emph",
                    (TextStyle::Strong, _) => "\\textbf",
                    (TextStyle::Underlined, _) => "\\underline",
                    (TextStyle::Struck, _) => "\\sout",
                    (TextStyle::Raised, _) => "\\textsuperscript",
                    (TextStyle::Lowered, _) => "\\textsubscript",
                    (TextStyle::Link(address), _) if is_web_address(address) => &link(address),
                    (TextStyle::Link(_), _) => "",
                };
                format!("{command}{{{}}}", self.all(children))
            }
            Prose::Block(kind, children) => self.block(kind, children),
        }
    }

    fn block(&mut self, kind: &BlockKind, children: &[Prose]) -> String {
        let is_list = matches!(kind, BlockKind::List(_) | BlockKind::Quote);
        self.lists += usize::from(is_list);
        self.is_in_listing = matches!(kind, BlockKind::Listing);
        let content = match kind {
            BlockKind::Row => children.iter().map(|cell| self.one(cell)).collect::<Vec<_>>().join(" & "),
            _ => self.all(children),
        };
        self.lists -= usize::from(is_list);
        self.is_in_listing = false;
        let environment =
            |name: &str, content: &str| format!("\\begin{{{name}}}\n{content}\n\\end{{{name}}}\n\n");
        match kind {
            _ if is_list && (self.lists >= DEEPEST_LIST || children.is_empty()) => content,
            BlockKind::Paragraph => content + "\n\n",
            BlockKind::Heading(1 | 2) => format!("\\section*{{{content}}}\n\n"),
            BlockKind::Heading(_) => format!("\\subsection*{{{content}}}\n\n"),
            BlockKind::Quote => environment("quote", &content),
            BlockKind::Listing => {
                environment("flushleft", content.trim_end_matches("\\mbox{}\\\\\n\\mbox{}\\texttt{}"))
            }
            BlockKind::Rule => "\\bigskip\n\n".to_owned(),
            BlockKind::List(first) => {
                environment(if first.is_some() { "enumerate" } else { "itemize" }, content.trim_end())
            }
            BlockKind::Item(label) if label.is_empty() => format!("\\item {content}\n"),
            BlockKind::Item(label) => format!("\\item[{{{}}}] {content}\n", self.all(label)),
            BlockKind::Table => {
                let table = format!(
                    "\\begin{{tabular}}{{|{}}}\n\\hline\n{content}\\end{{tabular}}",
                    columns(children)
                );
                environment("center", &table)
            }
            BlockKind::Row => content + " \\\\ \\hline\n",
            BlockKind::Cell(layout) if layout.columns == 1 => content,
            BlockKind::Cell(layout) => format!("\\multicolumn{{{}}}{{|c|}}{{{content}}}", layout.columns),
        }
    }
}

/// The specification of a table's columns. The row with the most cells says how they are aligned.
fn columns(rows: &[Prose]) -> String {
    let count = column_count(rows);
    let cells = rows.iter().map(Prose::children).max_by_key(|cells| cells.len()).unwrap_or_default();
    let column = |at: usize| match cells.get(at).and_then(Prose::layout).map(|layout| layout.alignment) {
        Some(Alignment::Center) => "c|".to_owned(),
        Some(Alignment::Right) => "r|".to_owned(),
        _ => format!("p{{{:.2}\\textwidth}}|", 0.85 / count as f64),
    };
    (0..count.max(1)).map(column).collect()
}

/// `prose` as a document, and notes on what it shows otherwise than the statement says.
pub(super) fn document(
    title: &str,
    prose: &[Prose],
    mut image: impl FnMut(&str) -> Option<String>,
) -> (String, Vec<String>) {
    let mut writer = LatexWriter { image: &mut image, lists: 0, is_in_listing: false, notes: Vec::new() };
    let body = writer.all(prose);
    let tex = format!("\\problemname{{{}}}\n%% plainproblemname: {title}\n\n{body}", escaped(title));
    (format!("{}\n", tex.trim_end()), writer.notes)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::statement::StatementForm;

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

    #[test]
    fn what_only_a_browser_takes_is_mended_or_shown_as_text() {
        for (markdown, wanted) in [
            (r"$\text{a_b if $x$}$", r"\(\text{a\_b if $x$}\)"),
            (r"$a \\ [b]$", r"\(a \\{} [b]\)"),
            (r"$a &lt; b$", r"\(a < b\)"),
            ("Go\u{308}del", r#"G\"{o}del"#),
            ("$a\u{2009}b$", r"\(a\,b\)"),
            (r"$\frac1$", r"\texttt{\textbackslash{}frac1}"),
        ] {
            let (tex, _) = document("", &StatementForm::Markdown.read(markdown).unwrap(), |_| None);
            assert_eq!(tex.lines().last(), Some(wanted));
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn no_text_becomes_a_command(markdown in r"(\\input|[-#*`$>|&%{}é\n ]|\[a\]\(http|\)|```\n){0,30}") {
            let (tex, _) = document("", &StatementForm::Markdown.read(&markdown).unwrap(), |_| None);
            let tex = tex.replacen("%% ", "", 1).replace("\\\\", "").replace("\\{", "").replace("\\}", "").replace("\\%", "");
            prop_assert!(!tex.contains("\\input") && !tex.contains('%'), "{tex}");
            prop_assert_eq!(tex.matches('{').count(), tex.matches('}').count());
        }
    }
}
