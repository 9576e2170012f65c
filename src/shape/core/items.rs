//! Parses the values of a line: names, lists, numbers, strings and words.

use super::expr::{Expr, Operator};
use super::formula::fits;
use super::lexer::{self, Token};
use super::parser::{Meaning, Parsed, Parser};
use super::syntax::{Count, Float, Item, Notation, Place, Range, TextForm, TextSpec, ValueSpec};

const MOST_LENGTHS: usize = 8;
const MOST_DIGITS: i128 = 10_000_000;

impl Parser {
    pub(super) fn items(&mut self) -> Parsed<Vec<Item>> {
        let (first, mut items) = (self.shape.names.len(), Vec::new());
        loop {
            let (place, unseen) = (self.place(), self.unseen());
            let item = self.item()?;
            let is_open = item.lengths.last().is_some_and(|length| {
                length.fresh.is_some() || matches!(length.expr, Expr::Name(slot) if unseen.contains(&slot))
            });
            let has_spaces = matches!(&item.value, ValueSpec::Text(text) if text.alphabet.contains(&' '));
            items.push(item);
            if !self.take(",") {
                break;
            }
            if (is_open || has_spaces) && self.shape.notation == Notation::Plain {
                let cause = "this ends only where its line does, so no value can follow it";
                return Err(place.mistake(cause, "put it last on its line, or state a list's length first"));
            }
        }
        if self.take_word("where") {
            let (outer, index) =
                (self.scope.len(), items.iter().rev().find_map(|item| item.lengths.last()?.index));
            self.scope.extend(index.map(|slot| ("index".to_owned(), Meaning::Integer(slot))));
            self.list_length =
                self.shape.names[first..].iter().rev().find_map(|name| name.list_length.clone());
            let (stock_rules, last) = (self.conditions(first)?, items.len() - 1);
            items[last].stock_rules = stock_rules;
            self.list_length = None;
            self.scope.truncate(outer);
        }
        for item in &mut items {
            if let (Some(slot), Some(length)) = (item.slot, item.lengths.last_mut()) {
                (length.ensembles, self.ensembles) =
                    self.ensembles.drain(..).partition(|own| own.slots == [slot]);
            }
        }
        Ok(items)
    }

    fn unseen(&self) -> Vec<usize> {
        let slot = |(_, meaning): &(String, Meaning)| {
            if let Meaning::Unseen(slot) = *meaning { Some(slot) } else { None }
        };
        self.scope.iter().filter_map(slot).collect()
    }

    fn item(&mut self) -> Parsed<Item> {
        let (place, mut item) =
            (self.place(), Item::new(self.place(), "a value", ValueSpec::Word(Vec::new())));
        self.order(&mut item);
        let name = self.head(&mut item)?;
        self.order(&mut item);
        let (outer, conditions) = (self.scope.len(), self.shape.conditions.len());
        if let Some(length) = item.lengths.last_mut() {
            self.name_index(length, &["index"])?;
        }
        self.list_length =
            item.lengths.first().filter(|_| item.lengths.len() == 1).map(|length| length.expr.clone());
        if self.take_word("permutation") {
            item.distinct = true;
            item.value = self.permutation(&item, place)?;
        } else if self.take_word("among") {
            let (names, high) = self.among()?;
            item.among = Some(names);
            item.value = ValueSpec::Integer(Range { place, low: Expr::Number(1), high });
        } else {
            self.either_kind(&mut item)?;
        }
        self.scope.truncate(outer);
        let list_length = self.list_length.take();
        self.list_words(&mut item)?;
        item.distinct |= self.take_word("permutation");

        item.slot = self.slot(&item)?;
        if let Some(slot) = item.slot {
            let names = &mut self.shape.names;
            let is_beside = |own: &usize| list_length.is_some() && names[*own].list_length == list_length;
            names[slot].beside = (0..slot).filter(is_beside).collect();
            names[slot].list_length = list_length;
        }
        self.compare_rounds(&mut item, place)?;
        if let Some(length) = item.lengths.last_mut() {
            length.conditions = conditions..self.shape.conditions.len();
            let count = length.expr.clone();
            self.offer_names(&item, &count);
        }
        self.place_sequence(&mut item)?;
        self.place_square(&mut item)?;
        let (meaning, bounded) = match (item.lengths.first(), &item.value, item.slot) {
            (Some(length), ValueSpec::Text(text), _) => {
                // A length of its own is summed for each string.
                let times = item.lengths.iter().filter(|_| text.length.fresh.is_none());
                let letters = times
                    .fold(text.length.expr.clone(), |all, own| Operator::Multiply.of(all, own.expr.clone()));
                (Meaning::Strings(length.expr.clone(), letters), None)
            }
            (Some(length), _, slot) => (Meaning::Sequence(length.expr.clone(), slot), None),
            (None, ValueSpec::Text(text), _) => {
                (Meaning::Sequence(text.length.expr.clone(), None), text.length.fresh)
            }
            (None, value, Some(slot)) if item.among.is_some() || matches!(value, ValueSpec::Float(_)) => {
                (Meaning::Compared(slot), None)
            }
            (None, _, Some(slot)) => (Meaning::Integer(slot), Some(slot)),
            (None, _, None) => (Meaning::Other, None),
        };
        self.note_assumed(&item.label, bounded, matches!(item.value, ValueSpec::Text(_)));
        self.scope.extend(name.map(|name| (name, meaning)));
        Ok(item)
    }

