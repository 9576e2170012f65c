//! Reads a problem's statement into sentences and the comparisons that they make.
//!
//! A sentence is a row of words with one space between each two, so that patterns can be matched on it:
//! `the line contains ⟨n⟩ integers ⟨a[i]⟩ ( ⟨1⟩ ≤ ⟨a[i]⟩ ≤ ⟨2*10^5⟩ ) or ‹stop›`. Prose is in lower case, a
//! formula lies in `⟨⟩` and a quoted text in `‹›`.

mod clauses;
mod formulas;
mod markup;
mod pasted;
mod phrases;
mod relations;
mod sections;
#[cfg(test)]
mod tests;
mod worded;

use self::formulas::{FormulaReader, Lexeme, Piece, compared_words, lexemes};
use self::markup::PlainText;
pub(super) use self::relations::{
    IMPLIED, LENGTH, NUMBERING, Relation, RelationKind, SIGNED, SOME_LENGTH, SOME_VALUE,
};
pub(super) use self::sections::Section;
use self::sections::heading;
pub(super) use self::worded::number_of;
use super::{Notation, ValueSpec, parse};
use crate::model::Problem;
use crate::statement::{ProblemStatement, Prose};

/// What lies beyond these is not read.
const MOST_SENTENCES: usize = 400;
const MOST_WORDS: usize = 200;

/// A regular expression that is compiled when it is first used.
macro_rules! pattern {
    ($source:expr) => {{
        static REGEX: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($source).expect("the pattern is a constant"));
        &*REGEX
    }};
}
pub(super) use pattern;

#[derive(Clone, Debug)]
pub(super) struct Sentence {
    pub(super) text: String,
    /// As the statement has it, without markup.
    pub(super) shown: String,
    pub(super) section: Section,
    /// Whether it is a line of formulas alone, as in AtCoder's picture of the input.
    pub(super) is_row: bool,
}

#[derive(Default)]
pub(super) struct StatementText {
    pub(super) sentences: Vec<Sentence>,
    pub(super) relations: Vec<Relation>,
}

/// The formula that a word of a sentence is.
pub(super) fn formula(word: &str) -> Option<&str> {
    word.strip_prefix('⟨')?.strip_suffix('⟩')
}

/// The name and the index of a formula that is one variable.
pub(super) fn variable(formula: &str) -> Option<(&str, &str)> {
    let (name, index) =
        formula.strip_suffix(']').and_then(|rest| rest.split_once('[')).unwrap_or((formula, ""));
    let is_name = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric());
    (is_name && !index.contains('[')).then_some((name, index))
}

/// The value of a formula that has no variable and fits in 64 bits.
pub(super) fn constant(formula: &str) -> Option<i128> {
    let shape = parse(&format!("x: {formula}"), Notation::Plain).ok()?;
    let [super::Statement::Line(items)] = &shape.body[..] else { return None };
    let ValueSpec::Integer(range) = &items.first()?.value else { return None };
    range.low.value(&[])
}

/// The integers that a problem's statement mentions before its examples, each once, from the lowest.
pub(crate) fn statement_constants(problem: &Problem) -> Vec<i64> {
    StatementText::of(problem).constants()
}

/// Those integers, and the texts that it quotes there.
pub(crate) fn statement_literals(problem: &Problem) -> (Vec<i64>, Vec<String>) {
    let text = StatementText::of(problem);
    let early = text.sentences.iter().filter(|own| own.section != Section::Other);
    (text.constants(), early.flat_map(Sentence::quotes).collect())
}

/// Whether a problem's statement pictures its input and lists all that holds of it, as AtCoder's do.
pub(crate) fn lists_constraints(problem: &Problem) -> bool {
    let sentences = StatementText::of(problem).sentences;
    sentences.iter().any(|own| own.is_row && own.section == Section::Input)
        && sentences.iter().any(|own| own.section == Section::Constraints)
}

impl Sentence {
    pub(super) fn formulas(&self) -> impl Iterator<Item = &str> {
        self.text.split(' ').filter_map(formula)
    }

    pub(super) fn quotes(&self) -> impl Iterator<Item = String> {
        self.text
            .split(' ')
            .filter_map(|word| Some(word.strip_prefix('‹')?.strip_suffix('›')?.replace('␣', " ")))
    }

    /// Its text without the bounds of its variables, as in `two integers ⟨n⟩ and ⟨m⟩ , the sizes`.
    pub(super) fn bare(&self) -> String {
        let text = pattern!(r" \( (?:[^() ]\S* )*?[≤<≥>≠=∈] (?:[^() ]\S* )*\)").replace_all(&self.text, "");
        let text = pattern!(r"⟨\S*⟩ [≤<] (⟨\S*⟩(?: , ⟨\S*⟩)*) [≤<] ⟨\S*⟩").replace_all(&text, "$1");
        pattern!(r"⟨[-\d]\S*⟩ [≤<] | [≤<≥>] ⟨[-\d]\S*⟩").replace_all(&text, "").into_owned()
    }

    /// Whether it says what inputs there are.
    pub(super) fn is_binding(&self) -> bool {
        self.section.is_binding()
    }

