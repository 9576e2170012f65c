//! The values of a line.

use super::super::sequence::Sequence;
use super::super::stock::StockRule;
use super::{Count, Place, Range};

#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub(crate) place: Place,
    /// What messages call it.
    pub(crate) label: String,
    /// Present for a single integer, for a list of integers that are drawn one by one, and for floats in a condition.
    pub(crate) slot: Option<usize>,
    /// Empty for a single value. Only LeetCode's notation has more than one.
    pub(crate) lengths: Vec<Count>,
    pub(crate) sorted: bool,
    /// Whether it is sorted from the largest down.
    pub(crate) descending: bool,
    pub(crate) distinct: bool,
    /// An integer is padded with zeros to this many.
    pub(crate) digits: usize,
    /// The condition that remembers the earlier values, if this is no integer and must differ from them.
    pub(crate) unlike: Option<usize>,
    /// The condition that remembers some names, if this integer is written as the name at its place.
    pub(crate) among: Option<usize>,
    /// Of a list that is drawn as a whole. That of any other values is an ensemble.
    pub(crate) sequence: Option<Sequence>,
    /// Those of its line, if it is the last value there.
    pub(crate) stock_rules: Vec<StockRule>,
    pub(crate) square: Option<Square>,
    pub(crate) value: ValueSpec,
}

/// What holds of a table whose rows are the rounds of a list.
#[derive(Clone, Debug)]
pub(crate) struct Square {
    pub(crate) is_symmetric: bool,
    pub(crate) diagonal: Option<i64>,
    /// The condition that remembers the earlier rows.
    pub(crate) rows: usize,
}

impl Square {
    /// The value that the row after `rows` must have in a column, if it is not free.
    pub(crate) fn fixed(&self, rows: &[Vec<i64>], column: usize) -> Option<i64> {
        let mirrored = || rows.get(column)?.get(rows.len()).copied().filter(|_| self.is_symmetric);
        if column == rows.len() { self.diagonal } else { mirrored() }
    }
}

impl Item {
    /// Its text, if that is always the same.
    pub(crate) fn constant(&self) -> Option<String> {
        match &self.value {
            _ if !self.lengths.is_empty() => None,
            ValueSpec::Word(words) if words.len() == 1 => Some(words[0].clone()),
            ValueSpec::Integer(range) if range.low == range.high => {
                range.low.value(&[]).map(|value| format!("{value:00$}", self.digits))
            }
            _ => None,
        }
    }

    pub(crate) fn new(place: Place, label: &str, value: ValueSpec) -> Self {
        let label = label.to_owned();
        Self {
            place,
            label,
            slot: None,
            lengths: Vec::new(),
            sorted: false,
            descending: false,
            distinct: false,
            digits: 0,
            unlike: None,
            among: None,
            sequence: None,
            stock_rules: Vec::new(),
            square: None,
            value,
        }
    }

    pub(crate) fn has_spaces(&self) -> bool {
        match &self.value {
            ValueSpec::Text(text) => text.alphabet.contains(&' '),
            ValueSpec::Word(words) => words.iter().any(|word| word.contains(' ')),
            ValueSpec::Parts(parts) | ValueSpec::Either(parts) => parts.iter().any(Self::has_spaces),
            ValueSpec::Integer(_) | ValueSpec::Float(_) => false,
        }
    }

    /// Whether this part of a value could take the start of the `next` for its own.
    pub(crate) fn runs_into(&self, next: &Self) -> bool {
        let starts: Vec<char> = match &next.value {
            ValueSpec::Text(text) => text.alphabet.clone(),
            ValueSpec::Word(words) => words.iter().map(|word| word.chars().next().unwrap_or('0')).collect(),
            _ => ('0'..='9').collect(),
        };
        starts.iter().any(|start| match &self.value {
            ValueSpec::Integer(_) => start.is_ascii_digit(),
            ValueSpec::Float(_) => start.is_ascii_digit() || *start == '.',
            ValueSpec::Text(text) => text.length.fresh.is_some() && text.alphabet.contains(start),
            ValueSpec::Word(words) => words
                .iter()
                .any(|word| words.iter().any(|other| other.starts_with(&format!("{word}{start}")))),
            ValueSpec::Parts(_) | ValueSpec::Either(_) => true,
        })
    }
}

