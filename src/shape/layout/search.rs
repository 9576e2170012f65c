//! Searches for the cheapest layout that reads every example.
//!
//! A layout costs what it takes to say: each line, value and formula has a price, and so has each line
//! that is read loosely. Layouts grow a line or a block at a time, cheapest first, in all examples at
//! once. An open block has read only its first round; closing it reads the others.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use super::hints::{Framing, LayoutHints};
use super::pattern::{Amount, Column, CountForm, ExampleCursor, ExampleRow, LayoutNode, Tail};

/// The search gives up after reading this many lines, which keeps it well under a second.
const MOST_STEPS: u64 = 1_000_000;
/// Of the layouts with as many parts and as many open blocks, only this many are extended.
const BEAM: u32 = 60;
const DEEPEST: usize = 2;
const MOST_COLUMNS: usize = 8;
/// How many of the latest values can be counts, and how many can be in a formula of two.
const NAMES: usize = 14;
const PAIRED_NAMES: usize = 6;

const LINE: u32 = 20;
/// A formula of this price or more is rare.
const RARE: u32 = 25;
const ROWS: u32 = 8;
const BLOCK: u32 = 40;
/// For a line of single values after one as wide, which is more often a row.
const ECHO: u32 = 14;
/// For a first line of one number that counts nothing, unless another such line follows.
const IDLE_FIRST_LINE: u32 = 30;
/// For an input that lacks the frame which its statement speaks of.
const UNFRAMED: u32 = 70;
/// For each count that the statement has, and the layout lacks.
const UNCOUNTED: u32 = 45;

/// None for an example in which an open block has no round.
type Cursors<'a> = Vec<Option<ExampleCursor<'a>>>;

#[derive(Clone)]
struct OpenBlock<'a> {
    amount: Amount,
    before: Vec<LayoutNode>,
    entry: Cursors<'a>,
    scope: usize,
}

#[derive(Clone)]
struct LayoutState<'a> {
    cost: u32,
    /// How many steps it took to make.
    parts: u32,
    /// Of the innermost open block.
    nodes: Vec<LayoutNode>,
    open: Vec<OpenBlock<'a>>,
    cursors: Cursors<'a>,
    /// For each value in scope, what it costs to count by it again.
    reuse: Vec<u32>,
    /// Whether it has kept to the frame so far.
    is_framed: bool,
    stage: NextMoves,
}

/// What is next for a state. Rare formulas are many, so they wait until the usual ones have had their turn.
#[derive(Clone, Copy, PartialEq, Eq)]
enum NextMoves {
    Usual,
    Rare,
    Finished,
}

struct LayoutSearch<'a> {
    inputs: &'a [Vec<ExampleRow<'a>>],
    hints: &'a LayoutHints,
    states: Vec<Option<LayoutState<'a>>>,
    queue: BinaryHeap<Reverse<(u32, usize)>>,
    steps: u64,
}

/// The layout, and one line of each kind that its choices have.
pub(super) fn search<'a>(
    inputs: &'a [Vec<ExampleRow<'a>>],
    hints: &'a LayoutHints,
) -> Option<(Vec<LayoutNode>, Vec<&'a ExampleRow<'a>>)> {
    let mut search = LayoutSearch { inputs, hints, states: Vec::new(), queue: BinaryHeap::new(), steps: 0 };
    let cursors = vec![Some(ExampleCursor::default()); inputs.len()];
    search.push(LayoutState {
        cost: 0,
        parts: 0,
        nodes: Vec::new(),
        open: Vec::new(),
        cursors,
        reuse: Vec::new(),
        is_framed: true,
        stage: NextMoves::Usual,
    });
    let (mut seen, mut extended) = (HashSet::new(), HashMap::new());
    while search.steps < MOST_STEPS {
        let state = search.states[search.queue.pop()?.0.1].take()?;
        let cursors = state.cursors.iter().flatten();
        if state.stage == NextMoves::Finished {
            return Some((state.nodes, cursors.flat_map(|cursor| cursor.kinds.clone()).collect()));
        }
        if state.stage == NextMoves::Rare {
            search.add_blocks(&state);
            continue;
        }
        // Outside a block, it no longer matters how a place was reached.
        let places: Vec<_> = cursors.map(|cursor| (cursor.line, cursor.scope.clone())).collect();
        if state.open.is_empty() && !seen.insert((places, hints.uncounted(&state.nodes))) {
            continue;
        }
        search.close(&state);
        search.finish(&state);
        let alike: &mut u32 = extended.entry((state.parts, state.open.len())).or_default();
        *alike += 1;
        if *alike <= BEAM >> state.open.len().saturating_sub(1) {
            search.extend(&state);
        }
    }
    None
}

