//! Walks a shape, and writes one input.

mod conditions;
mod names;
mod stock;
mod strings;
mod supply;
mod values;

use std::collections::HashMap;
use std::io::Write;

pub(super) use self::supply::Supply;
use super::dice::{Dice, ListPosition};
use super::impasse::Impasse;
use super::mend::{make_graph, make_route};
use super::plan::{ShapePlan, edges_per_pair};
use super::span::Span;
use crate::base::Cancel;
use crate::shape::{
    Choice, Count, Draw, EarlierRounds, Edges, Gathered, Mistake, Place, Repeat, Shape, Statement, Stock,
    Style,
};

/// The most values in an input, where each character of a string is one.
const MOST_VALUES: u64 = 50_000_000;

type Written<T> = Result<T, Mistake>;

/// One round of a block.
#[derive(Clone, Copy)]
struct BlockRound {
    position: ListPosition,
    style: Style,
    is_test: bool,
}

pub(super) struct Writer<'a> {
    shape: &'a Shape,
    plan: &'a ShapePlan,
    supply: Supply<'a>,
    /// By slot: its value, and the same as a span, or all that it can be while it has none.
    names: Vec<Option<i128>>,
    spans: Vec<Span>,
    /// By slot: the elements so far of its list.
    elements: Vec<Vec<i128>>,
    /// By slot: what the dice have chosen ahead for each round of an ensemble.
    planned: Vec<Vec<i64>>,
    stock: Stock,
    /// The slots of the current line that name a thing of the stock, each with what the dice have chosen for it.
    from_stock: Vec<(usize, i64)>,
    /// Where the search for a value that the stock lacks goes on.
    absent_from: i64,
    totals: Vec<i128>,
    /// By condition: the earlier rounds, and for `distinct`, by the values before the last, where free ones start.
    earlier: Vec<EarlierRounds>,
    free_from: Vec<HashMap<Vec<i128>, i64>>,
    /// The letters that are yet to come in the current string or grid.
    missing_marks: Vec<i64>,
    /// From the outermost block in.
    rounds: Vec<BlockRound>,
    /// How many more values the input may have. None once it has too many.
    room: Option<u64>,
    /// While the input is only weighed: how many rounds the current one stands for.
    stands_for: Option<u64>,
    /// How many values have been tried in vain for a condition.
    tried: u64,
    /// Wraps around each time that `cancel` is looked at.
    steps: u8,
    pub(super) cancel: Option<&'a Cancel>,
    watch: Option<CountFollower>,
    text: Vec<u8>,
    /// What the next line may not be, since that would end the block at this place.
    end: Option<(&'a str, Place)>,
    line_begun: bool,
    /// Whether the current line goes on after its last value.
    is_joined: bool,
}

/// Follows one draw of a replay to the lists that it counts.
struct CountFollower {
    draw: usize,
    /// The slot that has its value at present.
    slot: Option<usize>,
    /// For each list, the draw at which each element starts, and the one after the last.
    lists: Vec<Vec<usize>>,
}

