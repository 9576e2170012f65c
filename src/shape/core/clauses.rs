//! Parses what stands for nothing in the input: `where`, `sum`, and the marks of a guess.

use super::expr::{Expr, Operator};
use super::lexer::{Token, unescaped};
use super::parser::{Meaning, Parsed, Parser};
use super::stock::StockRule;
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

    /// What follows `where`, on a line whose values have the slots from `first` on. Gives what it does with the stock.
    pub(super) fn conditions(&mut self, first: usize) -> Parsed<Vec<StockRule>> {
        let mut stock_rules = Vec::new();
        loop {
            self.elements_from = Some(first);
            if let Some(rule) = self.stock_rule()? {
                stock_rules.push(rule);
            } else if !self.ensemble(first)? {
                self.condition(first)?;
            }
            self.elements_from = None;
            if !self.take_word("and") {
                return Ok(stock_rules);
            }
        }
    }

    fn condition(&mut self, first: usize) -> Parsed<()> {
        let (place, start) = (self.place(), self.next);
        let is_word = |token: &Token, word: &str| matches!(token, Token::Word(own) if own == word);
        let is_name = |token: &&Token| {
            matches!(token, Token::Word(_) | Token::Mark("(" | "," | ")")) && !is_word(token, "and")
        };
        let mut names = (0..).map(|steps| self.ahead(steps)).take_while(is_name);
        let (demand, slots) = if names.any(|token| is_word(token, "not")) {
            self.outside()?
        } else if self.take_word("distinct") {
            self.in_rounds(place)?;
            let mut slots = self.tuple("write it as `distinct(x, y)`")?;
            slots.sort_unstable();
            slots.dedup();
            (ConditionKind::Distinct(slots.clone()), slots)
        } else if is_word(self.ahead(2), "previous") {
            self.in_rounds(place)?;
            self.intervals(first)?
        } else {
            let either = self.either()?;
            (ConditionKind::Holds(either.clone()), either.slots())
        };
        let trigger = slots.iter().copied().max().filter(|&slot| slot >= first);
        if trigger.is_none() {
            let cause = "this condition is on no value of its line";
            return Err(place.mistake(cause, "put it on the line of its last value"));
        }
        // One list alone may be distinct, across all the rounds.
        let is_single = match &demand {
            ConditionKind::Holds(_) => false,
            ConditionKind::Distinct(slots) | ConditionKind::Outside { slots, .. } => slots.len() > 1,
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
        Ok(())
    }

    /// As in `b not in a` and `(u, v) not in (x, y)`, where those are the distinct values of an earlier list or block.
    fn outside(&mut self) -> Parsed<(ConditionKind, Vec<usize>)> {
        const FORM: &str =
            "write it as `b not in a` or `(u, v) not in (x, y)`, after `a` or `(x, y)` that are `distinct`";
        let slots =
            if *self.peek() == Token::Mark("(") { self.tuple(FORM)? } else { vec![self.name_slot(FORM)?] };
        if !(self.take_word("not") && self.take_word("in")) {
            return Err(self.unexpected("`not in`", FORM));
        }
        let (place, is_tuple, mut words) = (self.place(), self.take("("), Vec::new());
        while words.is_empty() || is_tuple && self.take(",") {
            let Token::Word(word) = self.peek().clone() else { return Err(self.unexpected("a name", FORM)) };
            words.push(word);
            self.advance();
        }
        is_tuple.then(|| self.expect(")", FORM)).transpose()?;
        let is_meant = |own: &Condition| match &own.kind {
            ConditionKind::Distinct(own) => {
                own.len() == slots.len()
                    && own.iter().map(|&slot| &self.shape.names[slot].text).eq(&words)
                    && own.iter().zip(&slots).all(|(&one, &other)| {
                        !slots.contains(&one) && self.shape.names[one].units == self.shape.names[other].units
                    })
            }
            _ => false,
        };
        let other = self.shape.conditions.iter().rposition(is_meant);
        let other = other
            .ok_or_else(|| place.mistake("no earlier distinct values of this kind have these names", FORM))?;
        Ok((ConditionKind::Outside { slots: slots.clone(), other }, slots))
    }

    pub(super) fn is_element(&self, slot: usize) -> bool {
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
        match (left, &self.tuple(FORM)?[..]) {
            (Expr::Name(left), &[slot])
                if (first..slot).contains(&left)
                    && !self.is_element(slot)
                    && self.shape.names[left].units == self.shape.names[slot].units =>
            {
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

    pub(super) fn tuple(&mut self, form: &str) -> Parsed<Vec<usize>> {
        self.expect("(", form)?;
        let mut slots = Vec::new();
        while slots.is_empty() || self.take(",") {
            slots.push(self.name_slot(form)?);
        }
        self.expect(")", form).map(|()| slots)
    }

    pub(super) fn name_slot(&mut self, form: &str) -> Parsed<usize> {
        let place = self.place();
        let Expr::Name(slot) = self.whole()? else { return Err(place.mistake("this is no name", form)) };
        Ok(slot)
    }

    fn either(&mut self) -> Parsed<Expr> {
        let (place, left) = (self.place(), self.bound()?);
        if self.take_word("prime") {
            return Ok(self
                .commensurable(Operator::IsPrime.of(left, Expr::Number(0)), Expr::Number(0), place)?
                .0);
        }
        let Some(&(_, relation)) = RELATIONS.iter().find(|(mark, _)| self.take(mark)) else {
            return Err(self.unexpected("a comparison", "write it as `where u != v and l < r`"));
        };
        let right = self.bound()?;
        let (left, right) = self.commensurable(left, right, place)?;
        let comparison = relation.of(left, right);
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
            if term.slots().into_iter().any(|slot| self.shape.names[slot].units.is_some()) {
                return Err(place.mistake("only integers can be summed", "for floats, write generator.rs"));
            }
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
            let (start, mut open) = (self.next, 0);
            while !matches!((self.peek(), open), (Token::Mark(","), ..=0) | (Token::Break | Token::End, _)) {
                open +=
                    i32::from(*self.peek() == Token::Mark("(")) - i32::from(*self.peek() == Token::Mark(")"));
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
