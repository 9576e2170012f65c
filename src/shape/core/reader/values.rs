//! Reads the values of one line: lists, numbers, strings and words.

use std::collections::HashSet;

use super::super::expr::Expr;
use super::super::scanner::{Scanned, Scanner};
use super::super::syntax::{Count, Float, Item, Notation, Range, TextForm, TextSpec, ValueSpec};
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
        self.scanner.end_line()
    }

    /// A list, or with no `lengths` one value. Gives the value if it is an integer.
    fn nested(&mut self, item: &Item, lengths: &[Count]) -> Scanned<Option<i128>> {
        let Some((length, inner)) = lengths.split_first() else { return self.single(item) };
        let (wanted, start) = (self.open(length)?, self.scanner.offset);
        item.slot.into_iter().for_each(|slot| self.elements[slot].clear());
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
            self.begin_round(length, found);
            let (offset, value) = (self.scanner.offset, self.nested(item, inner)?);
            if let Some(number) = value.filter(|_| self.minds_values() && item.slot.is_none()) {
                let (first, second, other) =
                    if item.descending { (value, previous, "smaller") } else { (previous, value, "larger") };
                if item.sorted && found > 0 && first > second {
                    return depart(
                        offset,
                        format!("{} is not sorted: {number} follows a {other} value", item.label),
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
                if let Some(slot) = item.slot {
                    for &other in &self.shape.names[slot].beside {
                        self.names[other] = self.elements[other].get(self.elements[slot].len()).copied();
                    }
                }
                let value = self.integer(label, range, item.digits)?;
                if let Some(slot) = item.slot {
                    self.elements[slot].extend(self.shape.names[slot].list_length.as_ref().map(|_| value));
                    self.stated[slot] = Some(start..self.scanner.offset);
                    self.bind(slot, value, start)?;
                }
                return Ok(Some(value));
            }
            ValueSpec::Float(float) => self.float(label, float)?,
            ValueSpec::Text(text) => self.text(label, text)?,
            ValueSpec::Word(words) => self.word(words)?,
            ValueSpec::Parts(parts) => self.parts(label, parts)?,
        }
        Ok(None)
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

    fn float(&mut self, label: &str, float: &Float) -> Scanned<()> {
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
        self.keep((value * float.units(&self.names)).round() as i128);
        Ok(())
    }

    fn may_be_empty(&self, length: &Count) -> bool {
        match length.expr {
            Expr::Name(slot) if length.fresh.is_some() || self.names[slot].is_none() => {
                self.shape.names[slot].range.low.value(&self.names) == Some(0)
            }
            _ => length.expr.value(&self.names) == Some(0),
        }
    }

    fn text(&mut self, label: &str, spec: &TextSpec) -> Scanned<()> {
        let TextSpec { length, alphabet, .. } = spec;
        let (wanted, mut start) = (self.open(length)?, self.scanner);
        let has_spaces = alphabet.contains(&' ');
        let bytes = if self.is_part {
            let token = std::str::from_utf8({ start }.token().0).unwrap_or_default();
            let own = token
                .chars()
                .take_while(|letter| alphabet.contains(letter))
                .take(wanted.unwrap_or(usize::MAX));
            self.scanner.part(own.map(char::len_utf8).sum()).0.to_vec()
        } else if self.shape.notation == Notation::LeetCode && !matches!(spec.form, TextForm::Number { .. }) {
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
        if found == 0 && self.shape.notation == Notation::Plain && !self.may_be_empty(length) {
            return Err(start.expected(label));
        }
        if self.minds_values() {
            self.check_form(label, spec, &text, start.offset)?;
        }
        self.close(length, found, label, start.offset)
    }

    fn check_form(&mut self, label: &str, spec: &TextSpec, text: &str, offset: usize) -> Scanned<()> {
        let mut letters =
            text.chars().filter_map(|letter| spec.alphabet.iter().position(|&own| own == letter));
        match &spec.form {
            TextForm::Free => {}
            TextForm::Balanced => {
                let mut open = Vec::new();
                let step = |letter: usize| {
                    open.extend((letter % 2 == 0).then_some(letter));
                    letter % 2 == 0 || open.pop() == Some(letter - 1)
                };
                if !letters.all(step) || !open.is_empty() {
                    return depart(offset, format!("the brackets of {label} are not balanced"));
                }
            }
            TextForm::Marked { in_grid, .. } => {
                self.marks.retain(|_| *in_grid);
                self.marks.extend(letters.filter(|letter| spec.marks().contains(letter)));
                if !in_grid {
                    self.check_marks(label, spec, offset)?;
                }
            }
            TextForm::Number { low, high } => {
                let within = (low.len(), &low[..])..=(high.len(), &high[..]);
                if text.len() > 1 && text.starts_with('0') || !within.contains(&(text.len(), text)) {
                    return depart(offset, format!("{label} starts with a zero, or is outside its range"));
                }
            }
        }
        match spec.distinct {
            Some(index)
                if !self.earlier[index].keys.insert(text.chars().map(|letter| letter as i128).collect()) =>
            {
                depart(offset, format!("{label} is the same as an earlier one"))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn check_marks(&self, label: &str, spec: &TextSpec, offset: usize) -> Scanned<()> {
        let times = |mark: usize| self.marks.iter().filter(|&&own| own == mark).count();
        let is_wrong = |&mark: &usize| times(mark) == 0 || times(mark) > 1 && mark >= spec.first_single();
        match spec.marks().find(|mark| self.minds_values() && is_wrong(mark)) {
            Some(mark) if mark < spec.first_single() => {
                depart(offset, format!("{label} lacks `{}`", spec.alphabet[mark]))
            }
            Some(mark) => depart(
                offset,
                format!("{label} has `{}` {} times, and must have it once", spec.alphabet[mark], times(mark)),
            ),
            None => Ok(()),
        }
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
