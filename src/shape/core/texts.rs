//! Parses what is said of a string: its alphabet, and the characters that must come in it.

use super::expr::{Expr, Operator};
use super::lexer::{self, Token};
use super::lists::conflict;
use super::parser::{Parsed, Parser};
use super::syntax::{ConditionKind, Count, Frame, Range, TextForm, TextSpec};

impl Parser {
    /// An alphabet, and what is said of the string after it.
    pub(super) fn text(&mut self, length: Count, in_grid: bool) -> Parsed<TextSpec> {
        let mut frame = None;
        let (mut alphabet, place, mut form) = (self.alphabet()?, self.place(), TextForm::Free);
        if self.take_word("balanced") {
            if alphabet.len() % 2 == 1 {
                return Err(
                    place.mistake("brackets come in pairs", "list each before its mate, as in \"()[]\"")
                );
            }
            if let Some(slot) = length.fresh {
                let even = Operator::Equal
                    .of(Operator::Remainder.of(Expr::Name(slot), Expr::Number(2)), Expr::Number(0));
                self.demand(place, "an even length".to_owned(), Some(slot), ConditionKind::Holds(even));
            }
            form = TextForm::Balanced;
        } else if let Some(sequence) = self.sequence(None, |parser| parser.letters_of(&alphabet))? {
            if in_grid {
                let cause = format!("`{}` is about one string, and not a grid", sequence.label);
                return Err(place.mistake(cause, "for each row, use `repeat h { string w … }`"));
            }
            if let Some(word) =
                ["balanced", "once", "with", "ends"].into_iter().find(|word| self.take_word(word))
            {
                return Err(conflict(place, &format!("`{}`", sequence.label), &format!("`{word}`")));
            }
            form = TextForm::Ruled(Box::new(sequence));
        } else {
            let (mut single, mut recurring) = (Vec::new(), Vec::new());
            for _ in 0..3 {
                if self.take_word("once") {
                    single = self.alphabet()?;
                } else if self.take_word("with") {
                    recurring = self.alphabet()?;
                } else if in_grid && frame.is_none() && self.take_word("border") {
                    frame = Some((Frame::Border, self.alphabet()?));
                } else if frame.is_none() && self.take_word("ends") {
                    frame = Some((Frame::Ends, self.alphabet()?));
                }
            }
            recurring
                .retain(|letter| !single.contains(letter) && frame.iter().all(|(_, own)| *own != [*letter]));
            alphabet.retain(|letter| !single.contains(letter) && !recurring.contains(letter));
            if alphabet.is_empty() && recurring.is_empty() {
                return Err(place.mistake("no character is left for the rest", "add one to the alphabet"));
            }
            let marks = single.len() + recurring.len();
            if marks > 0 || frame.is_some() {
                form = TextForm::Marked { marks, recurring: recurring.len(), in_grid };
            }
            alphabet.extend(recurring.into_iter().chain(single));
        }
        let mut spec = TextSpec { length, alphabet, form, frame: None };
        if let Some((frame, letters)) = frame {
            let (cause, remedy) = match frame {
                Frame::Border => ("a border is", "write it as `grid h w \".#\" border \"#\"`"),
                Frame::Ends => ("the ends are", "write it as `grid h w \".#\" ends \".\"`"),
            };
            let cause = format!("{cause} made of one character of the alphabet, which may come again");
            let own = spec.alphabet[..spec.marks().start].iter().position(|&letter| letters == [letter]);
            spec.frame = Some((frame, own.ok_or_else(|| place.mistake(cause, remedy))?));
        }
        Ok(spec)
    }

    /// Takes some letters in quotes that stand together in `alphabet`, and gives their places there.
    fn letters_of(&mut self, alphabet: &[char]) -> Parsed<Range> {
        let (place, letters) = (self.place(), self.alphabet()?);
        let first = alphabet.windows(letters.len()).position(|own| own == letters).ok_or_else(|| {
            place.mistake(
                "the alphabet lacks these, or has others between them",
                "list them there as they are here",
            )
        })?;
        let [low, high] = [first, first + letters.len() - 1].map(|end| Expr::Number(end as i128));
        Ok(Range { place, low, high })
    }

    fn alphabet(&mut self) -> Parsed<Vec<char>> {
        let Token::Quoted(text) = self.peek() else {
            return Err(self.unexpected("an alphabet", "list its characters in quotes, as in \"a-z\""));
        };
        let alphabet = lexer::alphabet(text, self.place());
        self.advance();
        alphabet
    }
}
