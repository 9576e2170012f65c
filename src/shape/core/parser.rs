//! From a shape's text to its statements. `items` has the parts of a line.

use super::clauses::constrained_words;
use super::expr::{Expr, Operator};
use super::lexer::{Token, tokens};
use super::syntax::{
    Count, Edges, Item, Mistake, Name, Notation, Orientation, Place, Range, Repeat, Shape, Statement,
    TextForm, ValueSpec,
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
    /// A list or a string, with its length, and the slot of its elements if they have one.
    Sequence(Expr, Option<usize>),
    Other,
}

pub(super) struct Parser {
    pub(super) tokens: Vec<(Token, Place)>,
    pub(super) next: usize,
    pub(super) depth: usize,
    /// How many operators the current expression has.
    pub(super) operators: usize,
    /// The names that can be used here. A later one hides an earlier one.
    pub(super) scope: Vec<(String, Meaning)>,
    /// Those whose blocks have ended, which only `sum` can use.
    pub(super) ended: Vec<(String, Meaning)>,
    has_tests: bool,
    /// Whether this is a line of a `repeat`, and of no choice in it.
    pub(super) has_rounds: bool,
    /// Whether `index` is used, and is no name of the shape's own.
    has_index: bool,
    /// The words that a `where` or a `sum` uses.
    pub(super) constrained: Vec<String>,
    /// Within those: the first slot for which a list stands for its elements.
    pub(super) elements_from: Option<usize>,
    /// Each name that `unconfirmed` lists with its upper bound, and that of the latest range, as written.
    pub(super) assumed: Vec<(String, String)>,
    pub(super) last_high: (String, Place),
    pub(super) shape: Shape,
}

