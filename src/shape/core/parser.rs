//! From a shape's text to its statements. `blocks` has the kinds of statement, and `items` the parts of a line.

use super::ensemble::Ensemble;
use super::expr::{Expr, Operator};
use super::lexer::{Token, tokens};
use super::syntax::{Count, Mistake, Notation, Place, Range, Shape, Slot, Statement};

pub(super) type Parsed<T> = Result<T, Mistake>;

const DEEPEST: usize = 32;
const MOST_NAMES: usize = 1000;

/// What a name stands for.
#[derive(Clone)]
pub(super) enum Meaning {
    Integer(usize),
    /// What only a condition can use: a float, or a word `among` earlier ones, which stands for its place there.
    Compared(usize),
    /// A `let` that nothing has had as its length yet, so a reader cannot know it.
    Unseen(usize),
    /// A list or a string, with its length, and the slot of its elements if they have one.
    Sequence(Expr, Option<usize>),
    /// A list of strings, with its length and the term whose `sum` is theirs together.
    Strings(Expr, Expr),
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
    /// Each list or column of distinct names so far, with the condition that remembers them, and their number.
    pub(super) name_lists: Vec<(String, usize, Expr)>,
    /// Those that their block or list has yet to take.
    pub(super) ensembles: Vec<Ensemble>,
    pub(super) has_tests: bool,
    /// Whether this is a line of a `repeat`, and of no choice in it.
    pub(super) has_rounds: bool,
    /// Those of `index`, `round` and `size` that are used, and are no names of the shape's own.
    counters: Vec<&'static str>,
    /// The length of the list whose values are being described.
    pub(super) list_length: Option<Expr>,
    /// The slots of the lists that have an element for each round of a block around this line.
    pub(super) beside_rounds: Vec<usize>,
    /// The words that formulas use.
    pub(super) constrained: Vec<String>,
    /// Within a `where` or a `sum`: the first slot for which a list stands for its elements.
    pub(super) elements_from: Option<usize>,
    /// Each name that `unconfirmed` lists with its upper bound, and that of the latest range, as written.
    pub(super) assumed: Vec<(String, String)>,
    pub(super) last_high: (String, Place),
    pub(super) shape: Shape,
}

/// The words that stand for a value in a formula. A list among them stands for each of its elements.
fn constrained_words(tokens: &[(Token, Place)]) -> Vec<String> {
    let (mut words, mut is_assumption) = (Vec::new(), false);
    for (index, (token, _)) in tokens.iter().enumerate() {
        let is_measured = matches!(&tokens[..index], [.., (Token::Word(word), _), (Token::Mark("("), _)] if word == "len" || word == "letters");
        let is_defined = matches!(tokens.get(index + 1), Some((Token::Mark(":" | "["), _)));
        match token {
            Token::Word(word) if word == "unconfirmed" => is_assumption = true,
            Token::Word(word) if !is_assumption && !is_measured && !is_defined => words.push(word.clone()),
            Token::Break => is_assumption = false,
            _ => {}
        }
    }
    words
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
    let is_counter = |name: &&str| {
        let uses =
            || tokens.windows(2).filter(|pair| matches!(&pair[0].0, Token::Word(word) if word == name));
        uses().count() > 0 && uses().all(|pair| !matches!(pair[1].0, Token::Mark(":" | "[")))
    };
    let mut parser = Parser {
        constrained: constrained_words(&tokens),
        counters: ["index", "round", "size"].into_iter().filter(is_counter).collect(),
        tokens,
        list_length: None,
        beside_rounds: Vec::new(),
        has_rounds: false,
        elements_from: None,
        assumed: Vec::new(),
        last_high: (String::new(), Place { line: 1, column: 1 }),
        next: 0,
        depth: 0,
        operators: 0,
        scope: Vec::new(),
        ended: Vec::new(),
        name_lists: Vec::new(),
        ensembles: Vec::new(),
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

    /// Takes a keyword that a bracket follows.
    pub(super) fn take_call(&mut self, word: &str) -> bool {
        *self.ahead(1) == Token::Mark("(") && self.take_word(word)
    }

    /// The tokens from `start` to here, as people would write them.
    pub(super) fn text_since(&self, start: usize) -> String {
        let spelled = |(token, _): &(Token, Place)| match token.describe().replace('`', "") {
            text if ["or", "not", "of"].contains(&&*text) || text.contains(['<', '>', '=']) => {
                format!(" {text} ")
            }
            text if ["prime", "touching", "clockwise", "counterclockwise"].contains(&&*text) => {
                format!(" {text}")
            }
            text if ["in", "total", "times", "kinds", "with", "first"].contains(&&*text) => text + " ",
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
        self.shape.names.push(Slot {
            text: text.to_owned(),
            range,
            is_index: false,
            units: None,
            list_length: None,
            beside: Vec::new(),
        });
        Ok(self.shape.names.len() - 1)
    }

    /// Lets these names number the rounds of `count`, until the caller ends their scope.
    pub(super) fn name_index(&mut self, count: &mut Count, names: &[&str]) -> Parsed<()> {
        let used: Vec<&str> = self.counters.iter().copied().filter(|own| names.contains(own)).collect();
        if let Some(first) = used.first() {
            let high = Operator::Max.of(count.expr.clone(), Expr::Number(1));
            let slot = self.new_slot(first, Range { place: count.place, low: Expr::Number(1), high })?;
            (self.shape.names[slot].is_index, count.index) = (true, Some(slot));
            self.scope.extend(used.iter().map(|&name| (name.to_owned(), Meaning::Integer(slot))));
        }
        Ok(())
    }

    /// Lets `size` be that of the stock as each round of `count` begins, until the caller ends its scope.
    pub(super) fn name_size(&mut self, count: &mut Count) -> Parsed<()> {
        if self.counters.contains(&"size") {
            let range =
                Range { place: count.place, low: Expr::Number(0), high: Expr::Number(i64::MAX.into()) };
            let slot = self.new_slot("size", range)?;
            (self.shape.names[slot].is_index, count.size) = (true, Some(slot));
            self.scope.push(("size".to_owned(), Meaning::Integer(slot)));
        }
        Ok(())
    }

    pub(super) fn scoped<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let (outer, had_rounds) = (self.scope.len(), std::mem::take(&mut self.has_rounds));
        let name_lists = self.name_lists.len();
        let parsed = self.nested(inner);
        self.name_lists.truncate(name_lists);
        self.has_rounds = had_rounds;
        self.ended.extend(self.scope.drain(outer..));
        parsed
    }

    /// Skips empty lines, and says whether the block goes on.
    pub(super) fn has_more(&mut self) -> bool {
        while *self.peek() == Token::Break {
            self.advance();
        }
        !matches!(self.peek(), Token::End | Token::Mark("}"))
    }

    pub(super) fn statements(&mut self) -> Parsed<Vec<Statement>> {
        let mut body = Vec::new();
        while self.has_more() {
            body.extend(self.statement()?);
            if self.shape.notation == Notation::Plain {
                super::blocks::mark_end(&mut body);
            }
        }
        Ok(body)
    }

    pub(super) fn braced<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parsed<Vec<T>>) -> Parsed<Vec<T>> {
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
    pub(super) fn statement(&mut self) -> Parsed<Option<Statement>> {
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
}
