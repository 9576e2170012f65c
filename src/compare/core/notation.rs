//! Values as LeetCode writes them: JSON without objects.

use std::cmp::Ordering;

use super::rules::number;

const DEEPEST_LIST: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Null,
    Bool(bool),
    Integer(i128),
    /// A finite number that was written with a point or an exponent.
    Float(f64),
    Text(String),
    List(Vec<Value>),
}

impl Value {
    pub(super) fn number(&self) -> Option<f64> {
        match *self {
            Self::Integer(integer) => Some(integer as f64),
            Self::Float(float) => Some(float + 0.0),
            _ => None,
        }
    }

    /// A total order in which numbers lie by size, however they were written.
    pub(super) fn order(&self, other: &Self) -> Ordering {
        let rank = |value: &Self| match *value {
            Self::Null => (0, 0),
            Self::Bool(truth) => (1, truth.into()),
            Self::Integer(integer) => (2, integer),
            Self::Float(float) => (2, float as i128),
            Self::Text(_) => (3, 0),
            Self::List(_) => (4, 0),
        };
        match (self, other) {
            (Self::Text(left), Self::Text(right)) => left.cmp(right),
            (Self::List(left), Self::List(right)) => {
                let first = left.iter().zip(right).map(|(a, b)| a.order(b)).find(|order| order.is_ne());
                first.unwrap_or(left.len().cmp(&right.len()))
            }
            _ => rank(self).cmp(&rank(other)).then_with(|| match (self.number(), other.number()) {
                (Some(left), Some(right)) => left.total_cmp(&right),
                _ => Ordering::Equal,
            }),
        }
    }
}

/// The values in `bytes`, or where and why they end being values.
pub(crate) fn parse(bytes: &[u8]) -> Result<Vec<Value>, String> {
    let all = std::str::from_utf8(bytes).map_err(|error| {
        let valid = String::from_utf8_lossy(&bytes[..error.valid_up_to()]);
        NotationParser { all: &valid, rest: "" }.fault("it is not UTF-8")
    })?;
    let mut parser = NotationParser { all, rest: all };
    let mut values = Vec::new();
    while !parser.rest.trim_start().is_empty() {
        let value = parser.value(0)?;
        values.push(parser.prefix_of_length(&value)?.unwrap_or(value));
    }
    Ok(values)
}

#[derive(Clone, Copy)]
struct NotationParser<'a> {
    all: &'a str,
    rest: &'a str,
}

impl<'a> NotationParser<'a> {
    fn fault(&self, cause: &str) -> String {
        let before = &self.all[..self.all.len() - self.rest.len()];
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        format!("line {}, column {column}: {cause}", before.split('\n').count())
    }

    fn expected(&self, wanted: &str) -> String {
        let got = self.rest.lines().next().map_or("nothing".into(), |got| format!("`{got:.20}`"));
        self.fault(&format!("expected {wanted}, got {got}"))
    }

    fn eat(&mut self, mark: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    /// The word ahead, and what follows it.
    fn word(&self) -> (&'a str, &'a str) {
        let rest = self.rest.trim_start();
        rest.split_at(rest.find(|c: char| !c.is_alphanumeric() && !"_+-.".contains(c)).unwrap_or(rest.len()))
    }

    fn value(&mut self, depth: usize) -> Result<Value, String> {
        if self.eat('[') {
            if depth == DEEPEST_LIST {
                return Err(self.fault(&format!("lists nest more than {DEEPEST_LIST} deep")));
            }
            return self.items(|parser| parser.value(depth + 1)).map(Value::List);
        }
        if self.rest.starts_with('"') {
            return self
                .text()
                .map(Value::Text)
                .ok_or_else(|| self.expected("a closed string with JSON's escapes"));
        }
        let (word, rest) = self.word();
        let value = match word {
            "null" => Some(Value::Null),
            "true" | "false" => Some(Value::Bool(word == "true")),
            _ if word.contains(['.', 'e', 'E']) => number(word.as_bytes()).map(Value::Float),
            _ => word.parse().ok().map(Value::Integer),
        };
        let value = value.ok_or_else(|| self.expected("a value"))?;
        self.rest = rest;
        self.skip_bits(&value);
        Ok(value)
    }

    /// The site follows an answer about bits with its 32 binary digits, in brackets.
    fn skip_bits(&mut self, value: &Value) {
        if let (Value::Integer(integer), Some(rest)) = (value, self.rest.strip_prefix(" (")) {
            self.rest = rest.strip_prefix(&format!("{:032b})", *integer as u32)).unwrap_or(self.rest);
        }
    }

    /// The string whose opening quote is ahead.
    fn text(&mut self) -> Option<String> {
        let (mut characters, mut units) = (self.rest[1..].chars(), Vec::new());
        loop {
            match characters.next().filter(|&c| c >= ' ')? {
                '"' => break,
                '\\' => units.push(match characters.next()? {
                    'u' => (0..4)
                        .try_fold(0, |unit, _| Some(unit * 16 + characters.next()?.to_digit(16)? as u16))?,
                    letter => u16::from(b"\"\\/\x08\x0c\n\r\t"["\"\\/bfnrt".find(letter)?]),
                }),
                other => units.extend_from_slice(other.encode_utf16(&mut [0; 2])),
            }
        }
        let text = String::from_utf16(&units).ok()?;
        self.rest = characters.as_str();
        Some(text)
    }

    /// The rest of a list whose `[` has been read.
    fn items(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<Value, String>,
    ) -> Result<Vec<Value>, String> {
        let mut items = Vec::new();
        while !self.eat(']') {
            if !items.is_empty() && !self.eat(',') {
                return Err(self.expected("`,` or `]`"));
            }
            items.push(item(self)?);
        }
        items.shrink_to_fit();
        Ok(items)
    }

    /// Statements write the answer of an in-place problem as `2, nums = [1,2,_]`, which means `[1,2]`.
    fn prefix_of_length(&mut self, length: &Value) -> Result<Option<Value>, String> {
        let mut ahead = *self;
        let (&Value::Integer(length), true) = (length, ahead.eat(',')) else { return Ok(None) };
        ahead.rest = ahead.word().1;
        if !(ahead.eat('=') && ahead.eat('[')) {
            return Ok(None);
        }
        let mut items =
            ahead.items(|parser| if parser.eat('_') { Ok(Value::Null) } else { parser.value(1) })?;
        let Some(length) = usize::try_from(length).ok().filter(|&length| length <= items.len()) else {
            return Err(self.expected(&format!("a list of at least {length} elements")));
        };
        items.truncate(length);
        *self = ahead;
        Ok(Some(Value::List(items)))
    }
}
