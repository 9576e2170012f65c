//! Parses ranges and expressions.

use super::expr::{Expr, Operator};
use super::lexer::Token;
use super::parser::{Meaning, Parsed, Parser};
use super::syntax::{Count, Mistake, Place, Range};

const MOST_OPERATORS: usize = 200;
const KEYWORDS: &str = "tests repeat choice let grid tree graph sum string float permutation sorted descending distinct where index round";

impl Parser {
    /// An expression, a range, or the first use of a `let`.
    pub(super) fn count(&mut self, label: &str) -> Parsed<Count> {
        let place = self.place();
        if let Token::Word(name) = self.peek().clone() {
            let stands_alone = !matches!(self.ahead(1), Token::Mark(mark) if !["]", "{"].contains(mark));
            let meaning =
                self.scope.iter_mut().rev().find(|(own, _)| *own == name).map(|(_, meaning)| meaning);
            if let Some(meaning) = meaning.filter(|_| stands_alone) {
                if let Meaning::Unseen(slot) = *meaning {
                    *meaning = Meaning::Integer(slot);
                }
            }
        }
        let range = self.whole_range()?;
        self.countable(&[&range.low, &range.high], place)?;
        if range.low == range.high {
            return Ok(Count::new(place, range.low));
        }
        let slot = self.new_slot(label, range)?;
        Ok(Count { fresh: Some(slot), ..Count::new(place, Expr::Name(slot)) })
    }

    pub(super) fn stated_count(&mut self) -> Parsed<Count> {
        let count = Count::new(self.place(), self.whole()?);
        self.countable(&[&count.expr], count.place).map(|()| count)
    }

    /// Code that reads an input keeps no stock.
    fn countable(&self, formulas: &[&Expr], place: Place) -> Parsed<()> {
        let mut names = formulas.iter().flat_map(|own| own.slots()).map(|slot| &self.shape.names[slot]);
        if names.any(|own| own.is_index && own.text == "size") {
            return Err(place
                .mistake("`size` can bound a value, and count nothing", "count with a value of the input"));
        }
        Ok(())
    }

    /// One expression is a range of one value.
    pub(super) fn range(&mut self) -> Parsed<Range> {
        let (mut start, place, low) = (self.next, self.place(), self.bound()?);
        let mut high = low.clone();
        if self.take("..") {
            (start, high) = (self.next, self.bound()?);
        }
        self.last_high = (self.text_since(start), self.tokens[start].1);
        if let (Some(low), Some(high)) = (low.real(&[]), high.real(&[])) {
            if low > high {
                return Err(
                    place.mistake(format!("the range {low}..{high} is empty"), "put the lower bound first")
                );
            }
        }
        Ok(Range { place, low, high })
    }

    pub(super) fn whole_range(&mut self) -> Parsed<Range> {
        let range = self.range()?;
        if [&range.low, &range.high].iter().any(|end| matches!(end, Expr::Decimal(_))) {
            return Err(range.place.mistake("a count must be a whole number", "remove the decimal point"));
        }
        fits(range)
    }

    pub(super) fn bound(&mut self) -> Parsed<Expr> {
        let is_negative = *self.peek() == Token::Mark("-");
        let Token::Decimal(number) = *self.ahead(usize::from(is_negative)) else { return self.whole() };
        self.take("-");
        self.advance();
        Ok(Expr::Decimal(if is_negative { -number } else { number }))
    }

    pub(super) fn whole(&mut self) -> Parsed<Expr> {
        let place = self.place();
        self.operators = 0;
        let expr = self.terms()?;
        if !expr.slots().is_empty() {
            return Ok(expr);
        }
        expr.value(&[])
            .map(Expr::Number)
            .ok_or_else(|| place.mistake("it divides by zero", "change the divisor"))
    }

    pub(super) fn constant(&mut self, what: &str, remedy: &str) -> Parsed<i64> {
        let (place, value) = (self.place(), self.whole()?.value(&[]));
        value
            .and_then(|value| i64::try_from(value).ok())
            .ok_or_else(|| place.mistake(format!("{what} is a constant"), remedy))
    }

