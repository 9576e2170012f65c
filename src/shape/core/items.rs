//! Parses the parts of a line: names, ranges, strings and expressions.

use super::expr::{Expr, Operator};
use super::lexer::{self, Token};
use super::parser::{Meaning, Parsed, Parser};
use super::syntax::{Count, Float, Item, Mistake, Place, Range, ValueSpec};

const MOST_OPERATORS: usize = 200;
const MOST_LENGTHS: usize = 8;
const KEYWORDS: &str = "tests repeat choice let grid tree graph sum string float permutation sorted distinct";

impl Parser {
    pub(super) fn items(&mut self) -> Parsed<Vec<Item>> {
        let mut items = vec![self.item()?];
        while self.take(",") {
            items.push(self.item()?);
        }
        Ok(items)
    }

    fn item(&mut self) -> Parsed<Item> {
        let (place, value) = (self.place(), ValueSpec::Word(Vec::new()));
        let label = "a value".to_owned();
        let mut item = Item { label, slot: None, lengths: Vec::new(), sorted: false, distinct: false, value };
        self.order(&mut item);
        let name = self.head(&mut item)?;
        self.order(&mut item);
        item.value = if self.take_word("permutation") {
            item.distinct = true;
            self.permutation(&item, place)?
        } else {
            self.value(&item.label)?
        };
        self.order(&mut item);
        if self.take_word("permutation") {
            item.distinct = true;
        }
        let is_integer_list = !item.lengths.is_empty() && matches!(item.value, ValueSpec::Integer(_));
        if (item.sorted || item.distinct) && !is_integer_list {
            let cause = "only a list of integers can be sorted, distinct or a permutation";
            return Err(place.mistake(cause, "write it as `a[n]: 1..100 distinct`"));
        }

        let meaning = match (item.lengths.first(), &item.value) {
            (Some(length), _) | (None, ValueSpec::Text { length, .. }) => {
                Meaning::Sequence(length.expr.clone())
            }
            (None, ValueSpec::Integer(range)) => {
                let slot = self.new_slot(&item.label, range.clone())?;
                item.slot = Some(slot);
                Meaning::Integer(slot)
            }
            (None, _) => Meaning::Other,
        };
        self.scope.extend(name.map(|name| (name, meaning)));
        Ok(item)
    }

    fn order(&mut self, item: &mut Item) {
        for _ in 0..2 {
            item.sorted |= self.take_word("sorted");
            item.distinct |= self.take_word("distinct");
        }
    }

    /// Takes `name[n]:`, if the item starts so.
    fn head(&mut self, item: &mut Item) -> Parsed<Option<String>> {
        let (Token::Word(name), Token::Mark(":" | "[")) = (self.peek().clone(), self.ahead(1)) else {
            return Ok(None);
        };
        self.advance();
        while item.lengths.len() < MOST_LENGTHS && self.take("[") {
            item.lengths.push(self.count(&format!("the length of {name}"))?);
            self.expect("]", "write a list as `a[n]: 1..100`")?;
        }
        self.expect(":", "write a list as `a[n]: 1..100`")?;
        item.label.clone_from(&name);
        Ok(Some(name))
    }

    fn permutation(&mut self, item: &Item, place: Place) -> Parsed<ValueSpec> {
        if matches!(self.peek(), Token::Number(_)) {
            return self.whole_range().map(ValueSpec::Integer);
        }
        let no_list = || place.mistake("a permutation is a list", "write it as `p[n]: permutation`");
        let high = item.lengths.last().ok_or_else(no_list)?.expr.clone();
        Ok(ValueSpec::Integer(Range { place, low: Expr::Number(1), high }))
    }

    fn value(&mut self, label: &str) -> Parsed<ValueSpec> {
        if self.take_word("string") {
            let length = self.count(&format!("the length of {label}"))?;
            return Ok(ValueSpec::Text { length, alphabet: self.alphabet()? });
        }
        if matches!(self.peek(), Token::Quoted(_)) {
            return self.words();
        }
        let is_float = self.take_word("float");
        let range = self.range()?;
        if !is_float && ![&range.low, &range.high].iter().any(|end| matches!(end, Expr::Decimal(_))) {
            return fits(range).map(ValueSpec::Integer);
        }
        let mut places = None;
        if self.take_word("places") {
            let Token::Number(digits @ 0..=15) = *self.peek() else {
                return Err(self.unexpected("a number up to 15", "write it as `x: float 0..1 places 2`"));
            };
            self.advance();
            places = Some(digits as u32);
        }
        Ok(ValueSpec::Float(Float { range, places }))
    }

