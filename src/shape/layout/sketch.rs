//! A shape that is being put together, as the pieces of its text.

use std::collections::HashMap;

#[derive(Clone, Debug, Default)]
pub(crate) struct Sketch {
    pub(crate) parts: Vec<Part>,
    /// Each is a term and its limit.
    pub(crate) sums: Vec<(String, String)>,
}

#[derive(Clone, Debug)]
pub(crate) enum Part {
    Line(Vec<Field>),
    Let(Field),
    /// `keyword` is `tests` or `repeat`.
    Block {
        keyword: &'static str,
        count: String,
        body: Vec<Part>,
    },
    Choice(Vec<Part>),
    /// `head` is as in `tree n`.
    Edges {
        head: String,
        rest: Vec<Field>,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Field {
    /// No two fields share one, but in a choice's kinds of line. A literal has none.
    pub(crate) name: String,
    pub(crate) lengths: Vec<String>,
    pub(crate) kind: FieldKind,
    /// A word such as `sorted`.
    pub(crate) property: Option<&'static str>,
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
        places: usize,
    },
    /// `alphabet` is as it stands between the quotes.
    Text {
        length: String,
        alphabet: String,
    },
    /// Written as it is, such as `1` or `"add" | "remove"`.
    Literal(String),
}

/// What a field's bounds rest on.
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
        Self::Float { low: "0".to_owned(), high: "10".to_owned(), places: 2 }
    }

    pub(crate) fn text(length: &str, alphabet: &str) -> Self {
        Self::Text { length: length.to_owned(), alphabet: alphabet.to_owned() }
    }

    pub(crate) fn any_word() -> Self {
        Self::text("1..10", "a-z")
    }

    pub(crate) fn words<'a>(words: impl IntoIterator<Item = &'a str>) -> Self {
        let quoted = |word: &str| format!("\"{}\"", word.replace('\\', "\\\\").replace('"', "\\\""));
        Self::Literal(words.into_iter().map(quoted).collect::<Vec<_>>().join(" | "))
    }
}

impl Field {
    pub(crate) fn new(name: &str, kind: FieldKind) -> Self {
        Self { name: name.to_owned(), lengths: Vec::new(), kind, property: None, basis: Basis::Nothing }
    }

    fn text(&self) -> String {
        let value = match &self.kind {
            _ if self.property == Some("permutation") => String::new(),
            FieldKind::Integer { low, high } => format!("{low}..{high}"),
            FieldKind::Float { low, high, places } => format!("float {low}..{high} places {places}"),
            FieldKind::Text { length, alphabet } => format!("string {length} \"{alphabet}\""),
            FieldKind::Literal(text) => text.clone(),
        };
        let lengths: String = self.lengths.iter().map(|length| format!("[{length}]")).collect();
        let head = if self.name.is_empty() { String::new() } else { format!("{}{lengths}:", self.name) };
        let words = [&head, &value, self.property.unwrap_or_default()];
        words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
    }
}

/// Calls `visit` on each run of letters and digits in `expression`, and puts in what it returns.
fn map_words(expression: &str, mut visit: impl FnMut(&str) -> String) -> String {
    let is_mark = |character: char| !character.is_alphanumeric() && character != '_';
    let piece = |piece: &str| {
        let word = piece.trim_end_matches(is_mark);
        visit(word) + &piece[word.len()..]
    };
    expression.split_inclusive(is_mark).map(piece).collect()
}

impl Part {
    fn fields<'a>(&'a mut self, is_repeated: bool, found: &mut Vec<(&'a mut Field, bool)>) {
        match self {
            Self::Line(fields) => found.extend(fields.iter_mut().map(|field| (field, is_repeated))),
            Self::Let(field) => found.push((field, is_repeated)),
            Self::Block { keyword, body, .. } => {
                body.iter_mut().for_each(|part| part.fields(is_repeated || *keyword == "repeat", found));
            }
            Self::Choice(body) => body.iter_mut().for_each(|part| part.fields(is_repeated, found)),
            Self::Edges { rest, .. } => found.extend(rest.iter_mut().map(|field| (field, true))),
        }
    }