    fn new(lexemes: &[Lexeme], section: Section, is_row: bool) -> Self {
        let (mut words, mut shown) = (Vec::new(), String::new());
        for lexeme in lexemes.iter().take(MOST_WORDS) {
            let (word, own) = match &lexeme.piece {
                Piece::Word(word) => (word.to_lowercase(), word.clone()),
                Piece::Formula(text) | Piece::Number(text) => (format!("⟨{text}⟩"), text.clone()),
                Piece::Quote(text) => {
                    let text = Some(text.trim()).filter(|own| !own.is_empty()).unwrap_or(text);
                    (format!("‹{}›", text.replace(char::is_whitespace, "␣")), format!("'{text}'"))
                }
                Piece::Mark('Σ') => ("sum of".to_owned(), "Σ".to_owned()),
                Piece::Mark(mark) => (mark.to_string(), mark.to_string()),
            };
            words.push(word);
            shown.extend([if lexeme.is_spaced { " " } else { "" }, &own]);
        }
        Self { text: phrases::usual(&words.join(" ")), shown: shown.trim().to_owned(), section, is_row }
    }
}

impl StatementText {
    pub(super) fn of(problem: &Problem) -> Self {
        Self::new(&ProblemStatement::of(problem).ok().flatten().unwrap_or_default().prose)
    }

    #[cfg(test)]
    pub(super) fn read(statement: &str) -> Self {
        Self::new(&crate::statement::StatementForm::of("", statement).read(statement).unwrap())
    }

    fn new(prose: &[Prose]) -> Self {
        let plain = PlainText::new(prose);
        // AtCoder's pages have the whole statement twice, in Japanese and then in English.
        let text = plain
            .text
            .rsplit_once("\nProblem Statement")
            .filter(|(first, _)| first.contains("問題文"))
            .map_or(&plain.text[..], |(_, last)| last);
        // So says the head of a page of Codeforces.
        let text =
            pattern!(r"(?i)(in|out)put\s*(standard (in|out)put|std(in|out))\s*\n").replace_all(text, "");
        let (compared, is_flat) = (compared_words(&text), !text.contains('_') && !plain.has_formulas);
        let lines: Vec<&str> = text.lines().collect();
        let has_headings =
            lines.iter().any(|line| matches!(heading(line), Some(Section::Input | Section::Constraints)));
        let is_about_input =
            pattern!(r"[≤≥]|\w ?< ?\w|\b(lines?|between|at most|at least)\b|以[上下]").is_match(&text);
        let mut section = if has_headings || !is_about_input { Section::Story } else { Section::Input };
        let (mut sentences, mut pending, mut seen) = (Vec::new(), Vec::new(), Vec::new());
        for (number, line) in lines.iter().enumerate() {
            let title = heading(line).filter(|_| {
                pending.is_empty() || line.trim_start().starts_with(|first: char| !first.is_lowercase())
            });
            let lexemes = lexemes(if title.is_some() { "" } else { line }, &plain);
            let lexemes = FormulaReader { lexemes: &lexemes, compared: &compared, is_flat }.read();
            let is_value = |lexeme: &Lexeme| {
                matches!(lexeme.piece, Piece::Formula(_) | Piece::Quote(_) | Piece::Mark('…' | ':' | '.'))
            };
            let runs_on = |line: &&str| {
                line.trim_start()
                    .starts_with(|first: char| first.is_ascii_lowercase() || ",)(—".contains(first))
                    && line.contains(' ')
                    && pattern!(r"[a-z]{3}").is_match(line)
            };
            let is_introduced = pending.last().is_none_or(|last: &Lexeme| last.piece == Piece::Mark(':'));
            let is_row = !lexemes.is_empty()
                && is_introduced
                && lexemes.iter().all(is_value)
                && !lines.get(number + 1).is_some_and(runs_on);
            let is_unfinished = matches!(pending.last(), Some(Lexeme { piece: Piece::Mark(',' | '('), .. }));
            let mut end = |pending: &mut Vec<Lexeme>, is_row| {
                let promises = clauses::promises(pending, section.is_binding());
                sentences.extend(promises.iter().map(|own| Sentence::new(own, section, is_row)));
                pending.clear();
            };
            if lexemes.is_empty()
                || is_row
                || section == Section::Constraints && !runs_on(line) && !is_unfinished
            {
                end(&mut pending, false);
            }
            for (index, lexeme) in lexemes.iter().enumerate() {
                pending.push(lexeme.clone());
                // A query may begin with that mark.
                let is_question = lexeme.piece == Piece::Mark('?') && !lexeme.is_spaced && index > 0;
                let is_last = lexemes
                    .get(index + 1)
                    .is_none_or(|next| next.is_spaced || matches!(next.piece, Piece::Word(_)));
                if !is_row
                    && ((lexeme.piece == Piece::Mark('.') || is_question) && is_last
                        || lexeme.piece == Piece::Mark('。'))
                {
                    end(&mut pending, false);
                }
            }
            if is_row || number + 1 == lines.len() {
                end(&mut pending, is_row);
            }
            if let Some(title) = title {
                // A second `Input` heads an example.
                section =
                    if title == Section::Input && seen.contains(&title) { Section::Other } else { title };
                seen.push(title);
            }
            if sentences.len() >= MOST_SENTENCES {
                break;
            }
        }
        sentences.truncate(MOST_SENTENCES);
        sections::correct(&mut sentences, has_headings);
        sections::name_cells(&mut sentences);
        Self { relations: relations::read(&sentences), sentences }
    }

    fn constants(&self) -> Vec<i64> {
        let is_example = |sentence: &&Sentence| {
            sentence.section == Section::Other && !pattern!("[a-z]{3}").is_match(&sentence.text)
        };
        let formulas =
            self.sentences.iter().filter(|sentence| !is_example(sentence)).flat_map(Sentence::formulas);
        let mut constants: Vec<i64> =
            formulas.filter_map(|formula| constant(formula)?.try_into().ok()).collect();
        constants.sort_unstable();
        constants.dedup();
        constants
    }
}
