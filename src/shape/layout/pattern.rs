//! A layout in the making, and how it reads the lines of an example.

/// The most kinds of line in a choice.
const MOST_KINDS: usize = 5;

pub(super) struct ExampleToken<'a> {
    pub(super) text: &'a str,
    pub(super) is_number: bool,
    /// Its value, if it could be a count.
    pub(super) count: Option<usize>,
}

pub(super) struct ExampleRow<'a> {
    pub(super) tokens: Vec<ExampleToken<'a>>,
    /// From this token on there are only numbers.
    pub(super) numbers_from: usize,
}

pub(super) fn rows(input: &str) -> Vec<ExampleRow<'_>> {
    let token = |text| {
        let digits = str::strip_prefix(text, '-').unwrap_or(text);
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
        let is_number = digits.splitn(2, '.').all(is_digits);
        ExampleToken {
            text,
            is_number,
            count: text.parse().ok().filter(|&count| is_number && count < 1 << 30),
        }
    };
    let row = |line| {
        let tokens: Vec<ExampleToken<'_>> = str::split_ascii_whitespace(line).map(token).collect();
        ExampleRow {
            numbers_from: tokens.iter().rposition(|token| !token.is_number).map_or(0, |last| last + 1),
            tokens,
        }
    };
    input.trim_end().lines().map(row).collect()
}

/// How many there are of something. A name is its index among the values in scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Amount {
    Name(usize),
    OneLess(usize),
    OneMore(usize),
    Twice(usize),
    PowerOfTwo(usize),
    Product(usize, usize),
    Sum(usize, usize),
    Fixed(usize),
    /// As many as the line, or the input, holds.
    Rest,
    /// Up to a last line that has this number so many times.
    UntilMark(i8, usize),
}

impl Amount {
    pub(super) fn value(self, scope: &[Option<usize>]) -> Option<usize> {
        match self {
            Self::Name(name) => scope[name],
            Self::OneLess(name) => scope[name]?.checked_sub(1),
            Self::OneMore(name) => Some(scope[name]? + 1),
            Self::Twice(name) => Some(scope[name]? * 2),
            Self::PowerOfTwo(name) => scope[name].filter(|&power| power < 30).map(|power| 1 << power),
            Self::Product(one, other) => scope[one]?.checked_mul(scope[other]?),
            Self::Sum(one, other) => Some(scope[one]? + scope[other]?),
            Self::Fixed(count) => Some(count),
            Self::Rest | Self::UntilMark(..) => None,
        }
    }

    pub(super) fn names(self) -> Vec<usize> {
        match self {
            Self::Name(name)
            | Self::OneLess(name)
            | Self::OneMore(name)
            | Self::Twice(name)
            | Self::PowerOfTwo(name) => vec![name],
            Self::Product(one, other) | Self::Sum(one, other) => vec![one, other],
            Self::Fixed(_) | Self::Rest | Self::UntilMark(..) => Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Column {
    Number,
    /// Any token.
    Word,
}

/// What follows a line's single values.
#[derive(Clone, Copy, Debug)]
pub(super) enum Tail {
    Nothing,
    List(Amount, Column),
    /// The rest of the line, spaces and all.
    Text,
}

#[derive(Clone, Debug)]
pub(super) enum LayoutNode {
    Line(Vec<Column>, Tail),
    /// A line whose first token says how many follow.
    Keyed,
    Block(Amount, Vec<LayoutNode>),
}

/// How far one example has been read.
#[derive(Clone, Default)]
pub(super) struct ExampleCursor<'a> {
    pub(super) line: usize,
    pub(super) scope: Vec<Option<usize>>,
    /// The cost of all that was read by a pattern that would have read much else.
    pub(super) slack: u32,
    /// One of each kind of keyed line.
    pub(super) kinds: Vec<&'a ExampleRow<'a>>,
}

impl<'a> ExampleCursor<'a> {
    /// None if `node` does not fit. `steps` counts the work.
    pub(super) fn read(
        &mut self,
        node: &LayoutNode,
        rows: &'a [ExampleRow<'a>],
        steps: &mut u64,
    ) -> Option<()> {
        *steps += 1;
        match node {
            LayoutNode::Line(columns, tail) => self.line(columns, *tail, rows),
            LayoutNode::Keyed => self.keyed(rows.get(self.line)?),
            LayoutNode::Block(amount, body) => {
                let (outer, mut rounds) = (self.scope.len(), 0);
                while self.goes_on(*amount, rounds, rows)? {
                    let start = self.line;
                    body.iter().try_for_each(|node| self.read(node, rows, steps))?;
                    self.scope.truncate(outer);
                    rounds += 1;
                    (self.line > start).then_some(())?;
                }
                self.line += usize::from(matches!(amount, Amount::UntilMark(..)));
                Some(())
            }
        }
    }

    /// Whether a block has another round.
    pub(super) fn goes_on(&self, amount: Amount, rounds: usize, rows: &[ExampleRow<'_>]) -> Option<bool> {
        match amount {
            Amount::Rest => Some(self.line < rows.len()),
            Amount::UntilMark(..) => (self.line < rows.len()).then_some(self.line + 1 < rows.len()),
            _ => amount.value(&self.scope).filter(|&count| count <= rows.len()).map(|count| rounds < count),
        }
    }

    fn line(&mut self, columns: &[Column], tail: Tail, rows: &[ExampleRow<'_>]) -> Option<()> {
        let row = rows.get(self.line);
        if let (Tail::List(amount, _), []) = (tail, columns)
            && amount.value(&self.scope) == Some(0)
        {
            self.line += usize::from(row.is_some_and(|row| row.tokens.is_empty()));
            return Some(());
        }
        let row = row?;
        let rest = row.tokens.get(columns.len()..)?;
        for (column, token) in columns.iter().zip(&row.tokens) {
            (token.is_number || *column == Column::Word).then_some(())?;
            self.slack += if token.is_number && *column == Column::Word { 3 } else { 0 };
            self.scope.push(token.count.filter(|_| *column == Column::Number));
        }
        let is_numbers = row.numbers_from <= columns.len();
        let (fits, slack) = match tail {
            Tail::Nothing => (rest.is_empty(), 0),
            Tail::Text => (columns.is_empty() || !rest.is_empty(), if is_numbers { 25 } else { 1 }),
            Tail::List(_, Column::Number) if !is_numbers => (false, 0),
            Tail::List(Amount::Rest, _) => (!rest.is_empty(), 12),
            Tail::List(amount, _) => (amount.value(&self.scope) == Some(rest.len()), 0),
        };
        (self.line, self.slack) = (self.line + 1, self.slack + slack);
        fits.then_some(())
    }

    fn keyed(&mut self, row: &'a ExampleRow<'a>) -> Option<()> {
        let key = row
            .tokens
            .first()
            .filter(|key| !key.is_number || key.count.is_some_and(|count| count <= MOST_KINDS))?;
        match self.kinds.iter().find(|kind| kind.tokens[0].text == key.text) {
            Some(kind) => (kind.tokens.len() == row.tokens.len()).then_some(())?,
            None if self.kinds.len() < MOST_KINDS => {
                // Kinds are nearly always all numbered or all named.
                let is_odd = self.kinds.iter().any(|kind| kind.tokens[0].is_number != key.is_number);
                self.kinds.push(row);
                self.slack += if is_odd { 26 } else { 6 } + 4 * row.numbers_from.saturating_sub(1) as u32;
            }
            None => return None,
        }
        self.line += 1;
        Some(())
    }
}