    /// The counts of blocks and graphs.
    fn heads<'a>(&'a mut self, found: &mut Vec<&'a mut String>) {
        match self {
            Self::Block { count, body, .. } => {
                found.push(count);
                body.iter_mut().for_each(|part| part.heads(found));
            }
            Self::Edges { head, .. } => found.push(head),
            Self::Line(_) | Self::Let(_) | Self::Choice(_) => {}
        }
    }

    fn write(&self, indent: &str, note: &dyn Fn(&[Field]) -> String, text: &mut String) {
        let joined = |fields: &[Field]| fields.iter().map(Field::text).collect::<Vec<_>>().join(", ");
        let (head, body) = match self {
            Self::Line(fields) if fields.is_empty() => ("\"\"".to_owned(), None),
            Self::Line(fields) => (joined(fields) + &note(fields), None),
            Self::Let(field) => (format!("let {}{}", field.text(), note(std::slice::from_ref(field))), None),
            Self::Edges { head, rest } if rest.is_empty() => (head.clone(), None),
            Self::Edges { head, rest } => (format!("{head}, {}{}", joined(rest), note(rest)), None),
            Self::Block { keyword, count, body } => (format!("{keyword} {count} {{"), Some(body)),
            Self::Choice(body) => ("choice {".to_owned(), Some(body)),
        };
        *text += &format!("{indent}{head}\n");
        if let Some(body) = body {
            body.iter().for_each(|part| part.write(&format!("{indent}  "), note, text));
            *text += &format!("{indent}}}\n");
        }
    }
}

impl Sketch {
    /// In the order of the text, each with whether it comes many times in one test.
    pub(crate) fn fields(&mut self) -> Vec<(&mut Field, bool)> {
        let mut found = Vec::new();
        self.parts.iter_mut().for_each(|part| part.fields(false, &mut found));
        found.retain(|(field, _)| !field.name.is_empty());
        found
    }

    /// Visits each expression that says how many there are of something.
    fn each_count(&mut self, mut visit: impl FnMut(&mut String)) {
        let mut heads = Vec::new();
        self.parts.iter_mut().for_each(|part| part.heads(&mut heads));
        heads.into_iter().for_each(&mut visit);
        for (field, _) in self.fields() {
            field.lengths.iter_mut().for_each(&mut visit);
            if let FieldKind::Text { length, .. } = &mut field.kind {
                visit(length);
            }
        }
    }

    /// The words of all that is counted by, which include the names that are counts.
    pub(crate) fn counts(&mut self) -> Vec<String> {
        let mut words = Vec::new();
        self.each_count(|count| {
            map_words(count, |word| {
                words.push(word.to_owned());
                String::new()
            });
        });
        words
    }

    /// With a float for each integer that counts nothing, so that it reads any number there.
    pub(crate) fn with_floats(mut self) -> Self {
        let counts = self.counts();
        for (field, _) in self.fields() {
            if matches!(field.kind, FieldKind::Integer { .. }) && !counts.contains(&field.name) {
                field.kind = FieldKind::any_float();
            }
        }
        self
    }

    pub(crate) fn rename(&mut self, names: &HashMap<String, String>) {
        let rename = |text: &mut String| {
            *text = map_words(text, |word| names.get(word).map_or(word, String::as_str).to_owned());
        };
        self.each_count(rename);
        self.sums.iter_mut().for_each(|(term, _)| rename(term));
        for (field, _) in self.fields() {
            rename(&mut field.name);
            if let FieldKind::Integer { low, high } = &mut field.kind {
                [low, high].into_iter().for_each(rename);
            }
        }
    }

    pub(crate) fn text(&self) -> String {
        self.annotated(&|_| String::new())
    }

    /// With what `note` says of each line's fields after that line.
    pub(crate) fn annotated(&self, note: &dyn Fn(&[Field]) -> String) -> String {
        let mut text = String::new();
        self.parts.iter().for_each(|part| part.write("", note, &mut text));
        text.extend(self.sums.iter().map(|(term, limit)| format!("sum {term} <= {limit}\n")));
        text
    }
}
