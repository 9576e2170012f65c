//! Parses what stands for nothing in the input: `where`, `sum`, and the marks of a guess.

use super::expr::{Expr, Operator};
use super::lexer::{Token, unescaped};
use super::parser::{Meaning, Parsed, Parser};
use super::syntax::{Assumed, Condition, ConditionKind, Place, Sum};

const MOST_SUMS: usize = 100;
const RELATIONS: [(&str, Operator); 6] = [
    ("<", Operator::Below),
    ("<=", Operator::AtMost),
    (">", Operator::Above),
    (">=", Operator::AtLeast),
    ("==", Operator::Equal),
    ("!=", Operator::Unequal),
];

impl Parser {
    pub(super) fn demand(
        &mut self,
        place: Place,
        label: String,
        trigger: Option<usize>,
        kind: ConditionKind,
    ) {
        self.shape.conditions.push(Condition { place, label, trigger, kind });
    }

    /// What follows `where`, on a line whose values have the slots from `first` on.
    pub(super) fn conditions(&mut self, first: usize) -> Parsed<()> {
        loop {
            let (place, start) = (self.place(), self.next);
            self.elements_from = Some(first);
            let (demand, slots) = if self.take_word("distinct") {
                self.in_rounds(place)?;
                let slots = self.tuple()?;
                (ConditionKind::Distinct(slots.clone()), slots)
            } else if matches!(self.ahead(2), Token::Word(word) if word == "previous") {
                self.in_rounds(place)?;
                self.intervals(first)?
            } else {
                let either = self.either()?;
                (ConditionKind::Holds(either.clone()), either.slots())
            };
            self.elements_from = None;
            let trigger = slots.iter().copied().max().filter(|&slot| slot >= first);
            if trigger.is_none() {
                let cause = "this condition is on no value of its line";
                return Err(place.mistake(cause, "put it on the line of its last value"));
            }
            // One list alone may be distinct, across all the rounds.
            let is_single = match &demand {
                ConditionKind::Holds(_) => false,
                ConditionKind::Distinct(slots) => slots.len() > 1,
                _ => true,
            };
            let is_paired = |slot: usize| {
                trigger.is_some_and(|own| own == slot || self.shape.names[own].beside.contains(&slot))
            };
            if slots.iter().any(|&slot| self.is_element(slot) && (is_single || !is_paired(slot))) {
                let remedy = "compare a list only with earlier values, and with earlier lists of its length";
                return Err(place.mistake("a list is not one value here", remedy));
            }
            self.demand(place, self.text_since(start), trigger, demand);
            if !self.take_word("and") {
                return Ok(());
            }
        }
    }

    fn is_element(&self, slot: usize) -> bool {
        !self.beside_rounds.contains(&slot)
            && self
                .scope
                .iter()
                .any(|(_, meaning)| matches!(meaning, Meaning::Sequence(_, Some(own)) if *own == slot))
    }

    /// Fails unless there are rounds to compare.
    pub(super) fn in_rounds(&self, place: Place) -> Parsed<()> {
        let cause = "only a list, or a value in a `repeat`, can be sorted or distinct";
        self.has_rounds.then_some(()).ok_or_else(|| place.mistake(cause, "write `a[n]: 1..100 distinct`"))
    }

    /// As in `l > previous(r)`, of two values from the slot `first` on. The ends of such intervals are sorted too.
    fn intervals(&mut self, first: usize) -> Parsed<(ConditionKind, Vec<usize>)> {
        const FORM: &str = "write it as `l: 1..9, r: l..9 where l > previous(r)`";
        let (place, start, left) = (self.place(), self.next, self.whole()?);
        let step = i128::from(self.take(">"));
        if step == 0 {
            self.expect(">=", FORM)?;
        }
        self.advance();
        match (left, &self.tuple()?[..]) {
            (Expr::Name(left), &[slot]) if (first..slot).contains(&left) && !self.is_element(slot) => {
                self.demand(
                    place,
                    self.text_since(start),
                    Some(slot),
                    ConditionKind::Sorted { step, descending: false },
                );
                Ok((ConditionKind::Follows { slot, step }, vec![left]))
            }
            _ => Err(place.mistake("`previous` compares a value with a later one of its line", FORM)),
        }
    }

    fn tuple(&mut self) -> Parsed<Vec<usize>> {
        const FORM: &str = "write it as `distinct(x, y)`";
        self.expect("(", FORM)?;
        let mut slots = Vec::new();
        while slots.is_empty() || self.take(",") {
            let place = self.place();
            let Expr::Name(slot) = self.whole()? else { return Err(place.mistake("this is no name", FORM)) };
            slots.push(slot);
        }
        slots.sort_unstable();
        slots.dedup();
        self.expect(")", FORM).map(|()| slots)
    }

