//! Searches for the cheapest layout that reads every example.
//!
//! A layout costs what it takes to say: each line, value and formula has a price, and so has each line
//! that is read loosely. Layouts grow a line or a block at a time, cheapest first, in all examples at
//! once. An open block has read only its first round; closing it reads the others.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use super::hints::LayoutHints;
use super::pattern::{Amount, Column, ExampleCursor, ExampleRow, LayoutNode, Price, Tail, closing_mark};
use super::prices::{BLOCK, ECHO, IDLE_FIRST_LINE, LINE, RARE, ROWS, UNCOUNTED, UNFRAMED};

/// The search gives up after reading this many lines, which keeps it well under a second.
const MOST_STEPS: u64 = 1_000_000;
/// Of the layouts with as many parts and as many open blocks, only this many are extended.
const BEAM: u32 = 60;
const DEEPEST: usize = 2;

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
    cost: Price,
    /// How many steps it took to make.
    parts: u32,
    /// Of the innermost open block.
    nodes: Vec<LayoutNode>,
    open: Vec<OpenBlock<'a>>,
    cursors: Cursors<'a>,
    /// For each value in scope, what it costs to count by it again.
    reuse: Vec<Price>,
    /// Whether it has kept to the framing so far.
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
    queue: BinaryHeap<Reverse<(Price, usize)>>,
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

impl LayoutState<'_> {
    fn count_by(&mut self, amount: Amount, price_of_reuse: Price) {
        for name in amount.names() {
            if let Some(reuse) = self.reuse.get_mut(name) {
                *reuse = price_of_reuse.max(*reuse);
            }
        }
    }

    /// Pays for leaving the framing, if `node` is the first to do so.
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

    fn queue_up(&mut self, state: LayoutState<'a>, delay: Price) {
        let slack: Price = state.cursors.iter().flatten().map(|cursor| cursor.slack).sum();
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

    fn add(&mut self, state: &LayoutState<'a>, node: LayoutNode, price: Price) {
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
        for (line, price) in self.hints.lines(row, scope, &state.reuse) {
            let echoes = matches!((state.nodes.last(), &line), (Some(LayoutNode::Line(last, Tail::Nothing)), LayoutNode::Line(own, Tail::Nothing)) if last == own);
            self.add(state, line, LINE + price + if echoes { ECHO } else { 0 });
        }
        self.add_blocks(state);
        self.queue_up(LayoutState { stage: NextMoves::Rare, ..state.clone() }, RARE + LINE);
    }

    fn add_blocks(&mut self, state: &LayoutState<'a>) {
        let is_due = |&(_, price): &(Amount, Price)| (price >= RARE) == (state.stage == NextMoves::Rare);
        for (amount, price) in self.block_amounts(state).into_iter().filter(is_due) {
            let Some(entered) = self.entering(&state.cursors, amount) else { continue };
            let Some((row, scope)) = self.widest(&entered) else { continue };
            self.steps += 20;
            let mut inside =
                LayoutState { cursors: entered.clone(), stage: NextMoves::Usual, ..state.clone() };
            inside.count_by(amount, 2);
            for (line, line_price) in
                self.hints.lines(row, scope, &inside.reuse).into_iter().chain([self.hints.keyed_line()])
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
                // The number of tests counts nothing else, least of all where the statement says what it is.
                let reuse = if self.hints.framing.is_some() { 2 * BLOCK } else { BLOCK };
                inside.count_by(amount, if is_first { reuse } else { 4 });
                let (before, entry) = (std::mem::take(&mut inside.nodes), state.cursors.clone());
                inside.open.push(OpenBlock { amount, before, entry, scope: state.reuse.len() });
                self.push(inside);
            }
        }
    }

    /// What a block could be counted by. Of formulas that come to the same, only the cheapest.
    fn block_amounts(&self, state: &LayoutState<'a>) -> Vec<(Amount, Price)> {
        let mut found = self.hints.amounts(&state.reuse);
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
        let (is_first, is_inner) = (state.nodes.is_empty(), !state.open.is_empty());
        found.extend(self.hints.heights(&rows[cursor.line..], is_first, is_inner));
        if !is_inner {
            found.extend(self.hints.endings(closing_mark(self.inputs), is_first));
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
            let uncounted = self.hints.uncounted(&state.nodes) as Price;
            let cost = state.cost + if is_idle { IDLE_FIRST_LINE } else { 0 } + UNCOUNTED * uncounted;
            self.push(LayoutState { cost, stage: NextMoves::Finished, ..state.clone() });
        }
    }
}
