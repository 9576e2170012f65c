//! Finds the formulas in a line of plain text, and writes each as a shape would, as in `2*10^5` or `a[i]+|s|`.

use std::collections::HashSet;

use super::markup::{CLOSE, GAP, OPEN, PlainText};
use super::pattern;

const DEEPEST: usize = 8;
const LONGEST_INDEX: usize = 24;
const PLAIN_WORDS: &str = "and or if is of the for to are all in has that with when let then each";

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Piece {
    Word(String),
    Number(String),
    Mark(char),
    Quote(String),
    Formula(String),
}

#[derive(Clone)]
pub(super) struct Lexeme {
    pub(super) piece: Piece,
    pub(super) is_spaced: bool,
    is_math: bool,
}

impl Lexeme {
    pub(super) const STOP: Self = Self { piece: Piece::Mark('.'), is_spaced: false, is_math: false };
}

/// The letter that a mathematical italic stands for.
fn upright(letter: char) -> Option<char> {
    match u32::from(letter) {
        0x210e => Some('h'),
        code @ 0x1d434..=0x1d44d => char::from_u32(code - 0x1d434 + u32::from('A')),
        code @ 0x1d44e..=0x1d467 => char::from_u32(code - 0x1d44e + u32::from('a')),
        _ => None,
    }
}

pub(super) fn lexemes(line: &str, plain: &PlainText) -> Vec<Lexeme> {
    let in_prose = pattern!(r"^(?:[a-zA-Z]+(?:[-'’][a-zA-Z]+)+|[a-zA-Z]+\d*)");
    let in_math = pattern!("^(?:[a-zA-Z]+|[\u{1d434}-\u{1d467}\u{210e}]+)\\d*");
    let number = pattern!(r"^\d+(?:\.\d+)?(?:e\d+\b)?");
    let (mut found, mut rest, mut is_math, mut is_spaced) = (Vec::new(), line, false, true);
    while let Some(first) = rest.chars().next() {
        let is_italic = upright(first).is_some();
        // Only the start of the rest is searched, so that the time stays linear.
        let ahead = &rest[..rest.char_indices().nth(64).map_or(rest.len(), |(index, _)| index)];
        let (piece, length) = if first.is_ascii_digit() {
            let digits = number.find(ahead).map_or("", |found| found.as_str());
            (Piece::Number(digits.replace('e', "*10^")), digits.len())
        } else if first.is_ascii_alphabetic() || is_italic {
            let word = if is_math || is_italic { in_math } else { in_prose }
                .find(ahead)
                .map_or("", |found| found.as_str());
            (Piece::Word(word.chars().map(|letter| upright(letter).unwrap_or(letter)).collect()), word.len())
        } else if let Some(quote) = plain.quote(first) {
            (Piece::Quote(quote.to_owned()), first.len_utf8())
        } else if first.is_alphabetic() && first != 'Σ' {
            let length = rest.find(|letter: char| {
                letter.is_ascii() || !letter.is_alphabetic() || upright(letter).is_some()
            });
            let word = &rest[..length.unwrap_or(rest.len())];
            (Piece::Word(word.to_owned()), word.len())
        } else {
            (Piece::Mark(if first == '−' { '-' } else { first }), first.len_utf8())
        };
        is_math = first == OPEN || is_math && first != CLOSE;
        if first != ' ' {
            found.push(Lexeme { piece, is_spaced, is_math: is_math || is_italic });
        }
        (rest, is_spaced) = (&rest[length..], first == ' ');
    }
    found
}

/// The words of several letters that stand beside a comparison, and so are variables wherever they are.
pub(super) fn compared_words(text: &str) -> HashSet<String> {
    let beside = pattern!(
        r"[≤≥<>≠] ?\|?([a-zA-Z]{1,3}\b(?:, ?[a-zA-Z]{1,3}\b)* ?\|? ?[≤≥<>≠]|[a-zA-Z]{2,4}\b)|\b([a-zA-Z]{2,4})\|? ?[≤≥≠]"
    );
    let listed = pattern!(r"[≤<(] ?(\|?[a-zA-Z]{1,7}\|?, ?)+\|?[a-zA-Z]{1,7}\|? ?[≤<]");
    let words = beside
        .find_iter(text)
        .chain(listed.find_iter(text))
        .flat_map(|found| found.as_str().split(|letter: char| !letter.is_ascii_alphabetic()));
    words
        .filter(|word| word.len() > 1 && !PLAIN_WORDS.split(' ').any(|plain| plain == *word))
        .map(str::to_owned)
        .collect()
}

