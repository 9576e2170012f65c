//! Walks a shape, and writes one input.

mod names;

use std::io::Write;

use super::dice::{Connected, Dice, Position};
use super::mend::{make_distinct, make_graph};
use super::plan::{Impasse, Plan, Span};
use crate::model::shape::{
    Count, Edges, Expr, Float, Item, Mistake, Notation, Place, Range, Repeat, Shape, Statement, Value,
};
use crate::search::sample::Style;
use crate::search::tape::Draw;

/// The most values in an input, where each character of a string is one.
const MOST_VALUES: u64 = 50_000_000;

type Written<T> = Result<T, Mistake>;

/// Where the values come from.
pub(super) enum Supply<'a> {
    Dice(Dice),
    /// Zero follows the last of them.
    Replay {
        values: std::slice::Iter<'a, i64>,
        drawn: Vec<Draw>,
    },
}

impl<'a> Supply<'a> {
    pub(super) fn replay(values: &'a [i64]) -> Self {
        Self::Replay { values: values.iter(), drawn: Vec::new() }
    }

    /// Values that may lie outside their range. `record` is to be told what became of them.
    fn raw(&mut self, count: usize, roll: impl FnOnce(&mut Dice) -> Vec<i64>) -> Vec<i64> {
        match self {
            Self::Dice(dice) => roll(dice),
            Self::Replay { values, .. } => values.copied().chain(std::iter::repeat(0)).take(count).collect(),
        }
    }

    fn record(&mut self, values: &[i64], (low, high): (i64, i64)) {
        if let Self::Replay { drawn, .. } = self {
            drawn.extend(values.iter().map(|&value| Draw { value, low, high }));
        }
    }

    fn one(&mut self, (low, high): (i64, i64), roll: impl FnOnce(&mut Dice) -> i64) -> i64 {
        let value = match self {
            Self::Dice(dice) => roll(dice),
            Self::Replay { values, .. } => values.next().copied().unwrap_or_default(),
        };
        self.record(&[value.clamp(low, high)], (low, high));
        value.clamp(low, high)
    }

    fn style(&mut self) -> Style {
        if let Self::Dice(dice) = self { dice.style() } else { Style::Random }
    }

    fn drawn(&mut self) -> Option<&mut Vec<Draw>> {
        if let Self::Replay { drawn, .. } = self { Some(drawn) } else { None }
    }
}

/// One round of a block.
#[derive(Clone, Copy)]
struct Round {
    position: Position,
    style: Style,
    is_test: bool,
}

pub(super) struct Writer<'a> {
    shape: &'a Shape,
    plan: &'a Plan,
    supply: Supply<'a>,
    /// By slot: its value, and the same as a span, or all that it can be while it has none.
    names: Vec<Option<i128>>,
    spans: Vec<Span>,
    totals: Vec<i128>,
    /// From the outermost block in.
    rounds: Vec<Round>,
    /// How many more values the input may have. None once it has too many.
    room: Option<u64>,
    /// While the input is only weighed: how many rounds the current one stands for.
    stands_for: Option<u64>,
    watch: Option<Watch>,
    text: Vec<u8>,
    line_begun: bool,
}

/// Follows one draw of a replay to the lists that it counts.
struct Watch {
    draw: usize,
    /// The slot that has its value at present.
    slot: Option<usize>,
    /// For each list, the draw at which each element starts, and the one after the last.
    lists: Vec<Vec<usize>>,
}

impl<'a> Writer<'a> {
    pub(super) fn new(shape: &'a Shape, plan: &'a Plan, supply: Supply<'a>) -> Self {
        let room = match &supply {
            Supply::Dice(_) => MOST_VALUES,
            // A value that has slid into the place of a count must not make an input far larger than the last.
            Supply::Replay { values, .. } => 4 * values.len() as u64 + 100,
        };
        Self {
            shape,
            plan,
            supply,
            names: vec![None; shape.names.len()],
            spans: plan.spans.clone(),
            totals: vec![0; shape.sums.len()],
            rounds: Vec::new(),
            room: Some(room),
            stands_for: None,
            watch: None,
            text: Vec::new(),
            line_begun: false,
        }
    }

    /// The input, and in a replay its draws.
    pub(super) fn write(mut self) -> Written<(Vec<u8>, Vec<Draw>)> {
        self.block(&self.shape.body)?;
        Ok((self.text, self.supply.drawn().map(std::mem::take).unwrap_or_default()))
    }

