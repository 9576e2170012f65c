//! Reads the values of one line: lists, numbers, strings and words.

use super::super::expr::Expr;
use super::super::scanner::{Scanned, Scanner, Strictness};
use super::super::syntax::{Float, Item, Notation, Range, ValueSpec, stock_rules};
use super::{InputReader, depart};

impl<'a> InputReader<'a> {
    pub(super) fn rest_of_line(&mut self, items: &[Item]) -> Scanned<()> {
        for item in items {
            let is_blank = matches!(&item.value, ValueSpec::Word(words) if words[..] == [""]);
            if is_blank {
                self.keep(0);
                continue;
            }
            // People leave out the space before an empty string.
            let is_left_out = matches!(&item.value, ValueSpec::Text(text) if self.may_be_empty(&text.length))
                && !self.scanner.line_goes_on()
                && self.scanner.rest().first() != Some(&b' ');
            if item.lengths.is_empty() && !is_left_out || self.shape.notation == Notation::LeetCode {
                self.scanner.separate(&item.label)?;
            }
            self.nested(item, &item.lengths)?;
        }
        match self.stock.apply(stock_rules(items), &self.names, &self.elements) {
            Err(rule) if self.minds_values() => depart(
                self.scanner.offset,
                format!("after the lines before it, this one breaks `{}`", rule.label),
            ),
            _ if self.is_joined => Ok(()),
            _ => self.scanner.end_line(),
        }
    }

    pub(super) fn single(&mut self, item: &Item) -> Scanned<Option<i128>> {
        let (label, start) = (&item.label, self.scanner.offset);
        if let Some(slot) = item.slot {
            for &other in &self.shape.names[slot].beside {
                self.names[other] = self.elements[other].get(self.elements[slot].len()).copied();
            }
        }
        match &item.value {
            ValueSpec::Integer(range) => {
                let value = match item.among {
                    Some(names) => self.name(label, names, range)?,
                    None => self.integer(label, range, item.digits)?,
                };
                return self.bind_item(item, value, start).map(|()| Some(value));
            }
            ValueSpec::Float(float) => {
                let units = self.float(label, float)?;
                self.bind_item(item, units, start)?;
            }
            ValueSpec::Text(text) => self.text(label, text)?,
            ValueSpec::Word(words) => self.word(words)?,
            ValueSpec::Parts(parts) => self.parts(label, parts)?,
            ValueSpec::Either(kinds) => self.either(label, kinds)?,
        }
        let text = self.scanner.since(start);
        let text = &text[text.iter().take_while(|byte| byte.is_ascii_whitespace()).count()..];
        if item.unlike.is_some_and(|earlier| !self.earlier[earlier].add(text)) && self.minds_values() {
            return depart(start, format!("{label} is the same as an earlier one"));
        }
        Ok(None)
    }

    /// Gives the item's slot, if it has one, the value that has just been read from `start` on.
    fn bind_item(&mut self, item: &Item, value: i128, start: usize) -> Scanned<()> {
        let Some(slot) = item.slot else { return Ok(()) };
        self.elements[slot].extend(self.shape.names[slot].list_length.as_ref().map(|_| value));
        self.stated[slot] = Some(start..self.scanner.offset);
        self.bind(slot, value, start)
    }

    /// The number of a word that the condition `names` remembers, counted from the start of `range`.
    pub(super) fn name(&mut self, label: &str, names: usize, range: &Range) -> Scanned<i128> {
        let (token, start) = self.scanner.token();
        let unknown = (!self.minds_values() && !token.is_empty()).then_some(0);
        let place = self.earlier[names].places.get(token).copied().or(unknown);
        let place = place.ok_or_else(|| start.expected(&format!("{label}, one of the earlier names")))?;
        let value = self.evaluate(&range.low)? + place as i128;
        self.check(label, value, range, start.offset)?;
        self.keep(value);
        Ok(value)
    }

    fn parts(&mut self, label: &str, parts: &[Item]) -> Scanned<()> {
        let mut after = self.scanner;
        let (token, start) = after.token();
        (self.scanner, self.is_part) = (start, true);
        let read = parts.iter().try_for_each(|part| self.single(part).map(drop));
        self.is_part = false;
        self.sight(label, &String::from_utf8_lossy(token));
        if self.minds_values() || token.is_empty() {
            return read;
        }
        self.scanner = after;
        Ok(())
    }

    fn either(&mut self, label: &str, kinds: &[Item]) -> Scanned<()> {
        let mut after = self.scanner;
        let (token, start) = after.token();
        // Only its values tell which kind a word is of.
        let strictness = self.scanner.strictness;
        self.scanner.strictness = strictness.max(Strictness::Values);
        let is_whole = |reader: &mut Self, (index, kind): (usize, &Item)| {
            reader.keep(index as i128);
            reader.single(kind)?;
            if reader.scanner.offset == after.offset { Ok(()) } else { Err(start.expected(label)) }
        };
        let fits =
            kinds.iter().enumerate().any(|kind| self.tentatively(|reader| is_whole(reader, kind)).is_ok());
        self.scanner = after;
        self.sight(label, &String::from_utf8_lossy(token));
        if fits || strictness == Strictness::Layout && !token.is_empty() {
            Ok(())
        } else {
            Err(start.expected(&format!("{label}, of one of its kinds")))
        }
    }

    /// The next token, or within one as much as is a sign, digits and `marks`.
    fn numeral(&mut self, marks: &[u8]) -> (&'a [u8], Scanner<'a>) {
        if !self.is_part {
            return self.scanner.token();
        }
        let is_own = |&(index, byte): &(usize, &u8)| {
            byte.is_ascii_digit() || marks.contains(byte) || (index, *byte) == (0, b'-')
        };
        self.scanner.part(self.scanner.rest().iter().enumerate().take_while(is_own).count())
    }

    /// It is padded with zeros to `width` digits.
    pub(super) fn integer(&mut self, label: &str, range: &Range, width: usize) -> Scanned<i128> {
        let (token, start) = self.numeral(b"");
        let digits = token.strip_prefix(b"-").unwrap_or(token);
        let is_padded = digits.starts_with(b"0") && token.len() > width.max(1) || token.len() < width;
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

    /// Gives it in its units.
    fn float(&mut self, label: &str, float: &Float) -> Scanned<i128> {
        let (token, start) = self.numeral(b".");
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
            if let Some(least) = float.least_places.filter(|&least| digits < least as usize) {
                return depart(
                    start.offset,
                    format!("{label} has {digits} decimal places, fewer than {least}"),
                );
            }
        }
        self.sight(label, &text);
        let units = (value * float.units(&self.names)).round() as i128;
        self.keep(units);
        Ok(units)
    }

    fn word(&mut self, words: &[String]) -> Scanned<()> {
        let (token, start) = self.scanner.token();
        // A word may hold spaces, so it can be longer than the token.
        let fits = |(_, word): &(usize, &String)| {
            start.rest().starts_with(word.as_bytes()) && (self.is_part || word.len() >= token.len())
        };
        if let Some((index, word)) =
            words.iter().enumerate().rev().filter(fits).max_by_key(|(_, word)| word.len())
        {
            self.scanner = start;
            self.scanner.take(word);
            self.keep(index as i128);
            return Ok(());
        }
        if words.len() > 1 && !token.is_empty() && !self.minds_values() {
            self.keep(0);
            return Ok(());
        }
        Err(start.expected(&format!("`{}`", words.join("` or `"))))
    }
}