    fn chain(
        &mut self,
        operators: &[(&'static str, Operator)],
        operand: fn(&mut Self) -> Parsed<Expr>,
    ) -> Parsed<Expr> {
        let mut left = operand(self)?;
        while let Some(&(_, operator)) = operators.iter().find(|(mark, _)| self.take(mark)) {
            self.operators += 1;
            if self.operators > MOST_OPERATORS {
                return Err(self.place().mistake("this expression is too long", "shorten it"));
            }
            left = operator.of(left, operand(self)?);
        }
        Ok(left)
    }

    pub(super) fn terms(&mut self) -> Parsed<Expr> {
        self.chain(&[("+", Operator::Add), ("-", Operator::Subtract)], Self::factors)
    }

    fn factors(&mut self) -> Parsed<Expr> {
        self.chain(
            &[("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)],
            Self::power,
        )
    }

    fn power(&mut self) -> Parsed<Expr> {
        if self.take("-") {
            return Ok(Operator::Subtract.of(Expr::Number(0), self.nested(Self::power)?));
        }
        let base = self.atom()?;
        Ok(if self.take("^") { Operator::Power.of(base, self.nested(Self::power)?) } else { base })
    }

    fn atom(&mut self) -> Parsed<Expr> {
        let (token, place) = (self.peek().clone(), self.place());
        if !matches!(token, Token::Number(_) | Token::Word(_) | Token::Mark("(")) {
            return Err(self.unexpected("a whole number or a name", "write a range as `n: 1..100`"));
        }
        self.advance();
        let inner = match token {
            Token::Number(number) => return Ok(Expr::Number(number)),
            Token::Word(word) if ["min", "max", "gcd"].contains(&&*word) && self.take("(") => {
                let operator = match &*word {
                    "min" => Operator::Min,
                    "max" => Operator::Max,
                    _ => Operator::Gcd,
                };
                let left = self.nested(Self::terms)?;
                self.expect(",", "write it as `min(n, 100)`")?;
                operator.of(left, self.nested(Self::terms)?)
            }
            Token::Word(word) if ["len", "letters"].contains(&&*word) && self.take("(") => {
                self.length(word == "letters")?
            }
            Token::Word(name) => return self.integer(&name, place),
            _ => self.nested(Self::terms)?,
        };
        self.expect(")", "close the bracket").map(|()| inner)
    }

    fn length(&mut self, is_in_letters: bool) -> Parsed<Expr> {
        let meaning = match self.peek() {
            Token::Word(name) => self.meaning(name, self.place())?,
            _ => Meaning::Other,
        };
        // Each string adds to the sum as it comes, so nothing else can be part of that term.
        let is_whole_sum =
            self.next.checked_sub(3).is_some_and(|own| self.tokens[own].0 == Token::Word("sum".to_owned()))
                && *self.ahead(2) == Token::Mark("<=");
        let length = match (meaning, is_in_letters) {
            (Meaning::Sequence(length, _) | Meaning::Strings(length, _), false) => length,
            (Meaning::Strings(_, letters), true) if is_whole_sum => letters,
            (_, false) => return Err(self.unexpected("a list or a string", "write it as `len(s)`")),
            (_, true) => {
                return Err(self.unexpected(
                    "a list of strings, alone in a `sum`",
                    "write it as `sum letters(w) <= 1e6`",
                ));
            }
        };
        self.advance();
        Ok(length)
    }

    fn integer(&self, name: &str, place: Place) -> Parsed<Expr> {
        let (cause, remedy) = match self.meaning(name, place)? {
            Meaning::Integer(slot) => return Ok(Expr::Name(slot)),
            Meaning::Compared(slot) | Meaning::Sequence(_, Some(slot))
                if self.shape.names[slot].units.is_some() && self.elements_from.is_none() =>
            {
                ("is not an integer", "only a `where` can compare it".to_owned())
            }
            Meaning::Compared(slot) if self.elements_from.is_some() => return Ok(Expr::Name(slot)),
            Meaning::Compared(_) => ("is a word", "only a `where` can compare it".to_owned()),
            Meaning::Unseen(_) => {
                ("is not known yet", format!("use it as a length first, as in `a[{name}]`"))
            }
            Meaning::Sequence(_, Some(slot))
                if self.elements_from.is_some_and(|first| slot >= first)
                    || self.beside_rounds.contains(&slot)
                    || self.list_length.is_some()
                        && self.list_length == self.shape.names[slot].list_length =>
            {
                return Ok(Expr::Name(slot));
            }
            Meaning::Sequence(..) | Meaning::Strings(..) => (
                "is not a single integer",
                format!(
                    "its length is `len({name})`, and only a list or a block of that length can use its elements"
                ),
            ),
            Meaning::Other => ("is not an integer", "bounds can use only integers".to_owned()),
        };
        Err(place.mistake(format!("`{name}` {cause}"), remedy))
    }

    fn meaning(&self, name: &str, place: Place) -> Parsed<Meaning> {
        let found = self.scope.iter().rev().find(|(own, _)| own == name);
        found.map(|(_, meaning)| meaning.clone()).ok_or_else(|| self.unknown(name, place))
    }

    fn unknown(&self, name: &str, place: Place) -> Mistake {
        let is_near = |word: &&str| {
            let shared = name.chars().filter(|&letter| word.contains(letter)).count();
            name.len() > 2
                && word.get(..1) == name.get(..1)
                && word.len().abs_diff(name.len()) < 2
                && shared + 1 >= name.len()
        };
        let own = self.scope.iter().map(|(own, _)| own.as_str()).find(|own| own.eq_ignore_ascii_case(name));
        let remedy = match own.or_else(|| KEYWORDS.split(' ').find(is_near)) {
            Some(near) if near == name => format!("`{name}` cannot stand here; give it a line of its own"),
            Some(near) => format!("did you mean `{near}`?"),
            None if self.ended.iter().any(|(own, _)| own == name) => "a name ends with its block".to_owned(),
            None => format!("give it a range before it is used, as in `{name}: 1..100`"),
        };
        place.mistake(format!("`{name}` is not defined"), remedy)
    }
}

pub(super) fn fits(range: Range) -> Parsed<Range> {
    if [&range.low, &range.high]
        .iter()
        .filter_map(|end| end.value(&[]))
        .any(|end| i64::try_from(end).is_err())
    {
        let remedy = "a larger one is not negative, and has constant bounds, as in `1..10^100`";
        return Err(range.place.mistake("this range goes beyond a signed 64-bit integer", remedy));
    }
    Ok(range)
}
