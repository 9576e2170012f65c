//! One value of a sketch, with all that is known of it.

use std::collections::BTreeSet;

#[derive(Clone, Debug)]
pub(crate) struct Field {
    /// No two fields share one, but in a choice's kinds of line. A literal has none.
    pub(crate) name: String,
    /// What the statement calls it, as in `a[i]`, and the sentence that describes it.
    pub(crate) variable: String,
    pub(crate) sentence: Option<usize>,
    /// What the statement calls the length of a string, where the input does not state that.
    pub(crate) length_variable: String,
    /// Whether it is a length that the input does not state.
    pub(crate) is_unstated: bool,
    pub(crate) lengths: Vec<String>,
    pub(crate) kind: FieldKind,
    pub(crate) properties: BTreeSet<FieldProperty>,
    /// Those of which it is the last value.
    pub(crate) conditions: Vec<String>,
    pub(crate) basis: Basis,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum FieldKind {
    Integer {
        low: String,
        high: String,
    },
    Float {
        low: String,
        high: String,
        /// As in `2` or `0..6`, or empty for any number of them.
        places: String,
    },
    /// `alphabet` is as it stands between the quotes.
    Text {
        length: String,
        alphabet: String,
    },
    /// One of the `count` values of the earlier field `names`.
    Among {
        names: String,
        count: String,
    },
    /// Written as it is, such as `1` or `"add" | "remove"`.
    Literal(String),
}

/// What holds of a field's values as a whole. A shape writes them in this order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum FieldProperty {
    /// The width that zeros pad a number to.
    Digits(usize),
    Permutation,
    Sorted,
    Descending,
    Distinct,
    /// A rule of all its values, such as `total n`.
    Sequence(String),
    Symmetric,
    Diagonal(String),
    Balanced,
    /// These four have characters, as they stand between the quotes.
    Once(String),
    With(String),
    Border(String),
    Ends(String),
}

impl FieldProperty {
    /// Whether it is about a whole grid, if its field is the row of one.
    pub(super) fn is_of_grid(&self) -> bool {
        matches!(self, Self::Once(_) | Self::With(_) | Self::Border(_) | Self::Ends(_))
    }

    fn text(&self) -> String {
        match self {
            Self::Digits(width) => format!("digits {width}"),
            Self::Permutation => "permutation".to_owned(),
            Self::Sorted => "sorted".to_owned(),
            Self::Descending => "descending".to_owned(),
            Self::Distinct => "distinct".to_owned(),
            Self::Sequence(rule) => rule.clone(),
            Self::Symmetric => "symmetric".to_owned(),
            Self::Diagonal(value) => format!("diagonal {value}"),
            Self::Balanced => "balanced".to_owned(),
            Self::Once(letters) => format!("once \"{letters}\""),
            Self::With(letters) => format!("with \"{letters}\""),
            Self::Border(letter) => format!("border \"{letter}\""),
            Self::Ends(letter) => format!("ends \"{letter}\""),
        }
    }
}

/// What a field's upper bound rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Basis {
    Nothing,
    Examples,
    Statement,
}

impl FieldKind {
    pub(crate) fn integer(low: impl ToString, high: impl ToString) -> Self {
        Self::Integer { low: low.to_string(), high: high.to_string() }
    }

    pub(crate) fn any_integer() -> Self {
        Self::integer(1, 10)
    }

    pub(crate) fn any_float() -> Self {
        Self::Float { low: "0".to_owned(), high: "10".to_owned(), places: "2".to_owned() }
    }

    pub(crate) fn text(length: &str, alphabet: &str) -> Self {
        Self::Text { length: length.to_owned(), alphabet: alphabet.to_owned() }
    }

    pub(crate) fn any_word() -> Self {
        Self::text("1..10", "a-z")
    }

    pub(crate) fn quoted(text: &str) -> String {
        format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
    }

