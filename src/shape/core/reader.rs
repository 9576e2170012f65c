//! Reads an input by its shape: to validate it, to find its tests, and to list its values.

mod edges;
mod lists;
mod texts;
mod values;

use std::fmt;

use super::condition::EarlierRounds;
use super::ensemble::Gathered;
use super::expr::Expr;
pub(crate) use super::scanner::Strictness;
use super::scanner::{Departure, Scanned, Scanner};
use super::stock::Stock;
use super::syntax::{Choice, Count, Place, Range, Repeat, Shape, Slot, Statement};

type Bytes = std::ops::Range<usize>;

/// Where in an input it departs from its shape, and how.
#[derive(Clone, Debug)]
pub(crate) struct ShapeViolation {
    pub(crate) place: Place,
    pub(crate) cause: String,
}

impl fmt::Display for ShapeViolation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.place.line, self.place.column, self.cause)
    }
}

/// Where the tests of an input lie.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tests {
    /// Their number, if the input states it.
    pub(crate) count: Option<Bytes>,
    pub(crate) each: Vec<Bytes>,
}

/// A value's label and text, with the integers that were known when it was read, by slot.
pub(crate) type Sighting = (String, String, Vec<Option<i128>>);

struct InputReader<'a> {
    shape: &'a Shape,
    scanner: Scanner<'a>,
    /// By slot: its value, where the input states it, and where `values` keeps a length that it does not state.
    names: Vec<Option<i128>>,
    stated: Vec<Option<Bytes>>,
    kept_at: Vec<usize>,
    /// By slot: the elements so far of its list.
    elements: Vec<Vec<i128>>,
    totals: Vec<i128>,
    /// By condition.
    earlier: Vec<EarlierRounds>,
    stock: Stock,
    /// The letters that must come, and have come in the current string or grid.
    marks: Vec<usize>,
    /// Whether the current value is a part of one, which no space ends.
    is_part: bool,
    /// Whether the current line goes on after its last value.
    is_joined: bool,
    values: Option<Vec<i64>>,
    sightings: Option<Vec<Sighting>>,
    tests: Tests,
    /// The furthest that an attempt got which was then given up.
    furthest: Option<Departure>,
}

impl Shape {
    /// Checks an input. Without `tests` in the shape, it has none.
    pub(crate) fn read(&self, input: &[u8], strictness: Strictness) -> Result<Tests, ShapeViolation> {
        self.run(input, strictness, |_| {}).map(|reader| reader.tests)
    }

    /// The draws from which the generator would make this input.
    pub(crate) fn draws(&self, input: &[u8], strictness: Strictness) -> Result<Vec<i64>, ShapeViolation> {
        self.run(input, strictness, |reader| reader.values = Some(Vec::new()))
            .map(|reader| reader.values.unwrap_or_default())
    }

    /// Every value of an input that has the layout, and every length that it does not state.
    pub(crate) fn sightings(&self, input: &[u8]) -> Result<Vec<Sighting>, ShapeViolation> {
        let reader = self.run(input, Strictness::Layout, |reader| reader.sightings = Some(Vec::new()))?;
        Ok(reader.sightings.unwrap_or_default())
    }

    fn run<'a>(
        &'a self,
        input: &'a [u8],
        strictness: Strictness,
        prepare: fn(&mut InputReader<'a>),
    ) -> Result<InputReader<'a>, ShapeViolation> {
        let mut reader = InputReader {
            shape: self,
            scanner: Scanner::new(input, strictness, self.notation),
            names: vec![None; self.names.len()],
            stated: vec![None; self.names.len()],
            kept_at: vec![0; self.names.len()],
            elements: vec![Vec::new(); self.names.len()],
            totals: vec![0; self.sums.len()],
            earlier: vec![EarlierRounds::default(); self.conditions.len()],
            stock: Stock::default(),
            marks: Vec::new(),
            is_part: false,
            is_joined: false,
            values: None,
            sightings: None,
            tests: Tests::default(),
            furthest: None,
        };
        prepare(&mut reader);
        let last = match reader.block(&self.body) {
            Ok(()) if reader.scanner.is_at_end() => return Ok(reader),
            Ok(()) => reader.scanner.expected("the end of the input"),
            Err(departure) => departure,
        };
        let Departure { offset, cause } =
            reader.furthest.filter(|other| other.offset >= last.offset).unwrap_or(last);
        let lines = input[..offset].split(|&byte| byte == b'\n');
        let column =
            String::from_utf8_lossy(lines.clone().next_back().unwrap_or_default()).chars().count() + 1;
        Err(ShapeViolation { place: Place { line: lines.count(), column }, cause })
    }
}

fn depart<T>(offset: usize, cause: String) -> Scanned<T> {
    Err(Departure { offset, cause })
}