/// The formulas over `reuse.len()` values, with their prices.
fn amounts(reuse: &[u32], hints: &LayoutHints) -> Vec<(Amount, u32)> {
    let latest = |most: usize| reuse.len().saturating_sub(most)..reuse.len();
    let mut singles = vec![
        (CountForm::SAME, 0),
        (CountForm::ONE_LESS, 16),
        (CountForm::Linear { times: 1, plus: 1 }, 30),
        (CountForm::TWICE, 28),
        (CountForm::Square, 45),
        (CountForm::PowerOfTwo, 50),
    ];
    for &said in hints.forms.iter().filter(|own| matches!(own, CountForm::Linear { .. } | CountForm::Pairs)) {
        if singles.iter().all(|&(own, _)| own != said) {
            singles.push((said, 0));
        }
    }
    let priced = |formula, usual, one, other| {
        (Amount::Of(formula, one, other), hints.price(formula, [one, other], usual) + reuse[one])
    };
    let mut found = Vec::new();
    for name in latest(NAMES) {
        found.extend(singles.iter().map(|&(formula, usual)| priced(formula, usual, name, name)));
    }
    for one in latest(PAIRED_NAMES) {
        for other in one + 1..reuse.len() {
            let both = [CountForm::Sum, CountForm::Product].map(|formula| priced(formula, 42, one, other));
            found.extend(both.map(|(amount, price)| (amount, price + reuse[other])));
        }
    }
    found
}

/// The lines that would read `row` after the values of `scope`, with their prices.
fn lines(
    row: &ExampleRow<'_>,
    scope: &[Option<usize>],
    reuse: &[u32],
    hints: &LayoutHints,
) -> Vec<(LayoutNode, u32)> {
    let width = row.tokens.len();
    let columns = |count: usize| -> Vec<Column> {
        row.tokens[..count]
            .iter()
            .map(|token| if token.is_number { Column::Number } else { Column::Word })
            .collect()
    };
    let element = |from: usize| if row.numbers_from <= from { Column::Number } else { Column::Word };
    let text = 50 + hints.unless(hints.has_text);
    let is_said = hints.widths.contains(&width);
    let mut found = vec![(LayoutNode::Line(Vec::new(), Tail::Text), text)];
    if width <= MOST_COLUMNS {
        let price = hints.price_of_columns(width);
        found.push((LayoutNode::Line(columns(width), Tail::Nothing), price));
        if row.tokens.iter().any(|token| token.is_number) {
            found.push((LayoutNode::Line(vec![Column::Word; width], Tail::Nothing), price + 35));
        }
    } else {
        found.push((
            LayoutNode::Line(Vec::new(), Tail::List(Amount::Fixed(width), element(0))),
            if is_said { 11 } else { 50 },
        ));
    }
    if row.numbers_from == 0 {
        found.push((
            LayoutNode::Line(Vec::new(), Tail::List(Amount::Rest, Column::Number)),
            if hints.has_open_lists { 30 } else { 80 },
        ));
    } else if width > 1 && row.tokens[0].is_number {
        found.push((LayoutNode::Line(columns(1), Tail::Text), text));
    }
    let (mut scope, mut reuse) = (scope.to_vec(), reuse.to_vec());
    for head in 0..=width.min(3) {
        for (amount, price) in amounts(&reuse, hints) {
            // A list that follows other values on its line is nearly always counted by one of them.
            let is_own = amount.names().iter().any(|&name| name + head >= scope.len());
            if amount.value(&scope) == Some(width - head) && (head < width || head == 0 || is_own) {
                let price = price + 12 + 9 * head as u32 + if head == 0 || is_own { 0 } else { 26 };
                found.push((LayoutNode::Line(columns(head), Tail::List(amount, element(head))), price));
            }
        }
        scope.push(row.tokens.get(head).and_then(|token| token.count));
        reuse.push(0);
    }
    found
}

