//! Reads the values of one line: lists, numbers, strings and words.

use std::collections::HashSet;

use super::super::expr::Expr;
use super::super::scanner::Scanned;
use super::super::syntax::{Count, Float, Item, Notation, Range, ValueSpec};
use super::{InputReader, depart};

impl InputReader<'_> {
    pub(super) fn rest_of_line(&mut self, items: &[Item]) -> Scanned<()> {
        for item in items {
            let is_blank = matches!(&item.value, ValueSpec::Word(words) if words[..] == [""]);
            if is_blank {
                self.keep(0);
                continue;
            }
            if item.lengths.is_empty() || self.shape.notation == Notation::LeetCode {
                self.scanner.separate(&item.label)?;
            }
            self.nested(item, &item.lengths)?;
        }
        self.scanner.end_line()
    }

    /// A list, or with no `lengths` one value. Gives the value if it is an integer.
    fn nested(&mut self, item: &Item, lengths: &[Count]) -> Scanned<Option<i128>> {
        let Some((length, inner)) = lengths.split_first() else { return self.single(item) };
        let (wanted, start) = (self.open(length)?, self.scanner.offset);
        let is_bracketed = self.shape.notation == Notation::LeetCode;
        if is_bracketed && !self.scanner.take_mark("[") {
            return Err(self.scanner.expected(&format!("the `[` of {}", item.label)));
        }
        let (mut found, mut previous, mut seen) = (0, None, HashSet::new());
        loop {
            if is_bracketed {
                if self.scanner.take_mark("]") {
                    break;
                }
                if found > 0 && !self.scanner.take(",") {
                    return Err(self.scanner.expected("`,` or `]`"));
                }
            } else if wanted == Some(found) || !self.scanner.line_goes_on() {
                break;
            } else {
                self.scanner.separate(&item.label)?;
            }
            let (offset, value) = (self.scanner.offset, self.nested(item, inner)?);
            if let Some(number) = value.filter(|_| self.minds_values()) {
                if item.sorted && previous > value {
                    return depart(
                        offset,
                        format!("{} is not sorted: {number} follows a larger value", item.label),
                    );
                }
                if item.distinct && !seen.insert(number) {
                    return depart(offset, format!("{} has {number} twice", item.label));
                }
            }
            (found, previous) = (found + 1, value);
        }
        self.close(length, found, &item.label, if wanted.is_some() { self.scanner.offset } else { start })?;
        Ok(None)
    }

    fn single(&mut self, item: &Item) -> Scanned<Option<i128>> {
        let (label, start) = (&item.label, self.scanner.offset);
        match &item.value {
            ValueSpec::Integer(range) => {
                let value = self.integer(label, range)?;
                if let Some(slot) = item.slot {
                    self.stated[slot] = Some(start..self.scanner.offset);
                    self.bind(slot, value, start)?;
                }
                return Ok(Some(value));
            }
            ValueSpec::Float(float) => self.float(label, float)?,
            ValueSpec::Text { length, alphabet } => self.text(label, length, alphabet)?,
            ValueSpec::Word(words) => self.word(words)?,
        }
        Ok(None)
    }

    pub(super) fn integer(&mut self, label: &str, range: &Range) -> Scanned<i128> {
        let (token, start) = self.scanner.token();
        let digits = token.strip_prefix(b"-").unwrap_or(token);
        let is_padded = digits.starts_with(b"0") && token.len() > 1;
        if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) || is_padded && self.minds_values() {
            return Err(start.expected(&format!("{label}, an integer")));
        }
        let size = digits
            .iter()
            .fold(0i128, |size, digit| size.saturating_mul(10).saturating_add((digit - b'0').into()));
        let value = if digits.len() < token.len() { -size } else { size };
        self.check(label, value, range, start.offset)?;
        self.keep(value);
        if self.sightings.is_some() {
            self.sight(label, &String::from_utf8_lossy(token));
        }
        Ok(value)
    }

    fn float(&mut self, label: &str, float: &Float) -> Scanned<()> {
        let (token, start) = self.scanner.token();
        let text = String::from_utf8_lossy(token);
        let is_plain = token.iter().all(|byte| byte.is_ascii_digit() || matches!(byte, b'-' | b'.'));
        let parsed =
            text.parse::<f64>().ok().filter(|value| is_plain || value.is_finite() && !self.minds_values());
        let value = parsed.ok_or_else(|| start.expected(&format!("{label}, a number")))?;
        if self.minds_values() {
            let bound = |expr: &Expr| expr.real(&self.names).unwrap_or(f64::NAN);
            let (low, high) = (bound(&float.range.low), bound(&float.range.high));
            if !(low..=high).contains(&value) {
                return depart(start.offset, format!("{label} is {value}, outside {low}..{high}"));
            }
            let digits = text.split_once('.').map_or(0, |(_, fraction)| fraction.len());
            if let Some(most) = float.places.filter(|&most| digits > most as usize) {
                return depart(
                    start.offset,
                    format!("{label} has {digits} decimal places, more than {most}"),
                );
            }
        }
        self.sight(label, &text);
        self.keep((value * float.units()).round() as i128);
        Ok(())
    }

    fn text(&mut self, label: &str, length: &Count, alphabet: &[char]) -> Scanned<()> {
        let (wanted, mut start) = (self.open(length)?, self.scanner);
        let has_spaces = alphabet.contains(&' ');
        let bytes = if self.shape.notation == Notation::LeetCode {
            self.scanner.quoted(label)?
        } else if has_spaces {
            self.scanner.take_while(|byte| byte != b'\n').to_vec()
        } else {
            let token;
            (token, start) = self.scanner.token();
            token.to_vec()
        };
        let text = String::from_utf8_lossy(&bytes);
        self.sight(label, &text);
        let (mut offset, mut found) = (start.offset, 0);
        for letter in text.chars() {
            match alphabet.iter().position(|&own| own == letter) {
                None if self.minds_values() => {
                    return depart(offset, format!("{label} has `{letter}`, which its alphabet lacks"));
                }
                index => self.keep(index.unwrap_or_default() as i128),
            }
            (offset, found) = ((offset + letter.len_utf8()).min(self.scanner.offset), found + 1);
        }
        let may_be_empty = || match length.expr {
            Expr::Name(slot) if wanted.is_none() => self.shape.names[slot].range.low == Expr::Number(0),
            _ => wanted == Some(0),
        };
        if found == 0 && self.shape.notation == Notation::Plain && !may_be_empty() {
            return Err(start.expected(label));
        }
        self.close(length, found, label, start.offset)
    }

    fn word(&mut self, words: &[String]) -> Scanned<()> {
        let (token, start) = self.scanner.token();
        for (index, word) in words.iter().enumerate() {
            let mut ahead = start;
            // A word may hold spaces, so it can be longer than the token.
            if ahead.take(word) && word.len() >= token.len() {
                self.scanner = ahead;
                self.keep(index as i128);
                return Ok(());
            }
        }
        if words.len() > 1 && !token.is_empty() && !self.minds_values() {
            self.keep(0);
            return Ok(());
        }
        Err(start.expected(&format!("`{}`", words.join("` or `"))))
    }
}