impl InputReader<'_> {
    fn minds_values(&self) -> bool {
        self.scanner.strictness > Strictness::Layout
    }

    fn keep(&mut self, value: i128) {
        if let Some(values) = &mut self.values {
            values.push(value.clamp(i64::MIN.into(), i64::MAX.into()) as i64);
        }
    }

    fn sight(&mut self, label: &str, text: &dyn fmt::Display) {
        if let Some(sightings) = &mut self.sightings {
            sightings.push((label.to_owned(), text.to_string(), self.names.clone()));
        }
    }

    fn kept(&self) -> usize {
        self.values.as_ref().map_or(0, Vec::len)
    }

    fn evaluate(&self, expr: &Expr) -> Scanned<i128> {
        let undefined = || depart(self.scanner.offset, "a bound or a count has no value here".to_owned());
        expr.value(&self.names).map_or_else(undefined, Ok)
    }

    fn check(&self, label: &str, value: i128, range: &Range, offset: usize) -> Scanned<()> {
        // A constant tells the kinds of line apart, so it belongs to the layout.
        if !self.minds_values() && range.low != range.high {
            return Ok(());
        }
        match (self.evaluate(&range.low)?, self.evaluate(&range.high)?) {
            (low, high) if (low..=high).contains(&value) => Ok(()),
            (low, high) if low == high => depart(offset, format!("{label} is {value}, and must be {low}")),
            (low, high) => depart(offset, format!("{label} is {value}, outside {low}..{high}")),
        }
    }

    fn bind(&mut self, slot: usize, value: i128, offset: usize) -> Scanned<()> {
        self.names[slot] = Some(value);
        for (index, condition) in self.shape.conditions.iter().enumerate() {
            if condition.trigger == Some(slot) && self.minds_values() {
                if !condition.admits(&self.names, &self.earlier, index) {
                    let Slot { text: name, units, .. } = &self.shape.names[slot];
                    let value =
                        units.map_or(value.to_string(), |units| (value as f64 / units as f64).to_string());
                    return depart(offset, format!("{name} is {value}, which breaks `{}`", condition.label));
                }
                condition.remember(&self.names, &mut self.earlier[index]);
            }
        }
        for (index, sum) in self.shape.sums.iter().enumerate() {
            if sum.trigger == slot && self.minds_values() {
                self.totals[index] = self.totals[index].saturating_add(self.evaluate(&sum.term)?);
                let total = self.shape.total(index, &self.totals);
                if total > sum.limit {
                    return depart(
                        offset,
                        format!("the sum of {} reaches {total}, above {}", sum.label, sum.limit),
                    );
                }
            }
        }
        Ok(())
    }

    fn forget(&mut self, slot: usize) {
        (self.names[slot], self.kept_at[slot]) = (None, self.kept());
        self.keep(0);
    }

    /// None if it is for the input to show. [`Self::close`] is then told what it showed.
    fn open(&mut self, count: &Count) -> Scanned<Option<usize>> {
        self.earlier[count.conditions.clone()].fill_with(EarlierRounds::default);
        if let Some(slot) = count.fresh {
            self.forget(slot);
        }
        if matches!(count.expr, Expr::Name(slot) if self.names[slot].is_none()) {
            return Ok(None);
        }
        self.size(count).map(Some)
    }

    fn begin_round(&mut self, count: &Count, earlier_rounds: usize) {
        if let Some(slot) = count.index {
            self.names[slot] = Some(earlier_rounds as i128 + 1);
        }
        if let Some(slot) = count.size {
            self.names[slot] = Some(self.stock.size);
        }
        for &slot in &count.beside {
            self.names[slot] = self.elements[slot].get(earlier_rounds).copied();
        }
    }

    fn size(&self, count: &Count) -> Scanned<usize> {
        let value = self.evaluate(&count.expr)?;
        usize::try_from(value).or_else(|_| depart(self.scanner.offset, format!("a count is {value}")))
    }

    fn close(&mut self, count: &Count, found: usize, label: &str, offset: usize) -> Scanned<()> {
        match count.expr {
            Expr::Name(slot) if self.names[slot].is_none() => {
                let name = &self.shape.names[slot];
                self.check(&name.text, found as i128, &name.range, offset)?;
                if let Some(value) =
                    self.values.as_mut().and_then(|values| values.get_mut(self.kept_at[slot]))
                {
                    *value = found as i64;
                }
                self.sight(&name.text, &found);
                self.bind(slot, found as i128, offset)
            }
            _ => match self.size(count)? {
                wanted if wanted == found => Ok(()),
                wanted => depart(offset, format!("{label} has length {found}, and must have {wanted}")),
            },
        }
    }

    /// If `read` fails, nothing has been read.
    fn tentatively(&mut self, read: impl FnOnce(&mut Self) -> Scanned<()>) -> Scanned<()> {
        let (scanner, totals, kept) = (self.scanner, self.totals.clone(), self.kept());
        let sighted = self.sightings.as_ref().map_or(0, Vec::len);
        let stock = self.stock.mark();
        let Err(departure) = read(self) else { return Ok(()) };
        self.stock.return_to(stock);
        (self.scanner, self.totals) = (scanner, totals);
        self.values.iter_mut().for_each(|values| values.truncate(kept));
        self.sightings.iter_mut().for_each(|sightings| sightings.truncate(sighted));
        Err(departure)
    }

    /// Says whether `body` could be read here.
    fn attempt(&mut self, body: &[Statement]) -> bool {
        let Err(departure) = self.tentatively(|reader| reader.block(body)) else { return true };
        self.furthest =
            self.furthest.take().filter(|other| other.offset >= departure.offset).or(Some(departure));
        false
    }

    fn block(&mut self, body: &[Statement]) -> Scanned<()> {
        body.iter().enumerate().try_for_each(|(place, statement)| match statement {
            Statement::Line(items) => self.rest_of_line(items),
            Statement::Joined(body) => {
                self.is_joined = true;
                let read = self.block(body);
                self.is_joined = false;
                read.and_then(|()| self.scanner.end_line())
            }
            Statement::Let(slot) => {
                self.forget(*slot);
                Ok(())
            }
            Statement::Repeat(repeat) => {
                self.repeat(repeat, body.get(place + 1).is_some_and(Statement::is_written_line))
            }
            Statement::Choice(choice) => self.choice(choice),
            Statement::Edges(graph) => self.edges(graph),
        })
    }

    /// If its count is for the input to show, it leaves the last line of that to a line that follows it.
    fn repeat(&mut self, repeat: &Repeat, is_followed: bool) -> Scanned<()> {
        let (wanted, first) = (self.open(&repeat.count)?, self.scanner.offset);
        let (mut rounds, mut gathered) = (0, Gathered::new(&repeat.count));
        self.marks.clear();
        while wanted != Some(rounds) {
            let start = self.scanner.offset;
            if repeat.is_tests {
                self.stock = Stock::default();
            }
            self.begin_round(&repeat.count, rounds);
            if wanted.is_some() {
                self.block(&repeat.body)?;
            } else if self.scanner.is_at_end()
                || repeat.end.as_ref().is_some_and(|end| self.scanner.is_at_line(end))
                || is_followed && self.scanner.is_on_last_line()
                || !self.attempt(&repeat.body)
            {
                break;
            }
            // Every later round would read nothing too.
            if self.scanner.offset == start {
                rounds = wanted.unwrap_or(rounds);
                break;
            }
            rounds += 1;
            gathered.add(&self.names);
            if repeat.is_tests {
                self.tests.each.push(start..self.scanner.offset);
            }
        }
        if let (true, Expr::Name(slot)) = (repeat.is_tests, &repeat.count.expr) {
            self.tests.count.clone_from(&self.stated[*slot]);
        }
        if let Some(row) = repeat.marked_row() {
            self.check_marks("the grid", row, first)?;
            self.check_frame("the grid", row, &String::from_utf8_lossy(self.scanner.since(first)), first)?;
        }
        for statement in &repeat.body {
            if let (Statement::Choice(choice), true) = (statement, rounds > 0 && self.minds_values()) {
                if let Some((_, memory)) = choice.missing(&self.earlier) {
                    let key = &self.shape.conditions[memory].label;
                    return depart(first, format!("no line of the block starts with {key}"));
                }
            }
        }
        self.close(&repeat.count, rounds, "the block", first)?;
        self.check_ensembles(&gathered, first)
    }

    /// Of the rounds that start at `offset`, and have just been read.
    fn check_ensembles(&self, gathered: &Gathered<'_>, offset: usize) -> Scanned<()> {
        let broken = self.minds_values().then(|| gathered.broken(&self.names)).flatten();
        broken.map_or(Ok(()), |(own, values)| {
            let fault = own.fault(values, &self.names);
            depart(offset, format!("the values from here on break `{}`: {fault}", own.label))
        })
    }

    fn choice(&mut self, choice: &Choice) -> Scanned<()> {
        for (index, kind) in choice.kinds.iter().enumerate() {
            self.keep(index as i128);
            if self.attempt(kind) {
                choice.note(index, &mut self.earlier);
                return Ok(());
            }
            self.values.as_mut().map(Vec::pop);
        }
        if self.furthest.as_ref().is_some_and(|other| other.offset == self.scanner.offset) {
            self.furthest = None;
        }
        Err(self.scanner.expected("one of the choice's kinds of line"))
    }
}
