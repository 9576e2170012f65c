//! The tokens of a shape.

use super::syntax::{Mistake, Place};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Word(String),
    Number(i128),
    Decimal(f64),
    /// What stands between the quotes, with its backslashes.
    Quoted(String),
    Mark(&'static str),
    /// A line break or a semicolon.
    Break,
    End,
}

const MARKS: [&str; 25] = [
    "..=", "..", "<=", ">=", "==", "!=", "**", ":", ",", "[", "]", "{", "}", "(", ")", "+", "-", "*", "/",
    "%", "^", "|", "~", "<", ">",
];

impl Token {
    pub(super) fn is_quoted(&self) -> bool {
        matches!(self, Self::Quoted(_))
    }

    pub(super) fn describe(&self) -> String {
        match self {
            Self::Word(word) => format!("`{word}`"),
            Self::Number(number) => format!("`{number}`"),
            Self::Decimal(number) => format!("`{number:?}`"),
            Self::Quoted(text) => format!("\"{text}\""),
            Self::Mark(mark) => format!("`{mark}`"),
            Self::Break => "the end of the line".to_owned(),
            Self::End => "the end of the shape".to_owned(),
        }
    }
}

/// The last is always [`Token::End`].
pub(super) fn tokens(text: &str) -> Result<Vec<(Token, Place)>, Mistake> {
    let (mut found, mut place, mut rest) = (Vec::new(), Place { line: 1, column: 1 }, text);
    while let Some(first) = rest.chars().next() {
        let (token, length) = match first {
            '\n' | ';' => (Some(Token::Break), 1),
            '#' => (None, rest.find('\n').unwrap_or(rest.len())),
            '"' | '\'' => {
                let length = quoted_length(rest, first).ok_or_else(|| {
                    place.mistake("this quote is never closed", format!("end it with {first}"))
                })?;
                (Some(Token::Quoted(rest[1..length - 1].to_owned())), length)
            }
            '0'..='9' if has_thousands(rest, found.last().map(|(token, _)| token)) => {
                return Err(place.mistake(
                    "a comma starts another value, and cannot group digits",
                    "write `200_000` or `2e5`, or put a space after the comma",
                ));
            }
            '0'..='9' => number(rest, place).map(|(token, length)| (Some(token), length))?,
            '≤' => (Some(Token::Mark("<=")), first.len_utf8()),
            '≥' => (Some(Token::Mark(">=")), first.len_utf8()),
            '≠' => (Some(Token::Mark("!=")), first.len_utf8()),
            _ if first.is_whitespace() => (None, first.len_utf8()),
            _ if first.is_alphabetic() || first == '_' => {
                let length = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
                (Some(Token::Word(rest[..length].to_owned())), length)
            }
            _ => {
                let mark =
                    MARKS.iter().find(|mark| rest.starts_with(**mark)).ok_or_else(|| stray(first, place))?;
                let meant = match *mark {
                    "..=" => "..",
                    "**" => "^",
                    other => other,
                };
                (Some(Token::Mark(meant)), mark.len())
            }
        };
        found.extend(token.map(|token| (token, place)));
        place = if first == '\n' {
            Place { line: place.line + 1, column: 1 }
        } else {
            Place { column: place.column + rest[..length].chars().count(), ..place }
        };
        rest = &rest[length..];
    }
    found.push((Token::End, place));
    Ok(found)
}

fn stray(character: char, place: Place) -> Mistake {
    let remedy = match character {
        '“' | '”' | '‘' | '’' => "use straight quotes",
        '−' | '–' => "use a plain `-`",
        '×' | '·' | '⋅' => "multiply with `*`",
        '=' | '.' | '…' => "write a range as `n: 1..100`, and a condition as `where a == b`",
        _ => "remove it, or put it in quotes",
    };
    place.mistake(format!("`{}` has no meaning here", character.escape_debug()), remedy)
}

fn quoted_length(text: &str, quote: char) -> Option<usize> {
    let mut characters = text.char_indices().skip(1);
    loop {
        match characters.next()? {
            (_, '\n') => return None,
            (_, '\\') => drop(characters.next().filter(|&(_, next)| next != '\n')?),
            (index, character) if character == quote => return Some(index + 1),
            _ => {}
        }
    }
}