    /// Fails if the input would be enormous. It draws no list, and one round of each block.
    pub(super) fn weigh(mut self) -> Written<()> {
        self.stands_for = Some(1);
        self.block(&self.shape.body)
            .or_else(|mistake| if self.room.is_some() { Ok(()) } else { Err(mistake) })
    }

    /// Where the elements start in each list that the draw at `draw` counts, and where the last ends.
    pub(super) fn lists_counted_by(mut self, draw: usize) -> Vec<Vec<usize>> {
        self.watch = Some(Watch { draw, slot: None, lists: Vec::new() });
        let watch = self.block(&self.shape.body).ok().and(self.watch);
        watch.map(|watch| watch.lists).unwrap_or_default()
    }

    fn draws_so_far(&mut self) -> usize {
        self.supply.drawn().map_or(0, |drawn| drawn.len())
    }

    /// Tells the watch of a list that has just been drawn.
    fn note_list(&mut self, count: &Count, starts: impl IntoIterator<Item = usize>) {
        let end = self.draws_so_far();
        if let Some(watch) = &mut self.watch
            && watch.slot.is_some_and(|slot| count.expr.slots().contains(&slot))
        {
            watch.lists.push(starts.into_iter().chain([end]).collect());
        }
    }

    fn charge(&mut self, values: u64, place: Place) -> Written<()> {
        let values = values.saturating_mul(self.stands_for.unwrap_or(1));
        self.room = self.room.and_then(|room| room.checked_sub(values));
        self.room.ok_or_else(|| {
            let cause = format!("an input could have more than {} million values", MOST_VALUES / 1_000_000);
            place.mistake(cause, "lower the bounds, or limit a total, as in `sum n <= 2e5`")
        })?;
        Ok(())
    }

    fn block(&mut self, body: &'a [Statement]) -> Written<()> {
        body.iter().try_for_each(|statement| match statement {
            Statement::Line(items) => self.rest_of_line(items),
            Statement::Let(slot) => self.draw_name(*slot).map(drop),
            Statement::Repeat(repeat) => self.repeat(repeat),
            Statement::Choice(alternatives) => {
                let kinds = alternatives.len();
                let index = self.supply.one((0, kinds as i64 - 1), |dice| dice.one_of(kinds));
                self.block(&alternatives[index as usize])
            }
            Statement::Edges(graph) => self.edges(graph),
        })
    }

    fn count(&mut self, count: &Count) -> Written<usize> {
        count.fresh.map(|slot| self.draw_name(slot)).transpose()?;
        let value = count.expr.value(&self.names).filter(|&value| value >= 0);
        let value = value.ok_or_else(|| Impasse::NegativeCount.at(count.place))?;
        Ok(value.min(i64::MAX.into()) as usize)
    }

    /// A count of things that take room.
    fn length(&mut self, count: &Count) -> Written<usize> {
        let length = self.count(count)?;
        self.charge(length as u64, count.place).map(|()| length)
    }

    /// Runs `body` as each of the rounds, or while weighing as the first.
    fn rounds(
        &mut self,
        of: &Count,
        mut round: Round,
        mut body: impl FnMut(&mut Self) -> Written<()>,
    ) -> Written<()> {
        let (outer, count, mut starts) = (self.stands_for, round.position.of, Vec::new());
        self.stands_for = outer.map(|rounds| rounds.saturating_mul(count as u64));
        for index in 0..if outer.is_some() { count.min(1) } else { count } {
            round.position.index = index;
            if self.watch.is_some() {
                starts.push(self.draws_so_far());
            }
            self.rounds.push(round);
            body(self)?;
            self.rounds.pop();
        }
        self.stands_for = outer;
        self.note_list(of, starts);
        Ok(())
    }

    fn round(&mut self, of: usize) -> Round {
        Round { position: Position { index: 0, of }, style: self.supply.style(), is_test: false }
    }

    fn repeat(&mut self, repeat: &'a Repeat) -> Written<()> {
        let count = self.length(&repeat.count)?;
        let round = Round { is_test: repeat.is_tests, ..self.round(count) };
        self.rounds(&repeat.count, round, |writer| writer.block(&repeat.body))
    }

