//! A layout in the making, and how it reads the lines of an example.

/// The most kinds of line in a choice, and the most whose first words are in capitals, as instructions are.
const MOST_KINDS: usize = 5;
const MOST_INSTRUCTIONS: usize = 9;

/// What it takes to say something about a layout.
pub(super) type Price = u32;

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

/// The line of zeros or of -1 that all of `inputs` end with.
pub(super) fn closing_mark(inputs: &[Vec<ExampleRow<'_>>]) -> Option<Amount> {
    let mut marks = inputs.iter().map(|rows| {
        let tokens = &rows.last()?.tokens;
        let mark =
            [0i8, -1].into_iter().find(|mark| tokens.iter().all(|own| own.text == mark.to_string()))?;
        Some(Amount::UntilMark(mark, tokens.len()))
    });
    marks.next()?.filter(|&first| marks.all(|own| own == Some(first)))
}

/// What a count is, in terms of one value or two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CountForm {
    Linear {
        times: u8,
        plus: i8,
    },
    Square,
    PowerOfTwo,
    /// How many ways there are to pick two.
    Pairs,
    Product,
    Sum,
}

impl CountForm {
    pub(super) const SAME: Self = Self::Linear { times: 1, plus: 0 };
    pub(crate) const ONE_LESS: Self = Self::Linear { times: 1, plus: -1 };
    pub(crate) const TWICE: Self = Self::Linear { times: 2, plus: 0 };

    fn value(self, one: usize, other: usize) -> Option<usize> {
        match self {
            Self::Linear { times, plus } => one.checked_mul(times.into())?.checked_add_signed(plus.into()),
            Self::Square | Self::Product => one.checked_mul(other),
            Self::PowerOfTwo => (one < 30).then(|| 1 << one),
            Self::Pairs => Some(one.checked_mul(one.saturating_sub(1))? / 2),
            Self::Sum => Some(one + other),
        }
    }

    pub(super) fn text(self, one: &str, other: &str) -> String {
        match self {
            Self::Linear { times, plus } => {
                let product = if times == 1 { one.to_owned() } else { format!("{times}*{one}") };
                if plus == 0 { product } else { format!("{product}{plus:+}") }
            }
            Self::Square | Self::Product => format!("{one}*{other}"),
            Self::PowerOfTwo => format!("2^{one}"),
            Self::Pairs => format!("{one}*({one}-1)/2"),
            Self::Sum => format!("{one}+{other}"),
        }
    }
}

/// How many there are of something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Amount {
    /// With two places among the values in scope, which are the same for a formula of one value.
    Of(CountForm, usize, usize),
    Fixed(usize),
    /// As many as the line, or the input, holds.
    Rest,
    /// Up to a last line that has this number so many times.
    UntilMark(i8, usize),
}

impl Amount {
    pub(super) fn value(self, scope: &[Option<usize>]) -> Option<usize> {
        match self {
            Self::Of(formula, one, other) => formula.value(scope[one]?, scope[other]?),
            Self::Fixed(count) => Some(count),
            Self::Rest | Self::UntilMark(..) => None,
        }
    }

    pub(super) fn names(self) -> Vec<usize> {
        if let Self::Of(_, one, other) = self { vec![one, other] } else { Vec::new() }
    }

    pub(super) fn is_unstated(self) -> bool {
        matches!(self, Self::Rest | Self::UntilMark(..))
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
    pub(super) slack: Price,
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
        // The empty line that parts the rounds of a block does not follow the last.
        let Some(row) = row else {
            return (columns.is_empty() && matches!(tail, Tail::Nothing)).then_some(());
        };
        let rest = row.tokens.get(columns.len()..)?;
        for (column, token) in columns.iter().zip(&row.tokens) {
            (token.is_number || *column == Column::Word).then_some(())?;
            self.slack += if token.is_number && *column == Column::Word { 3 } else { 0 };
            self.scope.push(token.count.filter(|_| *column == Column::Number));
        }
        let is_numbers = row.numbers_from <= columns.len();
        let numbers = if is_numbers { rest.len() } else { rest.iter().filter(|own| own.is_number).count() };
        let (fits, slack) = match tail {
            Tail::Nothing => (rest.is_empty(), 0),
            Tail::Text => (
                columns.is_empty() || !rest.is_empty(),
                if is_numbers { 25 } else { 1 + 3 * numbers.min(4) as Price },
            ),
            Tail::List(_, Column::Number) if !is_numbers => (false, 0),
            Tail::List(Amount::Rest, _) => (!rest.is_empty(), 12),
            Tail::List(amount, column) => {
                let slack =
                    if column == Column::Word && numbers < rest.len() { 8 * numbers as Price } else { 0 };
                (amount.value(&self.scope) == Some(rest.len()), slack)
            }
        };
        (self.line, self.slack) = (self.line + 1, self.slack + slack);
        fits.then_some(())
    }

    fn keyed(&mut self, row: &'a ExampleRow<'a>) -> Option<()> {
        let key = row
            .tokens
            .first()
            .filter(|key| !key.is_number || key.count.is_some_and(|count| count <= MOST_KINDS))?;
        let is_instruction = key.text.len() > 1 && key.text.bytes().all(|byte| byte.is_ascii_uppercase());
        match self.kinds.iter().find(|kind| kind.tokens[0].text == key.text) {
            Some(kind) => (kind.tokens.len() == row.tokens.len()).then_some(())?,
            None if self.kinds.len() < if is_instruction { MOST_INSTRUCTIONS } else { MOST_KINDS } => {
                // Kinds are nearly always all numbered or all named.
                let is_odd = self.kinds.iter().any(|kind| kind.tokens[0].is_number != key.is_number);
                self.kinds.push(row);
                self.slack += if is_odd { 26 } else { 6 } + 4 * row.numbers_from.saturating_sub(1) as Price;
            }
            None => return None,
        }
        self.line += 1;
        Some(())
    }
}