impl LayoutState<'_> {
    fn count_by(&mut self, amount: Amount, price_of_reuse: u32) {
        for name in amount.names() {
            if let Some(reuse) = self.reuse.get_mut(name) {
                *reuse = price_of_reuse.max(*reuse);
            }
        }
    }

    /// Pays for leaving the frame, if `node` is the first to do so.
    fn frame(&mut self, node: &LayoutNode, hints: &LayoutHints) {
        if self.is_framed && self.open.is_empty() && !hints.frames(&self.nodes, node) {
            (self.is_framed, self.cost) = (false, self.cost + UNFRAMED);
        }
    }

    /// Notes the values that `node` brings into scope, and those that it counts by.
    fn note(&mut self, node: &LayoutNode) {
        match node {
            LayoutNode::Line(columns, tail) => {
                self.reuse.extend(columns.iter().map(|_| 0));
                if let Tail::List(amount, _) = tail {
                    self.count_by(*amount, 4);
                }
            }
            LayoutNode::Block(amount, body) => {
                self.count_by(*amount, 4);
                if let [LayoutNode::Line(_, Tail::List(inner, _))] = body[..] {
                    self.count_by(inner, 4);
                }
            }
            LayoutNode::Keyed => {}
        }
    }
}

impl<'a> LayoutSearch<'a> {
    fn push(&mut self, mut state: LayoutState<'a>) {
        state.parts += 1;
        self.queue_up(state, 0);
    }

    fn queue_up(&mut self, state: LayoutState<'a>, delay: u32) {
        let slack: u32 = state.cursors.iter().flatten().map(|cursor| cursor.slack).sum();
        self.steps += 10 + state.cursors.len() as u64;
        self.queue.push(Reverse((state.cost + slack + delay, self.states.len())));
        self.states.push(Some(state));
    }

