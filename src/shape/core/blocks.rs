//! Parses the statements that stand for lines of the input: blocks, grids and graphs.

use super::expr::{Expr, Operator};
use super::lexer::{Token, unescaped};
use super::lists::check_square;
use super::parser::{Meaning, Parsed, Parser};
use super::syntax::{
    Choice, ConditionKind, Count, Edges, Item, Notation, Orientation, Place, Repeat, Statement, TextForm,
    ValueSpec,
};

impl Parser {
    pub(super) fn printed(&mut self, place: Place, name: Option<String>) -> Parsed<Statement> {
        if self.take_word("tests") {
            self.tests(place)
        } else if self.take_word("repeat") {
            let count = self.count("the number of repeats")?;
            self.repeat(count, false).map(Statement::Repeat)
        } else if self.take_word("choice") {
            self.choice().map(Statement::Choice)
        } else if *self.ahead(1) == Token::Mark("{") && self.take_word("line") {
            self.joined(place)
        } else if self.take_word("let") {
            self.unstated()
        } else if self.take_word("grid") {
            self.grid(name.as_deref().unwrap_or("a row of the grid"))
        } else if self.take_word("tree") {
            let vertices = self.stated_count()?;
            let edges = Operator::Subtract.of(vertices.expr.clone(), Expr::Number(1));
            self.edges(Count { expr: edges, ..vertices.clone() }, vertices, true)
        } else if self.take_word("graph") {
            self.graph(false)
        } else if self.take_word("connected") && self.take_word("graph") {
            self.graph(true)
        } else {
            let items = self.items()?;
            self.line(items)
        }
    }

    fn tests(&mut self, place: Place) -> Parsed<Statement> {
        if self.depth > 0 || std::mem::replace(&mut self.has_tests, true) {
            return Err(place.mistake("a shape has one `tests`, outside any block", "use `repeat` here"));
        }
        let count = self.count("the number of tests")?;
        self.repeat(count, true).map(Statement::Repeat)
    }

    fn repeat(&mut self, mut count: Count, is_tests: bool) -> Parsed<Repeat> {
        let own_slots = self.shape.names.len();
        let (outer, first, ensembles) = (self.scope.len(), self.shape.conditions.len(), self.ensembles.len());
        self.name_index(&mut count, &["index", "round"])?;
        self.name_size(&mut count)?;
        let is_beside = |slot: &usize| self.shape.names[*slot].list_length.as_ref() == Some(&count.expr);
        count.beside = (0..own_slots).filter(is_beside).collect();
        self.beside_rounds.extend(&count.beside);
        let body = self.braced(|parser| {
            parser.has_rounds = true;
            parser.statements()
        })?;
        self.beside_rounds.truncate(self.beside_rounds.len() - count.beside.len());
        self.scope.truncate(outer);
        (count.conditions, count.ensembles) =
            (first..self.shape.conditions.len(), self.ensembles.split_off(ensembles));
        self.check_columns(&count, own_slots)?;
        for statement in &body {
            let Statement::Line(items) = statement else { continue };
            for item in items {
                match item.lengths.len() {
                    0 if !is_tests => self.offer_names(item, &count.expr),
                    1 => check_square(item, &count, own_slots)?,
                    _ => {}
                }
            }
        }
        Ok(Repeat { count, body, is_tests, end: None })
    }

    fn joined(&mut self, place: Place) -> Parsed<Statement> {
        const FORM: &str = "write it as `line { k: 1..9; repeat k { x: 1..9, y: 1..9 } }`";
        if self.shape.notation == Notation::LeetCode {
            let remedy = "use a list such as `points[k][2]: 1..9`";
            return Err(place.mistake("LeetCode's notation has no `line`", remedy));
        }
        let is_unseen = |(_, meaning): &(String, Meaning)| match meaning {
            Meaning::Unseen(slot) => Some(*slot),
            _ => None,
        };
        let (unseen, outer) = (Vec::from_iter(self.scope.iter().filter_map(is_unseen)), self.scope.len());
        // Its names last as those of any line do.
        let mut names = Vec::new();
        let body = self.braced(|parser| {
            let body = parser.statements()?;
            names = parser.scope.split_off(outer);
            Ok(body)
        })?;
        self.scope.append(&mut names);
        if body.iter().all(|own| can_be_joined(own, &unseen)) {
            Ok(Statement::Joined(body))
        } else {
            Err(place.mistake("a `line` has only words, lists and `repeat`s, whose lengths it states", FORM))
        }
    }

