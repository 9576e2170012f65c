//! Writes strings, the rows of grids, and big integers.

use std::ops::Range;

use super::{Supply, Writer, Written};
use crate::shape::generate::dice::{Dice, ListPosition};
use crate::shape::generate::impasse::Impasse;
use crate::shape::generate::mend::{make_balanced, make_number, place_marks};
use crate::shape::{Frame, TextForm, TextSpec};

impl Writer<'_> {
    pub(super) fn begin_marks(&mut self, spec: &TextSpec) {
        self.missing_marks = spec.marks().map(|mark| mark as i64).collect();
    }

    pub(super) fn string(&mut self, spec: &TextSpec) -> Written<()> {
        let TextSpec { length: count, alphabet, form, .. } = spec;
        let (length, first) = (self.length(count)?, self.draws_so_far());
        if self.stands_for.is_some() {
            return Ok(());
        }
        let (range, plain) = ((0, alphabet.len() as i64 - 1), spec.first_single());
        self.supply.turn_to(count.place);
        let mut letters =
            self.supply.raw(length, |dice| spaced_like_words(dice.letters(plain, length), alphabet));
        letters.iter_mut().for_each(|letter| *letter = (*letter).clamp(range.0, range.1));
        match form {
            TextForm::Free => {}
            TextForm::Ruled(sequence) => self.mend(sequence, &mut letters, range)?,
            TextForm::Balanced if length % 2 == 1 => return Err(Impasse::OddLength.at(count.place)),
            TextForm::Balanced => make_balanced(&mut letters),
            TextForm::Number { low, high } => make_number(&mut letters, low, high),
            TextForm::Marked { in_grid, .. } => {
                if !in_grid {
                    self.begin_marks(spec);
                }
                let row = self.rounds.last().filter(|_| *in_grid).map(|round| round.position);
                let row = row.unwrap_or(ListPosition { index: 0, of: 1 });
                let (free, later) = free_cells(row, length, spec.frame.map(|(frame, _)| frame));
                if self.missing_marks.len() > later.saturating_add(free.len()) {
                    return Err(Impasse::TooFewCells.at(count.place));
                }
                for edge in (0..free.start).chain(free.end..length) {
                    letters[edge] = spec.frame.map_or(0, |(_, letter)| letter as i64);
                }
                if let Supply::Dice(dice) = &mut self.supply
                    && !free.is_empty()
                {
                    scatter(dice, &mut letters[free.clone()], &self.missing_marks, later);
                }
                place_marks(&mut letters[free], plain as i64, &mut self.missing_marks, later);
            }
        }
        self.supply.record(&letters, range);
        self.note_list(count, first..first + length);
        let is_quoted = self.is_leetcode() && !matches!(form, TextForm::Number { .. });
        self.text.extend(is_quoted.then_some(b'"'));
        for letter in letters.into_iter().map(|index| alphabet[index as usize]) {
            self.text.extend((is_quoted && matches!(letter, '"' | '\\')).then_some(b'\\'));
            self.text.extend(letter.encode_utf8(&mut [0; 4]).bytes());
        }
        self.text.extend(is_quoted.then_some(b'"'));
        Ok(())
    }
}

/// The cells of a row that are no part of the frame, and how many such the later rows have.
fn free_cells(row: ListPosition, width: usize, frame: Option<Frame>) -> (Range<usize>, usize) {
    let below = row.of - row.index - 1;
    let without =
        |left: usize, right: usize| left.min(width)..width.saturating_sub(right).max(left.min(width));
    match frame {
        None => (0..width, below.saturating_mul(width)),
        Some(Frame::Border) => {
            let later = below.saturating_sub(1).saturating_mul(without(1, 1).len());
            (if row.index == 0 || below == 0 { 0..0 } else { without(1, 1) }, later)
        }
        Some(Frame::Ends) => (
            without((row.index == 0).into(), (below == 0).into()),
            below.saturating_mul(width).saturating_sub(1),
        ),
    }
}

/// Gives each mark the same chance of each of these letters as of each of the `later` cells.
fn scatter(dice: &mut Dice, letters: &mut [i64], marks: &[i64], later: usize) {
    for &mark in marks {
        if let Some(letter) = letters.get_mut(dice.one_of(later + letters.len()) as usize) {
            *letter = mark;
        }
    }
}

/// With no space at either end or after another, as statements nearly always promise.
fn spaced_like_words(mut letters: Vec<i64>, alphabet: &[char]) -> Vec<i64> {
    let Some(space) = alphabet.iter().position(|&letter| letter == ' ').filter(|_| alphabet.len() > 1) else {
        return letters;
    };
    let (space, last) = (space as i64, letters.len().saturating_sub(1));
    for index in 0..letters.len() {
        if letters[index] == space && (index == 0 || index == last || letters[index - 1] == space) {
            letters[index] = i64::from(space == 0);
        }
    }
    letters
}
