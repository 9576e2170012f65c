//! From a shape's text to its statements. `items` has the parts of a line.

use super::expr::{Expr, Operator};
use super::lexer::{Token, tokens};
use super::syntax::{
    Count, Edges, Item, Mistake, Name, Notation, Place, Range, Repeat, Shape, Statement, Sum, ValueSpec,
};

pub(super) type Parsed<T> = Result<T, Mistake>;

const DEEPEST: usize = 32;
const MOST_NAMES: usize = 1000;

/// What a name stands for.
#[derive(Clone)]
pub(super) enum Meaning {
    Integer(usize),
    /// A `let` that nothing has had as its length yet, so a reader cannot know it.
    Unseen(usize),
    /// A list or a string, with its length.
    Sequence(Expr),
    Other,
}

pub(super) struct Parser {
    tokens: Vec<(Token, Place)>,
    next: usize,
    depth: usize,
    /// How many operators the current expression has.
    pub(super) operators: usize,
    /// The names that can be used here. A later one hides an earlier one.
    pub(super) scope: Vec<(String, Meaning)>,
    /// Those whose blocks have ended, which only `sum` can use.
    pub(super) ended: Vec<(String, Meaning)>,
    has_tests: bool,
    pub(super) shape: Shape,
}

pub(crate) fn parse(text: &str, notation: Notation) -> Result<Shape, Mistake> {
    let shape = Shape { body: Vec::new(), sums: Vec::new(), names: Vec::new(), notation, confirmed: true };
    let mut parser = Parser {
        tokens: tokens(text)?,
        next: 0,
        depth: 0,
        operators: 0,
        scope: Vec::new(),
        ended: Vec::new(),
        has_tests: false,
        shape,
    };
    let body = parser.statements()?;
    if *parser.peek() != Token::End {
        return Err(parser.place().mistake("this `}` closes nothing", "remove it"));
    }
    if body.is_empty() {
        return Err(parser.place().mistake("the shape is empty", "describe a line, as in `n: 1..100`"));
    }
    Ok(Shape { body, ..parser.shape })
}

impl Parser {
    pub(super) fn peek(&self) -> &Token {
        self.ahead(0)
    }

    pub(super) fn ahead(&self, steps: usize) -> &Token {
        &self.tokens[(self.next + steps).min(self.tokens.len() - 1)].0
    }

    pub(super) fn place(&self) -> Place {
        self.tokens[self.next].1
    }

    pub(super) fn advance(&mut self) {
        self.next = (self.next + 1).min(self.tokens.len() - 1);
    }

    pub(super) fn take(&mut self, mark: &'static str) -> bool {
        let found = *self.peek() == Token::Mark(mark);
        self.next += usize::from(found);
        found
    }

    /// Takes a keyword. Before a colon it is a name like any other.
    pub(super) fn take_word(&mut self, word: &str) -> bool {
        let found = matches!(self.peek(), Token::Word(own) if own == word)
            && !matches!(self.ahead(1), Token::Mark(":" | "["));
        self.next += usize::from(found);
        found
    }

    pub(super) fn unexpected(&self, wanted: &str, remedy: &str) -> Mistake {
        self.place().mistake(format!("expected {wanted}, found {}", self.peek().describe()), remedy)
    }

    pub(super) fn expect(&mut self, mark: &'static str, remedy: &str) -> Parsed<()> {
        if self.take(mark) { Ok(()) } else { Err(self.unexpected(&format!("`{mark}`"), remedy)) }
    }