    fn after(&mut self, cursors: &Cursors<'a>, node: &LayoutNode) -> Option<Cursors<'a>> {
        let read =
            |(cursor, rows): (&Option<ExampleCursor<'a>>, &'a Vec<ExampleRow<'a>>)| match cursor.clone() {
                Some(mut cursor) => cursor.read(node, rows, &mut self.steps).map(|()| Some(cursor)),
                None => Some(None),
            };
        cursors.iter().zip(self.inputs).map(read).collect()
    }

    /// The cursors that enter a block, unless its amount cannot be right.
    fn entering(&self, cursors: &Cursors<'a>, amount: Amount) -> Option<Cursors<'a>> {
        let enters = |(cursor, rows): (&Option<ExampleCursor<'a>>, &Vec<ExampleRow<'a>>)| match cursor {
            Some(cursor) => cursor.goes_on(amount, 0, rows).map(|enters| enters.then(|| cursor.clone())),
            None => Some(None),
        };
        cursors.iter().zip(self.inputs).map(enters).collect()
    }

    /// The next line that says most, with the values in scope there.
    fn widest<'c>(&self, cursors: &'c Cursors<'a>) -> Option<(&'a ExampleRow<'a>, &'c [Option<usize>])> {
        let next = |(cursor, rows): (&'c Option<ExampleCursor<'a>>, &'a Vec<ExampleRow<'a>>)| {
            cursor.as_ref().and_then(|cursor| Some((rows.get(cursor.line)?, &cursor.scope[..])))
        };
        cursors.iter().zip(self.inputs).filter_map(next).max_by_key(|(row, _)| row.tokens.len())
    }

    fn add(&mut self, state: &LayoutState<'a>, node: LayoutNode, price: u32) {
        let Some(cursors) = self.after(&state.cursors, &node) else { return };
        let (nodes, open, reuse) = (state.nodes.clone(), state.open.clone(), state.reuse.clone());
        let mut next = LayoutState {
            cost: state.cost + price,
            parts: state.parts,
            cursors,
            nodes,
            open,
            reuse,
            is_framed: state.is_framed,
            stage: NextMoves::Usual,
        };
        next.frame(&node, self.hints);
        next.note(&node);
        next.nodes.push(node);
        self.push(next);
    }

    fn extend(&mut self, state: &LayoutState<'a>) {
        let Some((row, scope)) = self.widest(&state.cursors) else { return };
        self.steps += 50;
        for (line, price) in lines(row, scope, &state.reuse, self.hints) {
            let echoes = matches!((state.nodes.last(), &line), (Some(LayoutNode::Line(last, Tail::Nothing)), LayoutNode::Line(own, Tail::Nothing)) if last == own);
            self.add(state, line, LINE + price + if echoes { ECHO } else { 0 });
        }
        self.add_blocks(state);
        self.queue_up(LayoutState { stage: NextMoves::Rare, ..state.clone() }, RARE + LINE);
    }

    fn add_blocks(&mut self, state: &LayoutState<'a>) {
        let is_due = |&(_, price): &(Amount, u32)| (price >= RARE) == (state.stage == NextMoves::Rare);
        for (amount, price) in self.block_amounts(state).into_iter().filter(is_due) {
            let Some(entered) = self.entering(&state.cursors, amount) else { continue };
            let Some((row, scope)) = self.widest(&entered) else { continue };
            self.steps += 20;
            let mut inside =
                LayoutState { cursors: entered.clone(), stage: NextMoves::Usual, ..state.clone() };
            inside.count_by(amount, 2);
            for (line, line_price) in lines(row, scope, &inside.reuse, self.hints)
                .into_iter()
                .chain([(LayoutNode::Keyed, 30 + self.hints.unless(self.hints.has_kinds))])
            {
                self.add(state, LayoutNode::Block(amount, vec![line]), ROWS + LINE + price + line_price);
            }
            inside.frame(&LayoutNode::Block(amount, Vec::new()), self.hints);
            let is_first = state.open.is_empty()
                && (matches!(&state.nodes[..], [LayoutNode::Line(columns, _)] if columns.len() == 1)
                    || self.hints.framing.is_some() && inside.is_framed);
            let repeats = entered.iter().flatten().any(|cursor| amount.value(&cursor.scope) != Some(1));
            if state.open.len() < DEEPEST
                && (repeats || is_first || !state.open.is_empty())
                && !matches!(amount, Amount::Fixed(_))
            {
                inside.cost += price + if is_first { ROWS } else { BLOCK };
                inside.count_by(
                    amount,
                    if is_first { 40 + 40 * u32::from(self.hints.framing.is_some()) } else { 4 },
                );
                let (before, entry) = (std::mem::take(&mut inside.nodes), state.cursors.clone());
                inside.open.push(OpenBlock { amount, before, entry, scope: state.reuse.len() });
                self.push(inside);
            }
        }
    }

    /// What a block could be counted by. Of formulas that come to the same, only the cheapest.
    fn block_amounts(&self, state: &LayoutState<'a>) -> Vec<(Amount, u32)> {
        let mut found = amounts(&state.reuse, self.hints);
        found.sort_by_key(|&(_, price)| price);
        let active = || {
            state.cursors.iter().zip(self.inputs).filter_map(|(cursor, rows)| Some((cursor.as_ref()?, rows)))
        };
        let mut seen = HashSet::new();
        found.retain(|(amount, price)| {
            let fitting = |(cursor, rows): (&ExampleCursor<'_>, &Vec<ExampleRow<'_>>)| {
                amount.value(&cursor.scope).filter(|&count| cursor.line + count <= rows.len())
            };
            let values: Option<Vec<usize>> = active().map(fitting).collect();
            // Within a block, names that agree in the first round may differ in a later one.
            values.is_some_and(|values| seen.insert(values) || !state.open.is_empty() && *price < 30)
        });
        let Some((cursor, rows)) = active().next() else { return found };
        let width = |row: &ExampleRow<'_>| row.tokens.len();
        let alike = rows[cursor.line..]
            .chunk_by(|one, other| width(one) == width(other))
            .next()
            .map_or(0, <[_]>::len);
        // A few lines of one value each are more often sizes than rows.
        let least = if rows.get(cursor.line).is_some_and(|row| width(row) == 1 && row.numbers_from == 0) {
            5
        } else {
            3
        };
        found.extend(
            (alike >= least).then_some((Amount::Fixed(alike), if state.nodes.is_empty() { 48 } else { 75 })),
        );
        let heights =
            self.hints.heights.iter().filter(|&&own| own > if state.open.is_empty() { 3 } else { 2 });
        found.extend(heights.map(|&own| (Amount::Fixed(own), 12)));
        if state.open.is_empty() {
            let is_series = self.hints.framing == Some(Framing::Series) && state.nodes.is_empty();
            let marks = |rows: &Vec<ExampleRow<'_>>| {
                let is_mark = |row: &ExampleRow<'_>, mark: i8| {
                    row.tokens.iter().all(|own| own.text == mark.to_string())
                };
                let last = rows.last()?;
                [0, -1]
                    .into_iter()
                    .find(|&mark| is_mark(last, mark))
                    .map(|mark| Amount::UntilMark(mark, width(last)))
            };
            let ending = marks(rows).filter(|&own| self.inputs.iter().all(|rows| marks(rows) == Some(own)));
            found.extend(ending.map(|ending| {
                (
                    ending,
                    if is_series {
                        0
                    } else if self.hints.is_open_ended {
                        30
                    } else {
                        70
                    },
                )
            }));
            let is_open = self.hints.is_open_ended && (ending.is_none() || !is_series);
            found.push((
                Amount::Rest,
                if !is_open {
                    150
                } else if is_series {
                    20
                } else {
                    50
                },
            ));
        }
        found
    }

    fn close(&mut self, state: &LayoutState<'a>) {
        // A block of one line has been tried as such.
        let (Some(block), [_, _, ..] | [LayoutNode::Block(..)]) = (state.open.last(), &state.nodes[..])
        else {
            return;
        };
        let node = LayoutNode::Block(block.amount, state.nodes.clone());
        let Some(cursors) = self.after(&block.entry, &node) else { return };
        let mut next = LayoutState { cursors, nodes: block.before.clone(), ..state.clone() };
        next.nodes.push(node);
        next.reuse.truncate(block.scope);
        next.open.pop();
        self.push(next);
    }

    fn finish(&mut self, state: &LayoutState<'a>) {
        let is_idle = matches!(&state.nodes[..], [LayoutNode::Line(columns, Tail::Nothing), _, ..] if columns[..] == [Column::Number])
            && state.reuse[0] == 0
            && !matches!(&state.nodes[1], LayoutNode::Line(columns, Tail::Nothing) if columns[..] == [Column::Number]);
        if state.open.is_empty() && !state.nodes.is_empty() && self.widest(&state.cursors).is_none() {
            let uncounted = self.hints.uncounted(&state.nodes) as u32;
            let cost = state.cost + if is_idle { IDLE_FIRST_LINE } else { 0 } + UNCOUNTED * uncounted;
            self.push(LayoutState { cost, stage: NextMoves::Finished, ..state.clone() });
        }
    }
}