/// Whether `text` starts with a bound such as `200,000`, which would otherwise be read as two values.
fn has_thousands(text: &str, previous: Option<&Token>) -> bool {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let group =
        text[digits(text)..].strip_prefix(',').filter(|group| digits(text) <= 3 && digits(group) == 3);
    let ends_range = matches!(previous, Some(Token::Mark(".." | "<=")));
    group.is_some_and(|group| group.starts_with('0') || ends_range && !group[3..].starts_with(".."))
}

/// `2.5e5` is a whole number, and `2.0` is not.
fn number(text: &str, place: Place) -> Result<(Token, usize), Mistake> {
    let bytes = text.as_bytes();
    let digits_from = |start: usize| {
        start + bytes[start..].iter().take_while(|byte| byte.is_ascii_digit() || **byte == b'_').count()
    };
    let is_digit = |index: usize| bytes.get(index).is_some_and(u8::is_ascii_digit);
    let whole_end = digits_from(0);
    let has_point = bytes.get(whole_end) == Some(&b'.') && is_digit(whole_end + 1);
    let digits_end = if has_point { digits_from(whole_end + 1) } else { whole_end };
    let power_start = digits_end + 1 + usize::from(bytes.get(digits_end + 1) == Some(&b'-'));
    let has_power = matches!(bytes.get(digits_end), Some(b'e' | b'E')) && is_digit(power_start);
    let end = if has_power { digits_from(power_start) } else { digits_end };
    if text[end..].starts_with(char::is_alphabetic) {
        return Err(place.mistake("a number runs into a name", "write a product as `2*n`"));
    }

    let too_large = || place.mistake("this number is too large", "write it as a power, such as `10^100`");
    let power: i64 = if has_power { text[digits_end + 1..end].parse().map_err(|_| too_large())? } else { 0 };
    let fraction = text[whole_end..digits_end].bytes().filter(u8::is_ascii_digit).count() as i64;
    if power < fraction {
        return Ok((Token::Decimal(text[..end].replace('_', "").parse().map_err(|_| too_large())?), end));
    }
    let digits: i128 = text[..digits_end].replace(['_', '.'], "").parse().map_err(|_| too_large())?;
    let scale = u32::try_from(power - fraction).ok().and_then(|power| 10i128.checked_pow(power));
    let value = scale.and_then(|scale| digits.checked_mul(scale)).ok_or_else(too_large)?;
    Ok((Token::Number(value), end))
}

/// The characters of a quoted text, each with whether a backslash stood before it.
fn characters(quoted: &str) -> Vec<(char, bool)> {
    let (mut found, mut rest) = (Vec::new(), quoted.chars());
    while let Some(character) = rest.next() {
        found.push(if character == '\\' { (rest.next().unwrap_or('\\'), true) } else { (character, false) });
    }
    found
}

pub(super) fn unescaped(quoted: &str) -> String {
    characters(quoted).into_iter().map(|(character, _)| character).collect()
}

/// The characters that `a-z.#` stands for, in that order. A dash spans only letters or digits.
pub(super) fn alphabet(quoted: &str, place: Place) -> Result<Vec<char>, Mistake> {
    let written = characters(quoted);
    let (mut letters, mut rest) = (Vec::new(), &written[..]);
    while let Some(&(first, _)) = rest.first() {
        let (last, length) = match *rest {
            [_, ('-', false), (last, _), ..]
                if first.is_ascii_alphanumeric() && last.is_ascii_alphanumeric() =>
            {
                (last, 3)
            }
            _ => (first, 1),
        };
        if last < first {
            return Err(
                place.mistake(format!("`{first}-{last}` runs backwards"), format!("write `{last}-{first}`"))
            );
        }
        for letter in first..=last {
            if !letters.contains(&letter) {
                letters.push(letter);
            }
        }
        rest = &rest[length..];
    }
    if letters.is_empty() {
        return Err(place.mistake("the alphabet is empty", "list its characters, as in \"a-z\""));
    }
    Ok(letters)
}