    fn choice(&mut self) -> Parsed<Choice> {
        const FORM: &str = "write it as `repeat q { choice with 2 { 1, x: 1..n; 2 } }`";
        if !self.take_word("with") {
            return Ok(Choice { kinds: self.braced(Self::alternatives)?, needed: None });
        }
        let (place, start, key) = (self.place(), self.next, self.peek().clone());
        if !self.has_rounds {
            return Err(place.mistake("`with` needs a `repeat` around it", FORM));
        }
        self.advance();
        let memory = self.shape.conditions.len();
        self.demand(place, self.text_since(start), None, ConditionKind::OfItem);
        let starts_with_key = |kind: &Vec<Statement>| {
            let Some(Statement::Line(items)) = kind.first() else { return false };
            match (items.first().map(|item| &item.value), &key) {
                (Some(ValueSpec::Integer(range)), Token::Number(key)) => {
                    range.low == range.high && range.low == Expr::Number(*key)
                }
                (Some(ValueSpec::Word(words)), Token::Quoted(key)) => *words == [unescaped(key)],
                _ => false,
            }
        };
        let kinds = self.braced(Self::alternatives)?;
        let kind = kinds.iter().position(starts_with_key);
        let kind = kind.ok_or_else(|| place.mistake("no kind of line starts with this", FORM))?;
        Ok(Choice { kinds, needed: Some((kind, memory)) })
    }

    fn alternatives(&mut self) -> Parsed<Vec<Vec<Statement>>> {
        let mut alternatives = Vec::new();
        while self.has_more() {
            alternatives.push(if *self.peek() == Token::Mark("{") {
                self.braced(Self::statements)?
            } else {
                self.scoped(Self::statement)?.into_iter().collect()
            });
        }
        Ok(alternatives)
    }

    fn unstated(&mut self) -> Parsed<Statement> {
        const FORM: &str = "write it as `let n: 1..100`";
        let Token::Word(name) = self.peek().clone() else { return Err(self.unexpected("a name", FORM)) };
        self.advance();
        self.expect(":", FORM)?;
        let range = self.whole_range()?;
        let slot = self.new_slot(&name, range)?;
        self.note_assumed(&name, Some(slot), false);
        self.scope.push((name, Meaning::Unseen(slot)));
        Ok(Statement::Let(slot))
    }

    fn grid(&mut self, label: &str) -> Parsed<Statement> {
        let (height, width) = (self.count("the grid's height")?, self.count("the grid's width")?);
        if width.fresh.is_some() {
            let remedy = "write `let w: 1..100` on the line before, and use `w` here";
            return Err(width.place.mistake("the rows of a grid have one width", remedy));
        }
        let (mut row, mut lengths) = (self.text(width.clone(), true)?, Vec::new());
        let place = self.place();
        if self.take_word("symmetric") || self.take_word("diagonal") {
            let cause = "only a table of integers can be `symmetric` or have a `diagonal`";
            return Err(place.mistake(cause, "for a grid of characters, write generator.rs"));
        }
        if self.shape.notation == Notation::LeetCode {
            if !matches!(row.form, TextForm::Free) {
                return Err(width
                    .place
                    .mistake("a grid in LeetCode's notation has only an alphabet", "use generator.rs"));
            }
            (row.length.expr, lengths) = (Expr::Number(1), vec![height.clone(), width]);
        }
        let line =
            Statement::Line(vec![Item { lengths, ..Item::new(height.place, label, ValueSpec::Text(row)) }]);
        Ok(match self.shape.notation {
            Notation::Plain => {
                Statement::Repeat(Repeat { count: height, body: vec![line], is_tests: false, end: None })
            }
            Notation::LeetCode => line,
        })
    }

    fn graph(&mut self, connected: bool) -> Parsed<Statement> {
        let (vertices, edges) = (self.stated_count()?, self.stated_count()?);
        self.edges(edges, vertices, connected)
    }