    fn either(&mut self) -> Parsed<Expr> {
        let left = self.whole()?;
        if self.take_word("prime") {
            return Ok(Operator::IsPrime.of(left, Expr::Number(0)));
        }
        let Some(&(_, relation)) = RELATIONS.iter().find(|(mark, _)| self.take(mark)) else {
            return Err(self.unexpected("a comparison", "write it as `where u != v and l < r`"));
        };
        let comparison = relation.of(left, self.whole()?);
        Ok(if self.take_word("or") {
            Operator::Max.of(comparison, self.nested(Self::either)?)
        } else {
            comparison
        })
    }

    /// A name that is defined several times counts each time, so the term is read once for each definition.
    pub(super) fn sum(&mut self, place: Place) -> Parsed<()> {
        const FORM: &str = "write it as `sum n <= 2e5`, after the block that has `n`";
        if self.depth > 0 {
            return Err(place.mistake("`sum` limits the whole input, so it stands outside any block", FORM));
        }
        let (outer, start, mut terms) = (self.scope.clone(), self.next, Vec::<Expr>::new());
        let words: Vec<&Token> = (0..)
            .map(|steps| self.ahead(steps))
            .take_while(|token| !matches!(token, Token::Break | Token::End))
            .collect();
        let is_used = |(name, _): &&(String, Meaning)| {
            words.iter().any(|token| matches!(token, Token::Word(word) if word == name))
        };
        let all: Vec<(String, Meaning)> = self.ended.iter().chain(&outer).filter(is_used).cloned().collect();
        let rank = |index: usize| all[..index].iter().filter(|(name, _)| *name == all[index].0).count();
        let ranks: Vec<usize> = (0..all.len()).map(rank).collect();
        self.elements_from = Some(0);
        for round in 0..=ranks.iter().copied().max().unwrap_or_default() {
            self.scope = all
                .iter()
                .zip(&ranks)
                .filter(|(_, rank)| **rank <= round)
                .map(|(own, _)| own.clone())
                .collect();
            self.next = start;
            let term = self.whole()?;
            if !terms.contains(&term) {
                terms.push(term);
            }
        }
        (self.scope, self.elements_from) = (outer, None);
        let label = self.text_since(start);
        self.expect("<=", FORM)?;
        let limit_place = self.place();
        let limit = self.whole()?.value(&[]);
        let limit =
            limit.ok_or_else(|| limit_place.mistake("the limit of a sum must be a constant", FORM))?;
        if self.shape.sums.len() + terms.len() > MOST_SUMS {
            return Err(place.mistake(format!("it has more than {MOST_SUMS} sums"), "remove some"));
        }
        for term in terms {
            let trigger =
                term.slots().into_iter().max().ok_or_else(|| place.mistake("it sums no name", FORM))?;
            self.shape.sums.push(Sum { place, label: label.clone(), term, trigger, limit });
        }
        Ok(())
    }

    /// What follows `unconfirmed`: the upper bounds that no statement gave, as in `n <= 10, a <= n`.
    pub(super) fn assumptions(&mut self) -> Parsed<()> {
        self.shape.confirmed = false;
        while let Token::Word(name) = self.peek().clone() {
            self.advance();
            self.expect("<=", "give `unconfirmed` a line of its own")?;
            let start = self.next;
            while !matches!(self.peek(), Token::Mark(",") | Token::Break | Token::End) {
                self.advance();
            }
            self.assumed.push((name, self.text_since(start)));
            self.take(",");
        }
        Ok(())
    }

    /// Notes the value that has just been read, if its upper bound still is the assumed one.
    pub(super) fn note_assumed(&mut self, label: &str, slot: Option<usize>, is_string: bool) {
        if self.assumed.iter().any(|(name, high)| name == label && *high == self.last_high.0) {
            self.shape.assumed.push(Assumed {
                label: label.to_owned(),
                high: self.last_high.1,
                slot,
                is_string,
            });
        }
    }

    pub(super) fn unread(&mut self) -> Parsed<()> {
        let Token::Quoted(sentence) = self.peek() else {
            return Err(self.unexpected("a sentence in quotes", "add it, or delete the line"));
        };
        self.shape.unread.push(unescaped(sentence));
        self.advance();
        Ok(())
    }
}
