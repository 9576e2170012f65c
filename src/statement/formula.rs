//! A formula in TeX as MathML.
//!
//! The converter writes some of its input into its output as it is, so that output is read again as XML, and
//! only what belongs in a formula is kept.

use pulldown_latex::config::{DisplayMode, RenderConfig};
use pulldown_latex::event::{Content, Event, Grouping};
use pulldown_latex::{Parser, Storage, push_mathml};
use roxmltree::{Document, Node};

use super::command_name;
use crate::base::contain_panic;
use crate::base::markup::{element, escape};

/// In bytes.
const LONGEST: usize = 4096;
/// The converter recurses once for each command in a row such as `\not\not\not`.
const MOST_COMMANDS: usize = 100;
/// How deep the elements of a formula may lie, since both its reader and a browser recurse.
const DEEPEST: usize = 48;
/// A macro can make any amount of text, and the converter panics on some arguments of `\char`.
const REFUSED: [&str; 7] =
    ["def", "let", "futurelet", "newcommand", "renewcommand", "providecommand", "char"];
/// Commands that statements use and the converter lacks, each with one that it has.
const SYNONYMS: [(&str, &str); 2] = [("mbox", "text"), ("textnormal", "text")];
/// The same for those that stand between their arguments, as in `{n \choose k}`.
const INFIXES: [(&str, &str); 2] = [("choose", "\\binom"), ("over", "\\frac")];

const ELEMENTS: &str = "math mi mn mo mtext mspace mrow mfrac msqrt mroot msub msup msubsup munder mover munderover \
                        mtable mtr mtd mphantom mpadded mstyle";
const ATTRIBUTES: &str = "display displaystyle scriptlevel class mathvariant stretchy symmetric largeop \
                          movablelimits minsize maxsize linethickness width height depth";

#[derive(Clone, Copy)]
pub(super) enum FormulaDisplay {
    Inline,
    /// On a line of its own.
    Display,
}

/// `tex` typeset. Where that fails, it is `source` as code, which is the formula with its delimiters.
pub(super) fn markup(tex: &str, placing: FormulaDisplay, source: &str) -> String {
    let typeset = contain_panic(|| Ok(typeset(tex, placing)));
    typeset.ok().flatten().unwrap_or_else(|| element("code", source))
}

fn typeset(tex: &str, placing: FormulaDisplay) -> Option<String> {
    let xml = well_formed(&convert(&vetted(tex)?, placing)?);
    if depth(&xml) > DEEPEST {
        return None;
    }
    let mut markup = String::new();
    rewrite(Document::parse(&xml).ok()?.root_element(), &mut markup)?;
    Some(markup)
}

