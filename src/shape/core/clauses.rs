//! Parses what stands for nothing in the input: `where`, `sum`, and the marks of a guess.

use super::condition::{Condition, ConditionKind};
use super::expr::{Expr, Operator};
use super::lexer::{Token, unescaped};
use super::parser::{Meaning, Parsed, Parser};
use super::syntax::{Assumed, Place, Sum};

const MOST_SUMS: usize = 100;
const RELATIONS: [(&str, Operator); 6] = [
    ("<", Operator::Below),
    ("<=", Operator::AtMost),
    (">", Operator::Above),
    (">=", Operator::AtLeast),
    ("==", Operator::Equal),
    ("!=", Operator::Unequal),
];

/// The words that stand for a value in a `where` or a `sum`. A list among them stands for each of its elements.
pub(super) fn constrained_words(tokens: &[(Token, Place)]) -> Vec<String> {
    let (mut words, mut in_clause) = (Vec::new(), false);
    for (index, (token, _)) in tokens.iter().enumerate() {
        let is_measured = index > 1 && matches!(&tokens[index - 2].0, Token::Word(word) if word == "len");
        match token {
            Token::Word(word) if word == "where" || word == "sum" => in_clause = true,
            Token::Word(word) if in_clause && !is_measured => words.push(word.clone()),
            Token::Break | Token::Mark("}" | ":") => in_clause = false,
            _ => {}
        }
    }
    words
}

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
            let is_single = matches!(demand, ConditionKind::Distinct(_));
            if slots.iter().any(|&slot| self.is_element(slot) && (is_single || Some(slot) != trigger)) {
                let remedy = "compare a list only with what comes before it";
                return Err(place.mistake("a list is not one value here", remedy));
            }
            self.demand(place, self.text_since(start), trigger, demand);
            if !self.take_word("and") {
                return Ok(());
            }
        }
    }

    fn is_element(&self, slot: usize) -> bool {
        self.scope
            .iter()
            .any(|(_, meaning)| matches!(meaning, Meaning::Sequence(_, Some(own)) if *own == slot))
    }

    /// Fails unless there are rounds to compare.
    pub(super) fn in_rounds(&self, place: Place) -> Parsed<()> {
        let cause = "only a list, or a value in a `repeat`, can be sorted or distinct";
        self.has_rounds.then_some(()).ok_or_else(|| place.mistake(cause, "write `a[n]: 1..100 distinct`"))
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
    pub(super) fn note_assumed(&mut self, label: &str, slot: Option<usize>) {
        if self.assumed.iter().any(|(name, high)| name == label && *high == self.last_high.0) {
            self.shape.assumed.push(Assumed { label: label.to_owned(), high: self.last_high.1, slot });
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