/// With `2.5*10^6` as a whole number and `10^(-3)` as a decimal, which are all that a shape can use.
fn evaluated(formula: &str) -> String {
    let scientific = pattern!(r"(\d+\.\d+)\*10\^(\d\d?)\b|(?:(\d+)\*)?\b10\^\((-\d\d?)\)");
    let value = |found: &regex_lite::Captures<'_>| {
        let [factor, exponent] =
            [1, 2].map(|own| found.get(own).or(found.get(own + 2)).map_or("1", |own| own.as_str()));
        format!("{factor}e{exponent}").parse().unwrap_or(0f64).to_string()
    };
    scientific.replace_all(formula, value).into_owned()
}

pub(super) struct FormulaReader<'a> {
    pub(super) lexemes: &'a [Lexeme],
    pub(super) compared: &'a HashSet<String>,
    /// Whether the text has lost its subscripts, so that `ai` is `a[i]`.
    pub(super) is_flat: bool,
}

/// A formula, and where the next lexeme is.
type FormulaAt = Option<(String, usize)>;

impl FormulaReader<'_> {
    /// The lexemes with each formula as one, and without the edges of mathematics.
    pub(super) fn read(&self) -> Vec<Lexeme> {
        let (mut found, mut at, mut is_spaced) = (Vec::new(), 0, false);
        while let Some(lexeme) = self.lexemes.get(at) {
            let follows_value =
                matches!(found.last(), Some(Lexeme { piece: Piece::Formula(_) | Piece::Quote(_), .. }));
            let is_aside = self.is(at, '(') && !self.is(at + 1, '(')
                || self.is(at, '-') && follows_value && !lexeme.is_spaced;
            let formula = self.sum(at, 0).filter(|(_, next)| {
                !is_aside || !self.is(next - 1, ')') && self.is(at, '(') || self.is_compared(at, *next)
            });
            let (piece, next) = formula.map_or((lexeme.piece.clone(), at + 1), |(text, next)| {
                (Piece::Formula(evaluated(&text)), next)
            });
            is_spaced |= lexeme.is_spaced || piece == Piece::Mark(GAP);
            if !matches!(piece, Piece::Mark(OPEN | CLOSE | GAP | '{' | '}')) {
                found.push(Lexeme {
                    piece,
                    is_spaced: std::mem::take(&mut is_spaced),
                    is_math: lexeme.is_math,
                });
            }
            at = next;
        }
        found
    }

    fn piece(&self, at: usize) -> Option<&Piece> {
        self.lexemes.get(at).map(|lexeme| &lexeme.piece)
    }

    fn is(&self, at: usize, mark: char) -> bool {
        self.piece(at) == Some(&Piece::Mark(mark))
    }

    fn is_compared(&self, start: usize, next: usize) -> bool {
        "≤≥<>≠=".chars().any(|sign| self.is(next, sign) || self.is(start.wrapping_sub(1), sign))
    }

    fn past(&self, at: usize, mark: char) -> Option<usize> {
        self.is(at, mark).then_some(at + 1)
    }

    /// Past any gaps, which mean nothing beside an operator.
    fn solid(&self, at: usize) -> usize {
        (at..).find(|&at| !self.is(at, GAP)).unwrap_or(at)
    }

    fn sum(&self, at: usize, depth: usize) -> FormulaAt {
        (depth < DEEPEST).then_some(())?;
        let is_negative = self.is(at, '-');
        let (mut text, mut at) = self.power(at + usize::from(is_negative), depth)?;
        text.insert_str(0, if is_negative { "-" } else { "" });
        loop {
            let operator = "+-*/".chars().find(|&mark| self.is(self.solid(at), mark));
            let next = match operator {
                Some(_) => self.power(self.solid(self.solid(at) + 1), depth),
                None if self.is_product(at) => self.power(at, depth),
                None => None,
            };
            let Some((operand, next)) = next else { return Some((text, at)) };
            text.push(operator.unwrap_or('*'));
            (text, at) = (text + &operand, next);
        }
    }

    /// Whether what starts here multiplies what has just ended, as in `2n` or `n(n-1)`.
    fn is_product(&self, at: usize) -> bool {
        let Some(next) = self.lexemes.get(at) else { return false };
        let after_number =
            matches!(self.piece(at - 1), Some(Piece::Number(_))) && !self.is(at.wrapping_sub(2), '_');
        match next.piece {
            Piece::Word(_) if next.is_spaced => {
                next.is_math && after_number && !matches!(self.piece(at + 1), Some(Piece::Word(_)))
            }
            Piece::Mark('(') if next.is_math && self.piece(at - 1) == self.piece(at + 1) => true,
            Piece::Word(_) | Piece::Mark('(') => !next.is_spaced,
            _ => false,
        }
    }

    fn power(&self, at: usize, depth: usize) -> FormulaAt {
        let (base, at) = self.operand(at, depth)?;
        let Some((exponent, next)) = self.past(at, '^').and_then(|at| self.operand(at, depth + 1)) else {
            return Some((base, at));
        };
        Some((format!("{base}^{exponent}"), next))
    }

    fn list(&self, at: usize, closer: char, depth: usize) -> Option<(Vec<String>, usize)> {
        let (mut members, mut at) = (Vec::new(), at);
        while members.is_empty() || self.is(at, ',') {
            let (member, next) = self.sum(self.solid(at + 1), depth + 1)?;
            members.push(member);
            at = self.solid(next);
        }
        // Authors forget the bracket that would end a formula.
        Some((members, self.past(at, closer).or(self.is(at, CLOSE).then_some(at))?))
    }

    fn operand(&self, at: usize, depth: usize) -> FormulaAt {
        match self.piece(at)? {
            Piece::Number(number) => Some((number.clone(), at + 1)),
            Piece::Mark(opener @ ('(' | '{' | '|')) => {
                let (inner, next) = self.sum(at + 1, depth + 1)?;
                let next = self.past(
                    next,
                    match opener {
                        '(' => ')',
                        '{' => '}',
                        _ => '|',
                    },
                )?;
                let is_simple = inner.chars().all(char::is_alphanumeric) || super::variable(&inner).is_some();
                Some((
                    if *opener == '|' {
                        format!("|{inner}|")
                    } else if is_simple {
                        inner
                    } else {
                        format!("({inner})")
                    },
                    next,
                ))
            }
            Piece::Word(word)
                if ["min", "max", "gcd", "len", "length"].contains(&&**word)
                    && (self.is(at + 1, '(') || self.is(at + 1, '{')) =>
            {
                let (members, next) =
                    self.list(at + 1, if self.is(at + 1, '(') { ')' } else { '}' }, depth)?;
                let both = |left, right| format!("{word}({left},{right})");
                let text = members.into_iter().reduce(both)?;
                Some((if word.starts_with('l') { format!("|{text}|") } else { text }, next))
            }
            Piece::Word(word) if self.is_variable(word, at) => Some(self.variable(word, at)),
            _ => None,
        }
    }

    fn is_variable(&self, word: &str, at: usize) -> bool {
        let is_tight = |mark| self.is(at + 1, mark) && !self.lexemes[at + 1].is_spaced;
        match word {
            _ if !word.bytes().all(|byte| byte.is_ascii_alphanumeric()) => false,
            _ if is_tight('_')
                || is_tight('[')
                || self.compared.contains(word)
                || self.is_flat
                    && matches!(word.as_bytes(), [_, b'i' | b'j'])
                    && !word.eq_ignore_ascii_case("hi")
                || self.is_last_element(word, at) =>
            {
                true
            }
            _ if self.lexemes[at].is_math => !PLAIN_WORDS.split(' ').any(|plain| plain == word),
            // These are words too.
            "a" | "A" | "I" => match self.piece(at + 1) {
                Some(Piece::Word(next)) => {
                    !next.is_ascii()
                        || next.len() == 1
                        || ["and", "or", "is", "are", "lines", "integers"].contains(&&**next)
                }
                Some(Piece::Mark(mark)) => *mark != OPEN,
                Some(_) => false,
                None => {
                    !matches!(self.piece(at.wrapping_sub(1)), Some(Piece::Word(before)) if before.len() > 1)
                }
            },
            _ => word.trim_end_matches(|letter: char| letter.is_ascii_digit()).len() == 1,
        }
    }

    /// As `an` is in `a1, …, an`.
    fn is_last_element(&self, word: &str, at: usize) -> bool {
        self.is_flat
            && word.len() == 2
            && (self.is(at.wrapping_sub(1), '…') || self.is(at.wrapping_sub(2), '…'))
    }

    /// What stands between brackets that have just opened. It keeps no index of its own.
    fn index(&self, start: usize) -> FormulaAt {
        let (mut text, mut depth) = (String::new(), 0);
        for at in start..start + LONGEST_INDEX {
            match self.piece(at)? {
                Piece::Mark('}' | ']') if depth == 0 => {
                    let text = pattern!(r"_(\([^)]*\)|\w)").replace_all(&text, "");
                    let text = pattern!(r"([\w)])\(").replace_all(&text, "$1*(").into_owned();
                    return Some((text, at + 1)).filter(|(text, _)| !text.is_empty());
                }
                Piece::Mark(mark @ ('{' | '[' | '}' | ']')) => {
                    let opens = "{[".contains(*mark);
                    depth += if opens { 1 } else { -1 };
                    text.push(if opens { '(' } else { ')' });
                }
                Piece::Mark(GAP) => {}
                Piece::Mark(mark) if "+-*/^,_()|".contains(*mark) => text.push(*mark),
                Piece::Word(own) | Piece::Number(own) => text += own,
                _ => return None,
            }
        }
        None
    }

    /// What stands in the brackets of `f(i)` or `A(r, c)`, which is an index too.
    fn arguments(&self, at: usize) -> FormulaAt {
        let (Piece::Word(own) | Piece::Number(own)) = self.piece(at)? else { return None };
        (own.len() == 1).then_some(())?;
        match self.piece(at + 2) {
            _ if self.is(at + 1, ')') => Some((own.clone(), at + 2)),
            Some(Piece::Word(other)) if self.is(at + 1, ',') => {
                Some((format!("{own},{other}"), self.past(at + 3, ')')?))
            }
            _ => None,
        }
    }

    fn variable(&self, word: &str, start: usize) -> (String, usize) {
        let (mut name, mut indices, mut at) = (word.to_owned(), Vec::new(), start + 1);
        let digits = word.trim_end_matches(|letter: char| letter.is_ascii_digit()).len();
        let flat_index = (self.is_flat && word.len() > 1 && word.ends_with(['i', 'j'])
            || self.is_last_element(word, start))
        .then_some(word.len() - 1);
        if let Some(split) = (digits < word.len()).then_some(digits).or(flat_index) {
            indices.push(name.split_off(split));
        }
        loop {
            let is_tight = self.lexemes.get(at).is_some_and(|lexeme| !lexeme.is_spaced);
            let index = match (self.piece(at), self.piece(at + 1)) {
                (Some(Piece::Mark('\'')), _) if is_tight && self.lexemes[at].is_math => {
                    (name, at) = (name + "p", at + 1);
                    continue;
                }
                (Some(Piece::Mark('_')), Some(Piece::Word(index) | Piece::Number(index))) => {
                    Some((index.clone(), at + 2))
                }
                (Some(Piece::Mark('_')), Some(Piece::Mark('{'))) => self.index(at + 2),
                (Some(Piece::Mark('[')), _) if is_tight => self.index(at + 1),
                (Some(Piece::Mark('(')), _) if is_tight && word.len() == 1 => self.arguments(at + 1),
                _ => None,
            };
            let Some((index, next)) = index else { break };
            indices.push(index);
            at = next;
        }
        let text = if indices.is_empty() { name } else { format!("{name}[{}]", indices.join(",")) };
        match self.piece(at + 1) {
            Some(Piece::Word(field))
                if self.is(at, '.') && field == "length" && !self.lexemes[at + 1].is_spaced =>
            {
                (format!("|{text}|"), at + 2)
            }
            _ => (text, at),
        }
    }
}