#[derive(Clone, Debug)]
pub(crate) enum ValueSpec {
    Integer(Range),
    Float(Float),
    Text(TextSpec),
    /// One of these, as it stands.
    Word(Vec<String>),
    /// These, with nothing between them.
    Parts(Vec<Item>),
    /// The first of these that fits.
    Either(Vec<Item>),
}

#[derive(Clone, Debug)]
pub(crate) struct TextSpec {
    pub(crate) length: Count,
    pub(crate) alphabet: Vec<char>,
    pub(crate) form: TextForm,
    /// With the index of the letter that it is made of.
    pub(crate) frame: Option<(Frame, usize)>,
}

/// The cells of a grid or a string that always have the same letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Frame {
    /// All along the edge of a grid.
    Border,
    /// The first and the last.
    Ends,
}

#[derive(Clone, Debug)]
pub(crate) enum TextForm {
    Free,
    /// Each second letter of the alphabet closes the one before it.
    Balanced,
    /// The last `marks` letters of the alphabet must come, in the string or in its whole grid. The first `recurring`
    /// of them may come again.
    Marked {
        marks: usize,
        recurring: usize,
        in_grid: bool,
    },
    /// Its letters keep a rule together.
    Ruled(Box<Sequence>),
    /// A big integer between these.
    Number {
        low: String,
        high: String,
    },
}

impl TextSpec {
    /// The index of the first letter that comes exactly once.
    pub(crate) fn first_single(&self) -> usize {
        self.marks().start + if let TextForm::Marked { recurring, .. } = self.form { recurring } else { 0 }
    }

    /// The indices of the letters that must come.
    pub(crate) fn marks(&self) -> std::ops::Range<usize> {
        let marks = if let TextForm::Marked { marks, .. } = self.form { marks } else { 0 };
        self.alphabet.len() - marks..self.alphabet.len()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Float {
    pub(crate) range: Range,
    /// The most digits after the point, if the shape says.
    pub(crate) places: Option<u32>,
    /// The fewest, if it says that too.
    pub(crate) least_places: Option<u32>,
}

impl Float {
    /// Floats are drawn as whole numbers of units, and 1 has ten to this power of them. Large ones have
    /// fewer places, so that their 15 digits are exact.
    pub(crate) fn scale(&self, names: &[Option<i128>]) -> i32 {
        let [low, high] = [&self.range.low, &self.range.high].map(|end| end.real(names).unwrap_or_default());
        // A narrow range needs more than the usual places to hold any value.
        let narrowest = [high - low, high.abs()].into_iter().find(|&own| own > 0.0).unwrap_or(1.0);
        let places = self.places.map_or(6.max(1 - narrowest.log10().floor() as i32), |places| places as i32);
        places.min(15 - low.abs().max(high.abs()).max(1.0).log10().ceil() as i32)
    }

    /// Its lowest and its highest value in units, if it has any.
    pub(crate) fn ends(&self, names: &[Option<i128>]) -> Option<(i64, i64)> {
        let (low, high, units) =
            (self.range.low.real(names)?, self.range.high.real(names)?, self.units(names));
        // Rounding may step outside the range, by one unit at most.
        let [mut first, mut last] = [low, high].map(|end| (end * units).round().clamp(-9e18, 9e18) as i64);
        first += i64::from((first as f64 / units) < low);
        last -= i64::from(last as f64 / units > high);
        (first <= last).then_some((first, last))
    }

    /// How many units 1 has. It multiplies by squares, since `powi` rounds differently from system to system.
    pub(crate) fn units(&self, names: &[Option<i128>]) -> f64 {
        let scale = self.scale(names);
        let (mut power, mut square, mut bits) = (1.0, 10.0, scale.unsigned_abs());
        while bits > 0 {
            power *= if bits % 2 == 1 { square } else { 1.0 };
            (square, bits) = (square * square, bits / 2);
        }
        if scale < 0 { 1.0 / power } else { power }
    }
}