    fn words(&mut self) -> Parsed<ValueSpec> {
        let mut words = Vec::new();
        loop {
            let Token::Quoted(word) = self.peek() else {
                return Err(self.unexpected("a word in quotes", "write it as `\"L\" | \"R\"`"));
            };
            words.push(lexer::unescaped(word));
            self.advance();
            if !self.take("|") {
                return Ok(ValueSpec::Word(words));
            }
        }
    }

    pub(super) fn alphabet(&mut self) -> Parsed<Vec<char>> {
        let Token::Quoted(text) = self.peek() else {
            return Err(self.unexpected("an alphabet", "list its characters in quotes, as in \"a-z\""));
        };
        let alphabet = lexer::alphabet(text, self.place());
        self.advance();
        alphabet
    }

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
        if range.low == range.high {
            return Ok(Count { place, expr: range.low, fresh: None });
        }
        let slot = self.new_slot(label, range)?;
        Ok(Count { place, expr: Expr::Name(slot), fresh: Some(slot) })
    }

    pub(super) fn stated_count(&mut self) -> Parsed<Count> {
        Ok(Count { place: self.place(), expr: self.whole()?, fresh: None })
    }

    /// One expression is a range of one value.
    fn range(&mut self) -> Parsed<Range> {
        let (place, low) = (self.place(), self.bound()?);
        let high = if self.take("..") { self.bound()? } else { low.clone() };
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

    fn bound(&mut self) -> Parsed<Expr> {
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

    fn chain(
        &mut self,
        operators: [(&'static str, Operator); 2],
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

    fn terms(&mut self) -> Parsed<Expr> {
        self.chain([("+", Operator::Add), ("-", Operator::Subtract)], Self::factors)
    }

    fn factors(&mut self) -> Parsed<Expr> {
        self.chain([("*", Operator::Multiply), ("/", Operator::Divide)], Self::power)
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
            Token::Word(word) if ["min", "max"].contains(&&*word) && self.take("(") => {
                let operator = if word == "min" { Operator::Min } else { Operator::Max };
                let left = self.nested(Self::terms)?;
                self.expect(",", "write it as `min(n, 100)`")?;
                operator.of(left, self.nested(Self::terms)?)
            }
            Token::Word(word) if word == "len" && self.take("(") => self.length()?,
            Token::Word(name) => return self.integer(&name, place),
            _ => self.nested(Self::terms)?,
        };
        self.expect(")", "close the bracket").map(|()| inner)
    }

    fn length(&mut self) -> Parsed<Expr> {
        let meaning = match self.peek() {
            Token::Word(name) => self.meaning(name, self.place())?,
            _ => Meaning::Other,
        };
        let Meaning::Sequence(length) = meaning else {
            return Err(self.unexpected("a list or a string", "write it as `len(s)`"));
        };
        self.advance();
        Ok(length)
    }

    fn integer(&self, name: &str, place: Place) -> Parsed<Expr> {
        let (cause, remedy) = match self.meaning(name, place)? {
            Meaning::Integer(slot) => return Ok(Expr::Name(slot)),
            Meaning::Unseen(_) => {
                ("is not known yet", format!("use it as a length first, as in `a[{name}]`"))
            }
            Meaning::Sequence(_) => ("is not a single integer", format!("its length is `len({name})`")),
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

fn fits(range: Range) -> Parsed<Range> {
    if [&range.low, &range.high]
        .iter()
        .filter_map(|end| end.value(&[]))
        .any(|end| i64::try_from(end).is_err())
    {
        let remedy = "write longer numbers as `string 1..100 \"0-9\"`";
        return Err(range.place.mistake("this range goes beyond a signed 64-bit integer", remedy));
    }
    Ok(range)
}