    fn edges(&mut self, edges: Count, vertices: Count, connected: bool) -> Parsed<Statement> {
        if self.shape.notation == Notation::LeetCode {
            let cause = "trees and graphs cannot be written in LeetCode's notation";
            return Err(vertices
                .place
                .mistake(cause, "use a list such as `edges[m][2]: 0..n-1`, or generator.rs"));
        }
        const ORIENTATIONS: [(&str, Orientation); 3] = [
            ("directed", Orientation::Directed),
            ("acyclic", Orientation::Acyclic),
            ("ordered", Orientation::Ordered),
        ];
        let orientation = Orientation::Undirected;
        let (route, is_binary, has_loops, has_repeats, items) = Default::default();
        let mut graph = Edges {
            vertices,
            edges,
            connected,
            route,
            is_binary,
            has_loops,
            has_repeats,
            orientation,
            first: 1,
            among: None,
            items,
        };
        loop {
            if self.take_word("connected") {
                graph.connected = true;
            } else if self.take_word("route") {
                graph.route = Some(Box::new([self.whole()?, self.whole()?]));
            } else if self.take_word("binary") {
                graph.is_binary = true;
            } else if self.take_word("loops") {
                graph.has_loops = true;
            } else if self.take_word("multi") {
                graph.has_repeats = true;
            } else if let Some(&(_, own)) = ORIENTATIONS.iter().find(|(word, _)| self.take_word(word)) {
                // Of `directed acyclic ordered`, each implies the one before.
                if own == Orientation::Ordered
                    || matches!(graph.orientation, Orientation::Undirected | Orientation::Directed)
                {
                    graph.orientation = own;
                }
            } else if self.take_word("among") {
                graph.among = Some(self.among()?.0);
            } else if self.take_word("from") {
                let Token::Number(first @ (0 | 1)) = *self.peek() else {
                    return Err(self.unexpected("0 or 1", "number the vertices `from 0` or `from 1`"));
                };
                self.advance();
                graph.first = first;
            } else {
                break;
            }
        }
        if graph.has_loops && graph.orientation == Orientation::Acyclic {
            return Err(graph.vertices.place.mistake("a loop is a cycle", "remove `loops` or `acyclic`"));
        }
        let in_tree = Operator::Subtract.of(graph.vertices.expr.clone(), Expr::Number(1));
        if graph.is_binary && (!graph.connected || graph.edges.expr != in_tree) {
            return Err(graph
                .vertices
                .place
                .mistake("only a tree can be `binary`", "write it as `tree n binary`"));
        }
        let is_acyclic = matches!(graph.orientation, Orientation::Acyclic | Orientation::Ordered);
        if graph.route.is_some() && (graph.connected || is_acyclic) {
            let cause = "`route` does not go with `tree`, `connected`, `acyclic` or `ordered`";
            return Err(graph.vertices.place.mistake(cause, "remove one of the two"));
        }
        if self.take(",") {
            graph.items = self.scoped(Self::items)?;
            flat(&graph.items)?;
        }
        Ok(Statement::Edges(graph))
    }

    /// In plain notation, `a[h][w]` is `h` lines of `w` values.
    fn line(&mut self, mut items: Vec<Item>) -> Parsed<Statement> {
        if self.shape.notation == Notation::LeetCode {
            return Ok(Statement::Line(items));
        }
        let rows: Vec<Count> = match &mut items[..] {
            [table] => table.lengths.drain(..table.lengths.len().saturating_sub(1)).collect(),
            several => flat(several).map(|()| Vec::new())?,
        };
        let around =
            |inner, count| Statement::Repeat(Repeat { count, body: vec![inner], is_tests: false, end: None });
        Ok(rows.into_iter().rev().fold(Statement::Line(items), around))
    }
}

/// Whether a reader can tell where it ends without the end of a line. The input does not state the `unseen` slots.
fn can_be_joined(statement: &Statement, unseen: &[usize]) -> bool {
    let is_stated =
        |count: &Count| count.fresh.is_none() && !count.expr.slots().iter().any(|own| unseen.contains(own));
    let is_word = |item: &Item| match &item.value {
        ValueSpec::Word(words) => words.iter().all(|word| !word.is_empty()),
        _ => true,
    };
    match statement {
        Statement::Line(items) => {
            items.iter().all(|item| is_word(item) && !item.has_spaces() && item.lengths.iter().all(is_stated))
        }
        Statement::Repeat(repeat) => {
            is_stated(&repeat.count)
                && repeat.marked_row().is_none()
                && repeat.body.iter().all(|own| can_be_joined(own, unseen))
        }
        _ => false,
    }
}

fn flat(items: &[Item]) -> Parsed<()> {
    match items.iter().find_map(|item| item.lengths.get(1)) {
        Some(second) => Err(second.place.mistake("a table takes whole lines", "put it on a line of its own")),
        None => Ok(()),
    }
}

/// Lets the line of constants that has just been added to `body` end the open block before it.
pub(super) fn mark_end(body: &mut [Statement]) {
    let [earlier @ .., Statement::Repeat(repeat), Statement::Line(items)] = body else { return };
    let is_let =
        matches!(earlier.last(), Some(&Statement::Let(slot)) if repeat.count.expr == Expr::Name(slot));
    if is_let || repeat.count.fresh.is_some() {
        repeat.end =
            items.iter().map(Item::constant).collect::<Option<Vec<_>>>().map(|words| words.join(" "));
    }
}