pub(crate) fn parse(text: &str, notation: Notation) -> Result<Shape, Mistake> {
    let shape = Shape {
        body: Vec::new(),
        sums: Vec::new(),
        conditions: Vec::new(),
        names: Vec::new(),
        notation,
        confirmed: true,
        assumed: Vec::new(),
        unread: Vec::new(),
    };
    let tokens = tokens(text)?;
    let after_index =
        || tokens.windows(2).filter(|pair| matches!(&pair[0].0, Token::Word(word) if word == "index"));
    let has_index =
        after_index().count() > 0 && after_index().all(|pair| !matches!(pair[1].0, Token::Mark(":" | "[")));
    let mut parser = Parser {
        constrained: constrained_words(&tokens),
        tokens,
        has_index,
        has_rounds: false,
        elements_from: None,
        assumed: Vec::new(),
        last_high: (String::new(), Place { line: 1, column: 1 }),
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

    /// The tokens from `start` to here, as people would write them.
    pub(super) fn text_since(&self, start: usize) -> String {
        let spelled = |(token, _): &(Token, Place)| match token.describe().replace('`', "") {
            text if text == "or" || text.contains(['<', '>', '=']) => format!(" {text} "),
            text if text == "prime" => format!(" {text}"),
            text => text,
        };
        self.tokens[start..self.next].iter().map(spelled).collect()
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
        self.shape.names.push(Name { text: text.to_owned(), range, is_index: false });
        Ok(self.shape.names.len() - 1)
    }

    /// Lets `index` number the rounds of `count`, until the caller ends its scope.
    pub(super) fn name_index(&mut self, count: &mut Count) -> Parsed<()> {
        if self.has_index {
            let high = Operator::Max.of(count.expr.clone(), Expr::Number(1));
            let slot = self.new_slot("index", Range { place: count.place, low: Expr::Number(1), high })?;
            (self.shape.names[slot].is_index, count.index) = (true, Some(slot));
            self.scope.push(("index".to_owned(), Meaning::Integer(slot)));
        }
        Ok(())
    }

    fn scoped<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let (outer, had_rounds) = (self.scope.len(), std::mem::take(&mut self.has_rounds));
        let parsed = self.nested(inner);
        self.has_rounds = had_rounds;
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
        // A grid, a tree or a graph may have a name, which no formula can use.
        let is_block =
            matches!(self.ahead(2), Token::Word(word) if ["grid", "tree", "graph"].contains(&&**word));
        let mut name = None;
        if let (true, Token::Word(own), Token::Mark(":")) = (is_block, self.peek(), self.ahead(1)) {
            name = Some(own.clone());
            self.next += 2;
        }
        let statement = if self.take_word("unconfirmed") {
            self.assumptions()?;
            None
        } else if self.take_word("unread") {
            self.unread()?;
            None
        } else if self.take_word("sum") {
            self.sum(place)?;
            None
        } else {
            Some(self.printed(place, name)?)
        };
        match self.peek() {
            Token::Break | Token::End | Token::Mark("}") => Ok(statement),
            Token::Mark("<" | "<=" | ">" | ">=" | "==" | "!=") => {
                let remedy = "write a range as `n: 1..100`, and a condition after it as `where k < n`";
                Err(self.unexpected("the end of the line", remedy))
            }
            _ => Err(self.unexpected("the end of the line", "put a comma between the values of a line")),
        }
    }

    fn printed(&mut self, place: Place, name: Option<String>) -> Parsed<Statement> {
        if self.take_word("tests") {
            self.tests(place)
        } else if self.take_word("repeat") {
            let count = self.count("the number of repeats")?;
            self.repeat(count).map(Statement::Repeat)
        } else if self.take_word("choice") {
            self.braced(Self::alternatives).map(Statement::Choice)
        } else if self.take_word("let") {
            self.unstated()
        } else if self.take_word("grid") {
            self.grid(name.as_deref().unwrap_or("a row of the grid"))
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
        Ok(Statement::Repeat(Repeat { is_tests: true, ..self.repeat(count)? }))
    }

    fn repeat(&mut self, mut count: Count) -> Parsed<Repeat> {
        let (outer, first) = (self.scope.len(), self.shape.conditions.len());
        self.name_index(&mut count)?;
        let body = self.braced(|parser| {
            parser.has_rounds = true;
            parser.statements()
        })?;
        self.scope.truncate(outer);
        count.conditions = first..self.shape.conditions.len();
        Ok(Repeat { count, body, is_tests: false })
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
        self.note_assumed(&name, Some(slot));
        self.scope.push((name, Meaning::Unseen(slot)));
        Ok(Statement::Let(slot))
    }

    fn grid(&mut self, label: &str) -> Parsed<Statement> {
        let (height, width) = (self.count("the grid's height")?, self.count("the grid's width")?);
        if width.fresh.is_some() {
            let remedy = "write `let w: 1..100` on the line before, and use `w` here";
            return Err(width.place.mistake("the rows of a grid have one width", remedy));
        }
        let (mut row, mut lengths) = (self.text(width.clone())?, Vec::new());
        if self.shape.notation == Notation::LeetCode {
            if !matches!(row.form, TextForm::Free) {
                return Err(width
                    .place
                    .mistake("a grid in LeetCode's notation has only an alphabet", "use generator.rs"));
            }
            (row.length.expr, lengths) = (Expr::Number(1), vec![height.clone(), width]);
        }
        if let TextForm::Once { in_grid, .. } = &mut row.form {
            *in_grid = true;
        }
        let line =
            Statement::Line(vec![Item { lengths, ..Item::new(height.place, label, ValueSpec::Text(row)) }]);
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
        const ORIENTATIONS: [(&str, Orientation); 3] = [
            ("directed", Orientation::Directed),
            ("acyclic", Orientation::Acyclic),
            ("ordered", Orientation::Ordered),
        ];
        let orientation = Orientation::Undirected;
        let mut graph = Edges { vertices, edges, connected: false, orientation, first: 1, items: Vec::new() };
        loop {
            if self.take_word("connected") {
                graph.connected = true;
            } else if let Some(&(_, own)) = ORIENTATIONS.iter().find(|(word, _)| self.take_word(word)) {
                // Of `directed acyclic ordered`, each implies the one before.
                if own == Orientation::Ordered
                    || matches!(graph.orientation, Orientation::Undirected | Orientation::Directed)
                {
                    graph.orientation = own;
                }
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