impl<'a> Writer<'a> {
    pub(super) fn new(shape: &'a Shape, plan: &'a ShapePlan, supply: Supply<'a>) -> Self {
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
            elements: vec![Vec::new(); shape.names.len()],
            planned: vec![Vec::new(); shape.names.len()],
            stock: Stock::default(),
            from_stock: Vec::new(),
            absent_from: i64::MIN,
            totals: vec![0; shape.sums.len()],
            earlier: vec![EarlierRounds::default(); shape.conditions.len()],
            free_from: vec![HashMap::new(); shape.conditions.len()],
            missing_marks: Vec::new(),
            rounds: Vec::new(),
            room: Some(room),
            stands_for: None,
            tried: 0,
            steps: 0,
            cancel: None,
            watch: None,
            text: Vec::new(),
            end: None,
            line_begun: false,
            is_joined: false,
        }
    }

    /// The input, and in a replay its draws.
    pub(super) fn write(&mut self) -> Written<(Vec<u8>, Vec<Draw>)> {
        self.block(&self.shape.body)?;
        Ok((std::mem::take(&mut self.text), self.supply.drawn().map(std::mem::take).unwrap_or_default()))
    }

    /// A measure of the time that it has taken.
    pub(super) fn effort(&self) -> u64 {
        self.tried + MOST_VALUES - self.room.unwrap_or_default()
    }

    /// Fails once the work is cancelled. It looks at the flag now and then.
    fn heed_cancel(&mut self, place: Place) -> Written<()> {
        self.steps = self.steps.wrapping_add(1);
        match self.cancel.filter(|cancel| self.steps == 0 && cancel.is_cancelled()) {
            Some(_) => Err(place.mistake("the work was cancelled here", "run the command again")),
            None => Ok(()),
        }
    }

    /// About how many values the input has, unless that is enormous. It draws no list, and one round of each block.
    pub(super) fn weigh(mut self) -> Written<u64> {
        self.stands_for = Some(1);
        match (self.block(&self.shape.body), self.room) {
            (Err(mistake), None) => Err(mistake),
            (_, room) => Ok(MOST_VALUES - room.unwrap_or_default()),
        }
    }

    /// Where the elements start in each list that the draw at `draw` counts, and where the last ends.
    pub(super) fn lists_counted_by(mut self, draw: usize) -> Vec<Vec<usize>> {
        self.watch = Some(CountFollower { draw, slot: None, lists: Vec::new() });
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
            Statement::Line(items) => self.line(items),
            Statement::Joined(body) => self.joined(body),
            Statement::Let(slot) => self.draw_name(*slot).map(drop),
            Statement::Repeat(repeat) => self.repeat(repeat),
            Statement::Choice(choice) if self.stands_for.is_some() => self.weigh_choice(&choice.kinds),
            Statement::Choice(choice) => self.choice(choice),
            Statement::Edges(graph) => self.edges(graph),
        })
    }

    /// The last round takes the kind that must come, if no other has.
    fn choice(&mut self, choice: &'a Choice) -> Written<()> {
        let is_last = self.rounds.last().is_some_and(|round| round.position.index + 1 == round.position.of);
        let kind = match choice.missing(&self.earlier).filter(|_| is_last) {
            Some((kind, _)) => {
                self.supply.one((kind as i64, kind as i64), |_| 0);
                self.block(&choice.kinds[kind]).map(|()| kind)
            }
            None => {
                // A choice has no place of its own, so all share one that no value has.
                let kind = self.draw_kind(choice.kinds.len(), Place { line: 0, column: 1 });
                self.kind_in_stock(&choice.kinds, kind)
            }
        }?;
        choice.note(kind, &mut self.earlier);
        Ok(())
    }

    /// Charges for the largest kind of line, since any round may choose it.
    fn weigh_choice(&mut self, alternatives: &'a [Vec<Statement>]) -> Written<()> {
        let (room, totals, mut least) = (self.room, self.totals.clone(), self.room);
        for alternative in alternatives {
            (self.room, self.totals) = (room, totals.clone());
            self.block(alternative)?;
            least = least.min(self.room);
        }
        self.room = least;
        Ok(())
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
        mut round: BlockRound,
        mut body: impl FnMut(&mut Self) -> Written<()>,
    ) -> Written<()> {
        let (outer, count, mut starts) = (self.stands_for, round.position.of, Vec::new());
        self.stands_for = outer.map(|rounds| rounds.saturating_mul(count as u64));
        self.earlier[of.conditions.clone()].fill_with(EarlierRounds::default);
        self.free_from[of.conditions.clone()].fill_with(HashMap::new);
        let mut gathered = Gathered::new(of);
        of.ensembles.iter().filter(|_| outer.is_none()).for_each(|ensemble| self.plan_ahead(ensemble, count));
        for index in 0..if outer.is_some() { count.min(1) } else { count } {
            self.heed_cancel(of.place)?;
            round.position.index = index;
            if round.is_test {
                self.stock = Stock::default();
            }
            of.size.into_iter().for_each(|slot| self.set(slot, self.stock.size.min(i64::MAX.into()) as i64));
            of.index.into_iter().for_each(|slot| self.set(slot, index as i64 + 1));
            for &slot in &of.beside {
                self.elements[slot]
                    .get(index)
                    .copied()
                    .into_iter()
                    .for_each(|value| self.set(slot, value as i64));
            }
            if self.watch.is_some() {
                starts.push(self.draws_so_far());
            }
            self.rounds.push(round);
            body(self)?;
            self.rounds.pop();
            gathered.add(&self.names);
        }
        self.stands_for = outer;
        self.note_list(of, starts);
        let broken = outer.is_none().then(|| gathered.broken(&self.names)).flatten();
        broken.map_or(Ok(()), |(ensemble, _)| Err(Impasse::Ensemble.at(ensemble.place)))
    }

    fn round(&mut self, of: usize) -> BlockRound {
        BlockRound { position: ListPosition { index: 0, of }, style: self.supply.style(), is_test: false }
    }

    fn repeat(&mut self, repeat: &'a Repeat) -> Written<()> {
        let count = self.length(&repeat.count)?;
        if let Some(row) = repeat.marked_row() {
            self.begin_marks(row);
            if count == 0 {
                return Err(Impasse::TooFewCells.at(repeat.count.place));
            }
        }
        let round = BlockRound { is_test: repeat.is_tests, ..self.round(count) };
        self.rounds(&repeat.count, round, |writer| {
            writer.end = repeat.end.as_deref().map(|end| (end, repeat.count.place));
            writer.block(&repeat.body)
        })
    }

    fn edges(&mut self, graph: &'a Edges) -> Written<()> {
        let (vertices, count) = (self.count(&graph.vertices)?, self.length(&graph.edges)?);
        if let Supply::Dice(_) = self.supply {
            // The dice shuffle every vertex, used or not.
            self.charge(vertices as u64, graph.vertices.place)?;
        }
        if count
            > (vertices.saturating_mul(vertices.saturating_sub(1)) / 2)
                .saturating_mul(edges_per_pair(graph) as usize)
        {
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
            dice.edges(vertices, count, graph)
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
        let mut edges = make_graph(&ends, vertices, graph);
        if graph.overfull(&edges).is_some() {
            return Err(Impasse::Condition.at(graph.edges.place));
        }
        if graph.route.is_some() {
            let route = graph.route_ends(&self.names, vertices);
            route
                .and_then(|route| make_route(&mut edges, route, graph.orientation))
                .ok_or_else(|| Impasse::NoRoute.at(graph.edges.place))?;
        }
        let lines = edges.into_iter().zip(rests.split_inclusive(|&byte| byte == b'\n'));
        for (index, ((from, to), rest)) in lines.enumerate() {
            let numbers = [from, to].map(|end| end as i64 + first);
            if let Some(names) = graph.among {
                self.name(names, from, graph.vertices.place)?;
                self.text.push(b' ');
                self.name(names, to, graph.vertices.place)?;
            } else {
                let _ = write!(self.text, "{} {}", numbers[0], numbers[1]);
            }
            self.text.extend(rest);
            if let Some(drawn) = self.supply.drawn() {
                [drawn[recorded_at[index]].value, drawn[recorded_at[index] + 1].value] = numbers;
            }
        }
        Ok(())
    }
}