    pub(super) fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == DEEPEST {
            return Err(self.place().mistake(format!("it is nested more than {DEEPEST} deep"), "flatten it"));
        }
        self.depth += 1;
        let parsed = inner(self);
        self.depth -= 1;
        parsed
    }

    pub(super) fn new_slot(&mut self, text: &str, range: Range) -> Parsed<usize> {
        if self.shape.names.len() == MOST_NAMES {
            return Err(range.place.mistake(format!("it has more than {MOST_NAMES} values"), "use lists"));
        }
        self.shape.names.push(Name { text: text.to_owned(), range });
        Ok(self.shape.names.len() - 1)
    }

    fn scoped<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let outer = self.scope.len();
        let parsed = self.nested(inner);
        self.ended.extend(self.scope.drain(outer..));
        parsed
    }

    /// Skips empty lines, and says whether the block goes on.
    fn has_more(&mut self) -> bool {
        while *self.peek() == Token::Break {
            self.advance();
        }
        !matches!(self.peek(), Token::End | Token::Mark("}"))
    }

    fn statements(&mut self) -> Parsed<Vec<Statement>> {
        let mut body = Vec::new();
        while self.has_more() {
            body.extend(self.statement()?);
        }
        Ok(body)
    }

    fn braced<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parsed<Vec<T>>) -> Parsed<Vec<T>> {
        let place = self.place();
        self.expect("{", "put the lines in braces, as in `repeat n { x: 1..9 }`")?;
        let body = self.scoped(inner)?;
        if !self.take("}") {
            return Err(place.mistake("this `{` is never closed", "add a `}` after its last line"));
        }
        if body.is_empty() {
            return Err(place.mistake("this block is empty", "describe a line in it, or remove it"));
        }
        Ok(body)
    }

    /// None for a line that stands for nothing in the input.
    fn statement(&mut self) -> Parsed<Option<Statement>> {
        let place = self.place();
        // A grid, a tree or a graph may have a name, which nothing uses.
        let is_block =
            matches!(self.ahead(2), Token::Word(word) if ["grid", "tree", "graph"].contains(&&**word));
        if is_block && *self.ahead(1) == Token::Mark(":") {
            self.next += 2;
        }
        let statement = if self.take_word("unconfirmed") {
            self.shape.confirmed = false;
            None
        } else if self.take_word("sum") {
            self.sum(place)?;
            None
        } else {
            Some(self.printed(place)?)
        };
        match self.peek() {
            Token::Break | Token::End | Token::Mark("}") => Ok(statement),
            _ => Err(self.unexpected("the end of the line", "put a comma between the values of a line")),
        }
    }

    fn printed(&mut self, place: Place) -> Parsed<Statement> {
        if self.take_word("tests") {
            self.tests(place)
        } else if self.take_word("repeat") {
            let count = self.count("the number of repeats")?;
            Ok(Statement::Repeat(Repeat { count, body: self.braced(Self::statements)?, is_tests: false }))
        } else if self.take_word("choice") {
            self.braced(Self::alternatives).map(Statement::Choice)
        } else if self.take_word("let") {
            self.unstated()
        } else if self.take_word("grid") {
            self.grid()
        } else if self.take_word("tree") {
            let vertices = self.stated_count()?;
            let edges = Operator::Subtract.of(vertices.expr.clone(), Expr::Number(1));
            self.edges(Count { expr: edges, ..vertices.clone() }, vertices).map(connected)
        } else if self.take_word("graph") {
            self.graph()
        } else if self.take_word("connected") && self.take_word("graph") {
            self.graph().map(connected)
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
        Ok(Statement::Repeat(Repeat { count, body: self.braced(Self::statements)?, is_tests: true }))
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
        self.scope.push((name, Meaning::Unseen(slot)));
        Ok(Statement::Let(slot))
    }

    fn grid(&mut self) -> Parsed<Statement> {
        let (height, width) = (self.count("the grid's height")?, self.count("the grid's width")?);
        if width.fresh.is_some() {
            let remedy = "write `let w: 1..100` on the line before, and use `w` here";
            return Err(width.place.mistake("the rows of a grid have one width", remedy));
        }
        let alphabet = self.alphabet()?;
        let (lengths, length) = match self.shape.notation {
            Notation::Plain => (Vec::new(), width),
            Notation::LeetCode => {
                (vec![height.clone(), width.clone()], Count { expr: Expr::Number(1), ..width })
            }
        };
        let value = ValueSpec::Text { length, alphabet };
        let label = "a row of the grid".to_owned();
        let line =
            Statement::Line(vec![Item { label, slot: None, lengths, sorted: false, distinct: false, value }]);
        Ok(match self.shape.notation {
            Notation::Plain => Statement::Repeat(Repeat { count: height, body: vec![line], is_tests: false }),
            Notation::LeetCode => line,
        })
    }

    fn graph(&mut self) -> Parsed<Statement> {
        let (vertices, edges) = (self.stated_count()?, self.stated_count()?);
        self.edges(edges, vertices)
    }

    fn edges(&mut self, edges: Count, vertices: Count) -> Parsed<Statement> {
        if self.shape.notation == Notation::LeetCode {
            let cause = "trees and graphs cannot be written in LeetCode's notation";
            return Err(vertices
                .place
                .mistake(cause, "use a list such as `edges[m][2]: 0..n-1`, or generator.rs"));
        }
        let mut graph = Edges { vertices, edges, connected: false, first: 1, items: Vec::new() };
        loop {
            if self.take_word("connected") {
                graph.connected = true;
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
        let around = |inner, count| Statement::Repeat(Repeat { count, body: vec![inner], is_tests: false });
        Ok(rows.into_iter().rev().fold(Statement::Line(items), around))
    }

    fn sum(&mut self, place: Place) -> Parsed<()> {
        const FORM: &str = "write it as `sum n <= 2e5`, after the block that has `n`";
        if self.depth > 0 {
            return Err(place.mistake("`sum` limits the whole input, so it stands outside any block", FORM));
        }
        let (outer, start) = (self.scope.len(), self.next);
        self.scope.extend(self.ended.iter().cloned());
        let term = self.whole()?;
        self.scope.truncate(outer);
        let words = self.tokens[start..self.next].iter().map(|(token, _)| token.describe().replace('`', ""));
        let label = words.collect();
        self.expect("<=", FORM)?;
        let limit_place = self.place();
        let limit = self.whole()?.value(&[]);
        let limit =
            limit.ok_or_else(|| limit_place.mistake("the limit of a sum must be a constant", FORM))?;
        let trigger = term.slots().into_iter().max().ok_or_else(|| place.mistake("it sums no name", FORM))?;
        self.shape.sums.push(Sum { place, label, term, trigger, limit });
        Ok(())
    }
}

fn connected(statement: Statement) -> Statement {
    match statement {
        Statement::Edges(graph) => Statement::Edges(Edges { connected: true, ..graph }),
        other => other,
    }
}

fn flat(items: &[Item]) -> Parsed<()> {
    match items.iter().find_map(|item| item.lengths.get(1)) {
        Some(second) => Err(second.place.mistake("a table takes whole lines", "put it on a line of its own")),
        None => Ok(()),
    }
}
