//! Reads a string, or a row of a grid.

use super::super::expr::Expr;
use super::super::scanner::Scanned;
use super::super::syntax::{Count, Frame, Notation, TextForm, TextSpec};
use super::{InputReader, depart};

impl InputReader<'_> {
    pub(super) fn may_be_empty(&self, length: &Count) -> bool {
        match length.expr {
            Expr::Name(slot) if length.fresh.is_some() || self.names[slot].is_none() => {
                self.shape.names[slot].range.low.value(&self.names) == Some(0)
            }
            _ => length.expr.value(&self.names) == Some(0),
        }
    }

    pub(super) fn text(&mut self, label: &str, spec: &TextSpec) -> Scanned<()> {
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
            TextForm::Ruled(sequence) => {
                let letters: Vec<i64> = letters.map(|letter| letter as i64).collect();
                self.check_sequence(label, sequence, &letters, offset)?;
            }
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
                    self.check_frame(label, spec, text, offset)?;
                }
            }
            TextForm::Number { low, high } => {
                let within = (low.len(), &low[..])..=(high.len(), &high[..]);
                if text.len() > 1 && text.starts_with('0') || !within.contains(&(text.len(), text)) {
                    return depart(offset, format!("{label} starts with a zero, or is outside its range"));
                }
            }
        }
        Ok(())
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

    /// Of the grid or the string `text`, which starts at `offset`.
    pub(super) fn check_frame(&self, label: &str, spec: &TextSpec, text: &str, offset: usize) -> Scanned<()> {
        let Some((frame, letter)) = spec.frame.filter(|_| self.minds_values()) else { return Ok(()) };
        let (letter, cells) = (spec.alphabet[letter], text.trim());
        if frame == Frame::Ends {
            let is_kept = cells.is_empty() || cells.starts_with(letter) && cells.ends_with(letter);
            return if is_kept {
                Ok(())
            } else {
                depart(offset, format!("{label} must start and end with `{letter}`"))
            };
        }
        let (rows, mut start) = (Vec::from_iter(text.split_inclusive('\n')), offset);
        for (index, line) in rows.iter().enumerate() {
            let (row, is_edge) = (line.trim_end(), index == 0 || index + 1 == rows.len());
            let inner = row.trim_start_matches(letter);
            if !inner.is_empty() && (is_edge || inner == row || !row.ends_with(letter)) {
                return depart(start, format!("the edge of {label} has something other than `{letter}`"));
            }
            start += line.len();
        }
        Ok(())
    }
}