    /// As in `"add" | "remove"`, with each word once.
    pub(crate) fn alternatives<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
        Vec::from_iter(BTreeSet::from_iter(words).into_iter().map(Self::quoted)).join(" | ")
    }

    pub(crate) fn words<'a>(words: impl IntoIterator<Item = &'a str>) -> Self {
        Self::Literal(Self::alternatives(words))
    }
}

impl Field {
    pub(crate) fn new(name: &str, kind: FieldKind) -> Self {
        Self {
            name: name.to_owned(),
            variable: String::new(),
            sentence: None,
            length_variable: String::new(),
            is_unstated: false,
            lengths: Vec::new(),
            kind,
            properties: BTreeSet::new(),
            conditions: Vec::new(),
            basis: Basis::Nothing,
        }
    }

    /// A value that a sentence describes, which is yet to be named.
    pub(crate) fn stated(variable: &str, sentence: usize) -> Self {
        Self {
            variable: variable.to_owned(),
            sentence: Some(sentence),
            ..Self::new("_", FieldKind::any_integer())
        }
    }

    pub(crate) fn unstated(name: &str) -> Self {
        Self { is_unstated: true, ..Self::new(name, FieldKind::any_integer()) }
    }

    pub(crate) fn is_text(&self) -> bool {
        matches!(self.kind, FieldKind::Text { .. })
    }

    /// Whether it is a string of one character at most.
    pub(crate) fn is_letter(&self) -> bool {
        self.is_text() && self.ends().1 == "1"
    }

    pub(crate) fn is_integer(&self) -> bool {
        matches!(self.kind, FieldKind::Integer { .. })
    }

    pub(crate) fn is_number(&self) -> bool {
        matches!(self.kind, FieldKind::Integer { .. } | FieldKind::Float { .. })
    }

    /// The bounds of a number, or of a string's length.
    pub(crate) fn ends(&self) -> (String, String) {
        let (low, high) = match &self.kind {
            FieldKind::Integer { low, high } | FieldKind::Float { low, high, .. } => (&**low, &**high),
            FieldKind::Text { length, .. } => length.split_once("..").unwrap_or((length, length)),
            FieldKind::Among { count, .. } => ("1", &**count),
            // Of a value in parts, the last number stands for all.
            FieldKind::Literal(text) => (
                "",
                text.rsplit_once("..")
                    .filter(|_| text.contains(" ~ "))
                    .and_then(|(_, last)| last.split(' ').next())
                    .unwrap_or(""),
            ),
        };
        (low.to_owned(), high.to_owned())
    }

    /// Whether it is the end of an interval from `start`.
    pub(crate) fn begins_at(&self, start: &Self) -> bool {
        self.ends().0.trim_end_matches("+1") == start.name
    }

    /// Whether it has an upper bound that the statement did not give.
    pub(crate) fn is_assumed(&self) -> bool {
        let (low, high) = self.ends();
        self.basis != Basis::Statement && low != high
    }

    pub(crate) fn rests_on_examples(&self) -> bool {
        self.basis == Basis::Examples && self.is_assumed()
    }

    pub(super) fn properties_text(&self) -> String {
        Vec::from_iter(self.properties.iter().map(FieldProperty::text)).join(" ")
    }

    pub(super) fn text(&self) -> String {
        let value = match &self.kind {
            _ if self.properties.contains(&FieldProperty::Permutation) => String::new(),
            FieldKind::Integer { low, high } => format!("{low}..{high}"),
            FieldKind::Float { low, high, places } if places.is_empty() => format!("float {low}..{high}"),
            FieldKind::Float { low, high, places } => format!("float {low}..{high} places {places}"),
            FieldKind::Text { length, alphabet } => format!("string {length} \"{alphabet}\""),
            FieldKind::Among { names, .. } => format!("among {names}"),
            FieldKind::Literal(text) => text.clone(),
        };
        let lengths: String = self.lengths.iter().map(|length| format!("[{length}]")).collect();
        let head = if self.name.is_empty() { String::new() } else { format!("{}{lengths}:", self.name) };
        let words = [head, value, self.properties_text()];
        words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
    }
}
