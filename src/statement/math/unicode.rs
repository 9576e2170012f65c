//! A formula as text, such as `1 ≤ aᵢ ≤ 2⋅10⁵`. Brackets say what a page says by position.

use unicode_width::UnicodeWidthStr;

use super::element::MathElement;
use super::typeset::FormulaDisplay;

const RAISED: (&str, &str) = (
    "0123456789+−-=()abcdefghijklmnoprstuvwxyzKLMNT′∘∗†",
    "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴷᴸᴹᴺᵀ′°*†",
);
const LOWERED: (&str, &str) = ("0123456789+−-=()aehijklmnoprstuvx,", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ,");
/// Accents, and the combining marks that draw them above a letter.
const ACCENTS: (&str, &str) =
    ("^~→˙¨ˊˋˇ˘˚", "\u{302}\u{303}\u{20D7}\u{307}\u{308}\u{301}\u{300}\u{30C}\u{306}\u{30A}");
/// Operators that get no space around them.
const TIGHT: &str = "()[]{}⌊⌋⌈⌉⟨⟩|∥!?′/⋅.";

fn translated(character: char, (from, to): (&str, &str)) -> Option<char> {
    to.chars().nth(from.chars().position(|known| known == character)?)
}

/// `text` after `^` or `_`: in small characters if Unicode has them all.
pub(in crate::statement) fn script(sign: char, text: &str) -> String {
    let table = if sign == '^' { RAISED } else { LOWERED };
    let small: Option<String> = text.chars().map(|character| translated(character, table)).collect();
    small.unwrap_or_else(|| {
        if text.chars().count() == 1 { format!("{sign}{text}") } else { format!("{sign}{{{text}}}") }
    })
}

/// The formula, in one line unless it is a block with rows. Nothing, if text cannot say it.
pub(in crate::statement) fn lines(math: &MathElement, display: FormulaDisplay) -> Option<Vec<String>> {
    let text = MathText { has_rows: display == FormulaDisplay::Block, is_script: false }.of(math)?;
    Some(text.trim_end().lines().map(|line| line.trim_end().to_owned()).collect())
}

/// Whether `text` is one number, one name with its scripts, or all in one pair of brackets.
fn is_unit(text: &str) -> bool {
    let mut depth = 0;
    let outside: String = text
        .chars()
        .filter(|&character| {
            let before = depth;
            depth += i32::from("([{⌊⌈⟨".contains(character)) - i32::from(")]}⌋⌉⟩".contains(character));
            before == 0 && !RAISED.1.contains(character) && !LOWERED.1.contains(character)
        })
        .collect();
    outside.trim_start_matches('√').chars().count() <= 1
        || outside.chars().all(|c| c.is_ascii_digit() || c == '.')
}

fn grouped(text: String) -> String {
    if is_unit(&text) { text } else { format!("({text})") }
}

fn marked(text: &str, mark: char) -> String {
    text.chars().flat_map(|character| [character, mark]).collect()
}

/// Puts `block`, which may have several lines, at the end of `text`.
fn append(text: &mut String, block: &str) {
    let indent = if block.contains('\n') { text.rsplit('\n').next().unwrap_or_default().width() } else { 0 };
    *text += &block.replace('\n', &format!("\n{:indent$}", ""));
}

/// `element` without the rows and styles that hold only it.
fn bare(element: &MathElement) -> &MathElement {
    match (element.name, &element.children[..]) {
        ("mrow" | "mstyle", [only]) => bare(only),
        _ => element,
    }
}

fn is_fraction(element: &MathElement) -> bool {
    bare(element).name == "mfrac" && bare(element).attribute("linethickness") != Some("0px")
}

#[derive(Clone, Copy)]
struct MathText {
    /// A table's rows get a line each.
    has_rows: bool,
    /// Operators get no space.
    is_script: bool,
}

impl MathText {
    fn of(self, element: &MathElement) -> Option<String> {
        let flat = Self { has_rows: false, ..self };
        let part = |at: usize| Some(flat.of(element.children.get(at)?)?.trim().to_owned());
        let small = |sign: char, at: usize| {
            Some(script(sign, Self { is_script: true, ..flat }.of(element.children.get(at)?)?.trim()))
        };
        let base = || {
            let (base, text) = (bare(element.children.first()?), part(0)?);
            let is_compound = |part: &MathElement| part.name == "mo" && !TIGHT.contains(&part.text);
            Some(match base.name {
                "msup" | "msqrt" => format!("({text})"),
                _ if is_fraction(base) || (base.name == "mrow" && base.children.iter().any(is_compound)) => {
                    grouped(text)
                }
                _ => text,
            })
        };
        Some(match element.name {
            "mi" | "mn" | "mo" | "mtext" => element.text.replace('∣', "|").replace(char::is_whitespace, " "),
            "mspace" => element
                .attribute("width")
                .filter(|width| !width.starts_with('-'))
                .map_or("", |_| " ")
                .to_owned(),
            "mphantom" => " ".to_owned(),
            "mfrac" if is_fraction(element) => format!("{}/{}", grouped(part(0)?), grouped(part(1)?)),
            "mfrac" => format!("{}; {}", part(0)?, part(1)?),
            "msqrt" => format!("√{}", grouped(flat.row(&element.children)?)),
            "mroot" => format!("({})^(1/{})", part(0)?, grouped(part(1)?)),
            "mover" | "munder" if matches!(&*element.children.get(1)?.text, "⏞" | "⏟") => {
                format!("({})", part(0)?)
            }
            "mover" if element.attribute("accent").is_some() => {
                marked(&part(0)?, translated(part(1)?.chars().next()?, ACCENTS)?)
            }
            "munder" if element.attribute("accentunder").is_some() => return None,
            // What stands over a term is a remark on it, and no power.
            "mover" if element.core().name != "mo" => format!("{}[{}]", part(0)?, part(1)?),
            "msub" | "munder" => base()? + &small('_', 1)?,
            "msup" | "mover" => base()? + &small('^', 1)?,
            "msubsup" | "munderover" => base()? + &small('_', 1)? + &small('^', 2)?,
            "mtable" => self.table(element)?,
            _ => match element.attribute("class") {
                Some(class) if class.contains("strike") => marked(&flat.row(&element.children)?, '\u{336}'),
                Some("overline") => marked(&flat.row(&element.children)?, '\u{305}'),
                Some("underline") => marked(&flat.row(&element.children)?, '\u{332}'),
                _ => self.row(&element.children)?,
            },
        })
    }

    fn row(self, parts: &[MathElement]) -> Option<String> {
        if let [open, stack, close] = parts
            && (&*open.text, stack.name, &*close.text) == ("(", "mfrac", ")")
            && !is_fraction(stack)
        {
            let [above, below] = [0, 1].map(|at| self.of(stack.children.get(at)?));
            return Some(format!("C({}, {})", above?, below?));
        }
        let mut text = String::new();
        for (at, part) in parts.iter().enumerate() {
            let before = parts[..at].iter().rfind(|part| !part.is_space());
            let after = parts[at + 1..].iter().find(|part| !part.is_space());
            // A term after a table would seem to belong to its last row.
            let is_last =
                parts[at + 1..].iter().all(|part| part.is_space() || [",", "."].contains(&&*part.text));
            let mut piece = Self { has_rows: self.has_rows && is_last, ..self }.of(part)?;
            let binds = |other: &MathElement, brackets: &str| {
                let core = other.core();
                core.name != "mo" || brackets.contains(&core.text) || core.attribute("class").is_some()
            };
            if is_fraction(part)
                && (before.is_some_and(|part| binds(part, ")]÷"))
                    || after.is_some_and(|part| binds(part, "([!")))
            {
                piece = format!("({piece})");
            }
            let (left, right) = self.spaces(part, before, after);
            // Without it, `√n m` would read as the root of both.
            let right =
                right || (part.name == "msqrt" && after.is_some_and(|after| after.core().name != "mo"));
            // Only a space keeps the 2 of `a_N 2` out of the script.
            let ends_in_script = text.chars().rev().nth(1).is_some_and(|sign| "_^".contains(sign));
            if text.ends_with(' ') {
                piece = piece.trim_start_matches(' ').to_owned();
            } else if left || (ends_in_script && piece.starts_with(char::is_alphanumeric)) {
                text.push(' ');
            }
            append(&mut text, &piece);
            text.extend(right.then_some(' '));
        }
        // On one line, only a second brace shows where cases end.
        let is_cases = matches!(parts, [open, table] if open.text == "{" && table.name == "mtable");
        text.extend((is_cases && !self.has_rows).then_some('}'));
        Some(text)
    }

    /// Whether a space goes before and after `part`.
    fn spaces(
        self,
        part: &MathElement,
        before: Option<&MathElement>,
        after: Option<&MathElement>,
    ) -> (bool, bool) {
        let core = part.core();
        let follows_operand = before.is_some_and(MathElement::ends_operand);
        if core.name != "mo" || core.attribute("form").is_some() {
            (false, false)
        } else if core.attribute("class") == Some("function") {
            (follows_operand, after.is_some_and(|after| !after.starts_bracketed()))
        } else if core.text.starts_with(|c: char| c.is_alphabetic() || "∑∏∫⋃⋂⨁⋀⋁".contains(c))
        {
            (follows_operand, after.is_some())
        } else if self.is_script {
            (false, false)
        } else if core.text == "∣" && core.attribute("stretchy").or(core.attribute("fence")).is_none() {
            (true, true)
        } else if TIGHT.contains(&core.text) || core.text == "∣" {
            (false, false)
        } else {
            let closes = after.is_none_or(|after| !after.text.is_empty() && ",;)]}⋅".contains(&after.text));
            (follows_operand && !",;".contains(&core.text), !closes)
        }
    }

    fn table(self, table: &MathElement) -> Option<String> {
        let flat = Self { has_rows: self.has_rows && table.children.len() == 1, ..self };
        let cells = |row: &MathElement| {
            let flat = Self { has_rows: flat.has_rows && row.children.len() == 1, ..flat };
            row.children.iter().map(|cell| Some(flat.of(cell)?.trim().to_owned())).collect()
        };
        let rows: Vec<Vec<String>> = table.children.iter().map(cells).collect::<Option<_>>()?;
        let gap = if table.attribute("class") == Some("tight") { " " } else { "  " };
        if !self.has_rows {
            return Some(rows.iter().map(|row| row.join(gap)).collect::<Vec<_>>().join("; "));
        }
        let mut widths = Vec::new();
        for (column, cell) in rows.iter().flat_map(|row| row.iter().enumerate()) {
            widths.resize(widths.len().max(column + 1), 0);
            widths[column] = widths[column].max(cell.width());
        }
        let line = |row: &Vec<String>| {
            let padded =
                row.iter().zip(&widths).map(|(cell, width)| cell.clone() + &" ".repeat(width - cell.width()));
            padded.collect::<Vec<_>>().join(gap)
        };
        Some(rows.iter().map(line).collect::<Vec<_>>().join("\n"))
    }
}