    fn edges(&mut self, graph: &'a Edges) -> Written<()> {
        let (vertices, count) = (self.count(&graph.vertices)?, self.length(&graph.edges)?);
        if let Supply::Dice(_) = self.supply {
            // The dice shuffle every vertex, used or not.
            self.charge(vertices as u64, graph.vertices.place)?;
        }
        let connected = if graph.connected { Connected::Yes } else { Connected::Maybe };
        if count > vertices.saturating_mul(vertices.saturating_sub(1)) / 2 {
            return Err(Impasse::TooManyEdges.at(graph.edges.place));
        }
        if graph.connected && count + 1 < vertices {
            return Err(Impasse::TooFewEdges.at(graph.edges.place));
        }
        let round = self.round(count);
        if self.stands_for.is_some() {
            return self.rounds(&graph.edges, round, |writer| writer.rest_of_line(&graph.items));
        }

        // The ends are known only once all of them are mended, so the rest of each line is set aside.
        let first = graph.first as i64;
        let range = (first, first + vertices as i64 - 1);
        let rolled = if let Supply::Dice(dice) = &mut self.supply {
            dice.edges(vertices, count, connected)
        } else {
            Vec::new()
        };
        let (mut rolled, before) = (rolled.into_iter(), std::mem::take(&mut self.text));
        let (mut ends, mut recorded_at) = (Vec::new(), Vec::new());
        self.rounds(&graph.edges, round, |writer| {
            let roll = |_: &mut Dice| {
                rolled
                    .next()
                    .into_iter()
                    .flat_map(<[usize; 2]>::from)
                    .map(|end| end as i64 - 1 + first)
                    .collect()
            };
            let pair = writer.supply.raw(2, roll);
            ends.push((pair[0].saturating_sub(first), pair[1].saturating_sub(first)));
            recorded_at.extend(writer.supply.drawn().map(|drawn| drawn.len()));
            writer.supply.record(&pair, range);
            writer.line_begun = true;
            writer.rest_of_line(&graph.items)
        })?;
        let rests = std::mem::replace(&mut self.text, before);
        let lines = make_graph(&ends, vertices, connected)
            .into_iter()
            .zip(rests.split_inclusive(|&byte| byte == b'\n'));
        for (index, ((from, to), rest)) in lines.enumerate() {
            let (from, to) = (from as i64 + first, to as i64 + first);
            let _ = write!(self.text, "{from} {to}");
            self.text.extend(rest);
            if let Some(drawn) = self.supply.drawn() {
                (drawn[recorded_at[index]].value, drawn[recorded_at[index] + 1].value) = (from, to);
            }
        }
        Ok(())
    }

    fn is_leetcode(&self) -> bool {
        self.shape.notation == Notation::LeetCode
    }

    fn separate(&mut self) {
        if std::mem::replace(&mut self.line_begun, true) {
            self.text.push(if self.is_leetcode() { b'\n' } else { b' ' });
        }
    }

    fn rest_of_line(&mut self, items: &'a [Item]) -> Written<()> {
        for item in items {
            if item.lengths.is_empty() || self.is_leetcode() {
                self.separate();
            }
            self.nested(item, &item.lengths)?;
        }
        self.text.push(b'\n');
        self.line_begun = false;
        Ok(())
    }

    fn before_element(&mut self, index: usize) {
        if !self.is_leetcode() {
            self.separate();
        } else if index > 0 {
            self.text.push(b',');
        }
    }

    /// A list, or with no `lengths` one value.
    fn nested(&mut self, item: &'a Item, lengths: &'a [Count]) -> Written<()> {
        let Some((count, inner)) = lengths.split_first() else { return self.single(item) };
        let (length, first) = (self.length(count)?, self.draws_so_far());
        self.text.extend(self.is_leetcode().then_some(b'['));
        if let (Value::Integer(range), []) = (&item.value, inner) {
            for (index, value) in self.integers(item, range, length)?.into_iter().enumerate() {
                self.before_element(index);
                let _ = write!(self.text, "{value}");
            }
            self.note_list(count, first..first + length);
        } else {
            let round = self.round(length);
            self.rounds(count, round, |writer| {
                writer.before_element(writer.rounds.last().map_or(0, |round| round.position.index));
                writer.nested(item, inner)
            })?;
        }
        self.text.extend(self.is_leetcode().then_some(b']'));
        Ok(())
    }