    /// For a value that formulas may use. A plain list has none, so that it is drawn as a whole, which is quicker.
    fn slot(&mut self, item: &Item) -> Parsed<Option<usize>> {
        let is_used = self.constrained.contains(&item.label);
        match &item.value {
            ValueSpec::Integer(range) => {
                let is_needed =
                    item.lengths.is_empty() || self.varies_along(item, range) || item.digits > 0 || is_used;
                is_needed.then(|| self.new_slot(&item.label, range.clone())).transpose()
            }
            ValueSpec::Float(float) if is_used || item.sorted => self.float_slot(&item.label, float),
            _ => Ok(None),
        }
    }

    /// Whether the elements of a list each have their own `range`.
    pub(super) fn varies_along(&self, list: &Item, range: &Range) -> bool {
        let index = list.lengths.last().and_then(|length| length.index);
        let mut slots = [&range.low, &range.high].into_iter().flat_map(|end| end.slots());
        slots.any(|slot| Some(slot) == index || self.shape.names[slot].list_length.is_some())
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

    /// One kind of value, or several with `or` between them.
    fn either_kind(&mut self, item: &mut Item) -> Parsed<()> {
        let mut kinds = Vec::new();
        while kinds.is_empty() || self.take_word("or") {
            let mut kind = Item::new(self.place(), &item.label, ValueSpec::Word(Vec::new()));
            self.parts(&mut kind)?;
            kinds.push(kind);
        }
        if let [only] = &kinds[..] {
            (item.value, item.digits) = (only.value.clone(), only.digits);
            return Ok(());
        }
        for kind in &mut kinds {
            if kind.has_spaces() {
                return Err(kind
                    .place
                    .mistake("`or` chooses among single words", "for whole lines, use `choice`"));
            }
            kind.label = format!("a kind of {}", item.label);
            if let ValueSpec::Integer(range) = &kind.value {
                kind.slot = Some(self.new_slot(&kind.label, range.clone())?);
            }
        }
        item.value = ValueSpec::Either(kinds);
        Ok(())
    }

    /// One value, or several with `~` between them.
    fn parts(&mut self, item: &mut Item) -> Parsed<()> {
        self.value(item)?;
        if *self.peek() != Token::Mark("~") {
            return Ok(());
        }
        let label = format!("a part of {}", item.label);
        let mut parts = vec![Item {
            digits: std::mem::take(&mut item.digits),
            ..Item::new(item.place, &label, item.value.clone())
        }];
        loop {
            let last = parts.len() - 1;
            let is_fit = match &parts[last].value {
                ValueSpec::Integer(range) => {
                    parts[last].slot = Some(self.new_slot(&label, range.clone())?);
                    true
                }
                ValueSpec::Text(text) => !text.alphabet.contains(&' '),
                _ => true,
            };
            if !is_fit || last > 0 && parts[last - 1].runs_into(&parts[last]) {
                let remedy = "put a mark between two parts, as in `1..9 ~ \":\" ~ 1..9`";
                return Err(self.place().mistake("nothing shows where a part of this value ends", remedy));
            }
            if !self.take("~") {
                item.value = ValueSpec::Parts(parts);
                return Ok(());
            }
            parts.push(Item::new(self.place(), &label, ValueSpec::Word(Vec::new())));
            self.value(&mut parts[last + 1])?;
        }
    }

    fn value(&mut self, item: &mut Item) -> Parsed<()> {
        let is_negative = *self.peek() == Token::Mark("-");
        item.value = if self.take_word("string") {
            let length = self.count(&format!("the length of {}", item.label))?;
            ValueSpec::Text(self.text(length, false)?)
        } else if matches!(self.peek(), Token::Quoted(_))
            || *self.ahead(1 + usize::from(is_negative)) == Token::Mark("|")
        {
            self.words()?
        } else if let Some(big) = self.big_integer(&item.label)? {
            ValueSpec::Text(big)
        } else {
            self.number()?
        };
        if matches!(item.value, ValueSpec::Integer(_)) && self.take_word("digits") {
            item.digits = self.small_number("write it as `0..59 digits 2`")? as usize;
        }
        Ok(())
    }

    fn small_number(&mut self, remedy: &str) -> Parsed<u32> {
        let Token::Number(number @ 0..=15) = *self.peek() else {
            return Err(self.unexpected("a number up to 15", remedy));
        };
        self.advance();
        Ok(number as u32)
    }

    fn number(&mut self) -> Parsed<ValueSpec> {
        let is_float = self.take_word("float");
        let range = self.range()?;
        if !is_float && ![&range.low, &range.high].iter().any(|end| matches!(end, Expr::Decimal(_))) {
            return fits(range).map(ValueSpec::Integer);
        }
        const FORM: &str = "write it as `x: float 0..1 places 2`, or `places 0..6`";
        let mut float = Float { range, places: None, least_places: None };
        if self.take_word("places") {
            float.places = Some(self.small_number(FORM)?);
            if self.take("..") {
                let place = self.place();
                float.least_places = float.places.replace(self.small_number(FORM)?);
                if float.least_places > float.places {
                    return Err(place.mistake("this range is empty", "put the lower bound first"));
                }
            }
        }
        Ok(ValueSpec::Float(float))
    }

    /// Takes a range that goes beyond 64 bits. Such a number is a string of digits to the rest of the shape.
    fn big_integer(&mut self, label: &str) -> Parsed<Option<TextSpec>> {
        let (start, place) = (self.next, self.place());
        let end = |parser: &mut Self| {
            parser.operators = 0;
            digits(&parser.terms().ok()?)
        };
        let low = end(self).filter(|_| self.take(".."));
        let (high_start, high) = (self.next, low.as_ref().and_then(|_| end(self)));
        let is_big = |(low, high): &(String, String)| {
            high.parse::<i64>().is_err() && (low.len(), low) <= (high.len(), high)
        };
        let Some((low, high)) = low.zip(high).filter(is_big) else {
            self.next = start;
            return Ok(None);
        };
        self.last_high = (self.text_since(high_start), self.tokens[high_start].1);
        let [shortest, longest] = [&low, &high].map(|end| Expr::Number(end.len() as i128));
        let slot =
            self.new_slot(&format!("the length of {label}"), Range { place, low: shortest, high: longest })?;
        let length = Count { fresh: Some(slot), ..Count::new(place, Expr::Name(slot)) };
        Ok(Some(TextSpec {
            length,
            alphabet: ('0'..='9').collect(),
            form: TextForm::Number { low, high },
            frame: None,
        }))
    }

    fn words(&mut self) -> Parsed<ValueSpec> {
        let mut words = Vec::new();
        loop {
            let sign = if self.take("-") { "-" } else { "" };
            words.push(match self.peek() {
                Token::Quoted(word) if sign.is_empty() => lexer::unescaped(word),
                Token::Number(number) => format!("{sign}{number}"),
                _ => return Err(self.unexpected("a number or a word in quotes", "write it as `\"L\" | \"R\"`")),
            });
            self.advance();
            if !self.take("|") {
                return Ok(ValueSpec::Word(words));
            }
        }
    }
}

/// A constant that is not negative, written out. Beyond 128 bits, it is `c*10^k` or `10^k-1`.
fn digits(expr: &Expr) -> Option<String> {
    let exponent = |power: &Expr| match power {
        Expr::Binary(Operator::Power, base, exponent) if **base == Expr::Number(10) => exponent
            .value(&[])
            .filter(|exponent| (1..=MOST_DIGITS).contains(exponent))
            .map(|exponent| exponent as usize),
        _ => None,
    };
    match (expr, expr.value(&[]).filter(|&value| value >= 0)?) {
        (_, value) if value < 10i128.pow(37) => Some(value.to_string()),
        (Expr::Binary(Operator::Subtract, power, one), _) if **one == Expr::Number(1) => {
            Some("9".repeat(exponent(power)?))
        }
        (Expr::Binary(Operator::Multiply, factor, power), _) => {
            Some(digits(factor)? + &"0".repeat(exponent(power)?))
        }
        (power, _) => Some("1".to_owned() + &"0".repeat(exponent(power)?)),
    }
}