/// `tex` as the converter should get it, if it should.
fn vetted(tex: &str) -> Option<String> {
    // It also panics on a bad count of columns in these environments.
    if tex.len() > LONGEST || tex.contains("alignat") || tex.contains("alignedat") {
        return None;
    }
    let (mut vetted, mut rest, mut commands) = (String::new(), tex, 0);
    while let Some((before, after)) = rest.split_once('\\') {
        let command = command_name(after);
        commands += usize::from(command.starts_with(char::is_alphabetic));
        if REFUSED.contains(&command) || commands > MOST_COMMANDS {
            return None;
        }
        let other = |table: &[(&str, &'static str)]| Some(table.iter().find(|(name, _)| *name == command)?.1);
        vetted += before;
        rest = &after[command.len()..];
        match (command, other(&INFIXES)) {
            (_, Some(prefix)) => {
                vetted.insert_str(open_brace(&vetted)?, prefix);
                vetted += "}{";
            }
            // The page does not number formulas. The space keeps their neighbours from making one command.
            ("label", _) => {
                (_, rest) = rest.split_once('}')?;
                vetted.push(' ');
            }
            ("nonumber" | "notag", _) => vetted.push(' '),
            _ => vetted.extend(["\\", other(&SYNONYMS).unwrap_or(command)]),
        }
    }
    Some(vetted + rest)
}

/// Where the innermost group starts that is still open at the end of `tex`.
fn open_brace(tex: &str) -> Option<usize> {
    let mut depth = 0;
    let mut braces = tex.rmatch_indices(['{', '}']).filter(|&(at, _)| !tex[..at].ends_with('\\'));
    braces.find_map(|(at, brace)| {
        depth += if brace == "}" { 1 } else { -1 };
        (depth < 0).then_some(at)
    })
}

/// What the converter should have made of `content`, which may be all that some braces hold.
fn mended(content: Content<'_>, is_alone: bool) -> Option<Content<'_>> {
    Some(match content {
        Content::Function(name) if name.contains(['<', '&']) => return None,
        // This is how it gives `~`, and it would then escape it.
        Content::Text("&nbsp;") => Content::Text(" "),
        Content::Ordinary { content: content @ '‾', .. } => Content::Ordinary { content, stretchy: true },
        // No space follows the comma of `1{,}000`.
        Content::Punctuation(content) if is_alone => Content::Ordinary { content, stretchy: false },
        _ => content,
    })
}

fn convert(tex: &str, placing: FormulaDisplay) -> Option<String> {
    let storage = Storage::new();
    let mut events = Parser::new(tex, &storage).collect::<Result<Vec<_>, _>>().ok()?;
    for at in 0..events.len() {
        let is_alone =
            matches!(events[at.saturating_sub(1)..], [Event::Begin(Grouping::Normal), _, Event::End, ..]);
        if let Event::Content(content) = &mut events[at] {
            *content = mended(*content, is_alone)?;
        }
    }
    let display_mode = match placing {
        FormulaDisplay::Inline => DisplayMode::Inline,
        FormulaDisplay::Display => DisplayMode::Block,
    };
    let (events, mut html) = (events.into_iter().map(Ok::<_, std::fmt::Error>), String::new());
    push_mathml(&mut html, events, RenderConfig { display_mode, ..RenderConfig::default() }).ok()?;
    Some(html)
}

/// Mends what the converter writes that only a lenient reader takes.
fn well_formed(html: &str) -> String {
    let mends = [
        ("&nbsp;&nbsp;</mtext>", "\u{A0}</mtext>"),
        ("&nbsp;", "\u{A0}"),
        ("<</", "&lt;</"),
        ("<\u{338}", "&lt;\u{338}"),
        (">&</", ">&amp;</"),
        ("\"minsize", "\" minsize"),
    ];
    mends.iter().fold(html.to_owned(), |xml, (wrong, right)| xml.replace(wrong, right))
}

fn depth(xml: &str) -> usize {
    let follow = |depth: &mut usize, tag: &str| {
        let opens = usize::from(!tag.ends_with("/>"));
        *depth = if tag.starts_with('/') { depth.saturating_sub(1) } else { *depth + opens };
        Some(*depth)
    };
    xml.split('<').skip(1).scan(0, follow).max().unwrap_or_default()
}

/// Writes `node` without the attributes that have no place here, such as a style. Any other element fails it.
fn rewrite(node: Node<'_, '_>, markup: &mut String) -> Option<()> {
    if node.is_text() {
        *markup += &escape(node.text()?);
        return Some(());
    }
    let among = |known: &'static str, name: &str| known.split_whitespace().find(|known| *known == name);
    let name = among(ELEMENTS, node.tag_name().name())?;
    markup.extend(["<", name]);
    for attribute in node.attributes().filter(|attribute| among(ATTRIBUTES, attribute.name()).is_some()) {
        markup.extend([" ", attribute.name(), "=\"", &escape(attribute.value()), "\""]);
    }
    markup.push('>');
    node.children().try_for_each(|child| rewrite(child, markup))?;
    markup.extend(["</", name, ">"]);
    Some(())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn inline(tex: &str) -> Option<String> {
        let markup = typeset(tex, FormulaDisplay::Inline)?;
        Some(markup.strip_prefix(r#"<math display="inline">"#)?.strip_suffix("</math>")?.to_owned())
    }

    #[test]
    fn signs_of_markup_are_text() {
        assert_eq!(inline("a<b").unwrap(), "<mi>a</mi><mo>&lt;</mo><mi>b</mi>");
        assert_eq!(inline(r"\text{<b>&}").unwrap(), "<mtext>&lt;b&gt;&amp;</mtext>");
        assert_eq!(inline(r"a~\color{red}b").unwrap(), "<mi>a</mi><mtext>\u{A0}</mtext><mi>b</mi>");
        assert_eq!(inline(r"\operatorname{<mi>x</mi>}"), None);
    }

    #[test]
    fn what_statements_use_is_typeset() {
        for tex in [
            r"1 \le n \leq 2 \cdot 10^{5}, a \not< b, a \& b, 5\%, 100\,000, a\!b, \mbox{if } x",
            r"\left\lfloor \frac{n}{2} \right\rfloor \bmod \binom{n}{k} \big( \sqrt[3]{x} \big)",
            r"\sum_{i=1}^{n} \max(a_i, |b|) \oplus \operatorname{lcm}(\mathrm{ab}, \texttt{x}) \pmod{7}",
            r"f(x) = \begin{cases} 1 & x < 0 \\[2pt] 2 & \text{otherwise} \end{cases}",
            r"\begin{array}{l|r} a & b \\ \hline c & d \end{array}",
        ] {
            assert!(inline(tex).is_some(), "{tex}");
        }
    }

    #[test]
    fn a_command_may_stand_between_its_arguments() {
        assert_eq!(inline(r"1 + {n_{1} \choose k}").unwrap(), inline(r"1 + \binom{n_{1}}{k}").unwrap());
        assert_eq!(inline(r"{\{a \over {b \over c}}").unwrap(), inline(r"\frac{\{a}{\frac{b}{c}}").unwrap());
    }

    #[test]
    fn bad_and_huge_formulas_are_refused() {
        let nested = |open: &str, close: &str| {
            let times = (LONGEST - 1) / (open.len() + close.len());
            format!("{}x{}", open.repeat(times), close.repeat(times))
        };
        let huge = [
            nested("{", "}"),
            nested("x^{", "}"),
            nested(r"\sqrt{", "}"),
            nested(r"\not ", ""),
            r"\sqrt ".repeat(MOST_COMMANDS) + "x",
            "x+".repeat(LONGEST),
        ];
        let bad = [
            r"\frac{1}",
            "{",
            r"\nonesuch",
            r"\begin{alignat}{é}",
            r"\char é",
            r"\cha\label{}r é",
            r"\def\a{\a\a}\a",
            "a & b",
            "\\",
        ];
        for tex in huge.iter().map(String::as_str).chain(bad) {
            assert_eq!(inline(tex), None, "{tex}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn no_formula_panics_or_yields_other_elements(
            tex in r#"([{}^_'&<>"é1x%#~ ()\[\]]|<img>|\\(\\|frac|sqrt|left|right|not|text|operatorname|big|hline|hspace|color) ?|\\(begin|end)\{(cases|array|align)\}){0,8}"#,
        ) {
            for tag in typeset(&tex, FormulaDisplay::Display).unwrap_or_default().split('<').skip(1) {
                prop_assert!(tag.trim_start_matches('/').starts_with('m'), "{tag}");
            }
        }
    }
}