    fn bounds(&self, range: &Range) -> Written<(i64, i64)> {
        let end = |expr: &Expr| Some(expr.value(&self.names)?.clamp(i64::MIN.into(), i64::MAX.into()) as i64);
        let ends = end(&range.low).zip(end(&range.high)).filter(|(low, high)| low <= high);
        ends.ok_or_else(|| Impasse::EmptyRange.at(range.place))
    }

    fn integers(&mut self, item: &Item, range: &Range, length: usize) -> Written<Vec<i64>> {
        if length == 0 || self.stands_for.is_some() {
            return Ok(Vec::new());
        }
        let (low, high) = self.bounds(range)?;
        let mut values;
        if item.distinct {
            if length as u64 - 1 > high.abs_diff(low) {
                return Err(Impasse::TooFewValues.at(range.place));
            }
            values = self.supply.raw(length, |dice| dice.distinct((low, high), length));
            make_distinct(&mut values, (low, high));
        } else {
            values = self.supply.raw(length, |dice| dice.list((low, high), length));
            values.iter_mut().for_each(|value| *value = (*value).clamp(low, high));
        }
        if item.sorted {
            values.sort_unstable();
        }
        self.supply.record(&values, (low, high));
        Ok(values)
    }

    /// Draws a value that is in no list of integers, in the style of the block around it.
    fn draw_single(&mut self, range: (i64, i64), within: (i64, i64)) -> i64 {
        let round = self.rounds.last().copied().filter(|round| !round.is_test);
        self.supply.one(range, |dice| {
            let style = round.map_or_else(|| dice.style(), |round| round.style);
            dice.single(within, style, round.map(|round| round.position))
        })
    }

    fn single(&mut self, item: &Item) -> Written<()> {
        match &item.value {
            Value::Integer(_) => {
                let value = item.slot.map(|slot| self.draw_name(slot)).transpose()?;
                let _ = write!(self.text, "{}", value.unwrap_or_default());
            }
            Value::Float(float) => self.float(float)?,
            Value::Text { length, alphabet } => self.string(length, alphabet)?,
            Value::Word(words) => {
                let index = self.supply.one((0, words.len() as i64 - 1), |dice| dice.one_of(words.len()));
                self.text.extend(words[index as usize].bytes());
            }
        }
        Ok(())
    }

    fn float(&mut self, float: &Float) -> Written<()> {
        let (range, units) = (&float.range, float.units());
        let empty = || Impasse::EmptyRange.at(range.place);
        let (low, high) = range.low.real(&self.names).zip(range.high.real(&self.names)).ok_or_else(empty)?;
        // Rounding may step outside the range, by one unit at most.
        let [mut first, mut last] = [low, high].map(|end| (end * units).round().clamp(-9e18, 9e18) as i64);
        first += i64::from((first as f64 / units) < low);
        last -= i64::from(last as f64 / units > high);
        if first > last {
            return Err(empty());
        }
        let value = self.draw_single((first, last), (first, last));
        let (size, one, sign) = (value.unsigned_abs(), units as u64, if value < 0 { "-" } else { "" });
        let _ = match float.digits() as usize {
            0 => write!(self.text, "{value}"),
            digits => write!(self.text, "{sign}{}.{:0digits$}", size / one, size % one),
        };
        Ok(())
    }

    fn string(&mut self, count: &Count, alphabet: &[char]) -> Written<()> {
        let (length, first) = (self.length(count)?, self.draws_so_far());
        if self.stands_for.is_some() {
            return Ok(());
        }
        let (range, is_quoted) = ((0, alphabet.len() as i64 - 1), self.is_leetcode());
        let mut letters = self.supply.raw(length, |dice| dice.letters(alphabet.len(), length));
        letters.iter_mut().for_each(|letter| *letter = (*letter).clamp(range.0, range.1));
        self.supply.record(&letters, range);
        self.note_list(count, first..first + length);
        self.text.extend(is_quoted.then_some(b'"'));
        for letter in letters.into_iter().map(|index| alphabet[index as usize]) {
            self.text.extend((is_quoted && matches!(letter, '"' | '\\')).then_some(b'\\'));
            self.text.extend(letter.encode_utf8(&mut [0; 4]).bytes());
        }
        self.text.extend(is_quoted.then_some(b'"'));
        Ok(())
    }
}
