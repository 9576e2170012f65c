//! A shape that is being put together, as the pieces of its text.

use std::collections::HashMap;

use super::edges::EdgeHead;
use super::field::{Field, FieldKind, FieldProperty};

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
    /// `keyword` is `tests`, `repeat`, or `line` with the count 1.
    Block {
        keyword: &'static str,
        count: String,
        body: Vec<Part>,
    },
    /// The kinds of line, and what starts the one that must come.
    Choice(Vec<Part>, Option<String>),
    Edges {
        head: EdgeHead,
        rest: Vec<Field>,
    },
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
            Self::Choice(body, _) => body.iter_mut().for_each(|part| part.fields(is_repeated, found)),
            Self::Edges { rest, .. } => found.extend(rest.iter_mut().map(|field| (field, true))),
        }
    }

    /// Whether `field` is on this line, and comes once there.
    fn has(&self, field: &Field) -> bool {
        match self {
            Self::Line(own) => own.iter().any(|own| own.name == field.name),
            Self::Block { keyword: "line", body, .. } => body.iter().any(|part| part.has(field)),
            _ => false,
        }
    }

    /// Its row, if it is a block of strings that have one length.
    pub(crate) fn grid_row(&self) -> Option<&Field> {
        let Self::Block { keyword: "repeat", body, .. } = self else { return None };
        let [Self::Line(fields)] = &body[..] else { return None };
        fields.first().filter(|row| {
            fields.len() == 1 && row.is_text() && row.lengths.is_empty() && row.ends().0 == row.ends().1
        })
    }

    fn visit(&mut self, visit: &mut dyn FnMut(&mut Self)) {
        visit(self);
        if let Self::Block { body, .. } | Self::Choice(body, _) = self {
            body.iter_mut().for_each(|part| part.visit(visit));
        }
    }

    fn write(&self, indent: &str, note: &dyn Fn(&[Field]) -> String, text: &mut String) {
        let joined = |fields: &[Field]| {
            let conditions: Vec<String> = fields.iter().flat_map(|field| field.conditions.clone()).collect();
            let values = fields.iter().map(Field::text).collect::<Vec<_>>().join(", ");
            if conditions.is_empty() {
                values
            } else {
                format!("{values} where {}", conditions.join(" and "))
            }
        };
        let (head, body) = match self {
            Self::Line(fields) if fields.is_empty() => ("\"\"".to_owned(), None),
            Self::Line(fields) => (joined(fields) + &note(fields), None),
            Self::Let(field) => (format!("let {}{}", field.text(), note(std::slice::from_ref(field))), None),
            Self::Edges { head, rest } if rest.is_empty() => (head.to_string(), None),
            Self::Edges { head, rest } => (format!("{head}, {}{}", joined(rest), note(rest)), None),
            Self::Block { keyword: "line", body, .. } => ("line {".to_owned(), Some(body)),
            Self::Block { keyword, count, body } => match self.grid_row() {
                Some(row @ Field { name, kind: FieldKind::Text { length, alphabet }, .. })
                    if row.properties.iter().any(FieldProperty::is_of_grid) =>
                {
                    (format!("{name}: grid {count} {length} \"{alphabet}\" {}", row.properties_text()), None)
                }
                _ => (format!("{keyword} {count} {{"), Some(body)),
            },
            Self::Choice(body, None) => ("choice {".to_owned(), Some(body)),
            Self::Choice(body, Some(key)) => (format!("choice with {key} {{"), Some(body)),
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

    pub(crate) fn field_list(&self) -> Vec<Field> {
        self.clone().fields().into_iter().map(|(field, _)| field.clone()).collect()
    }

    /// How many values a field has in one test: its length, or the rounds of the `repeat` that it lies in.
    pub(crate) fn amount(&self, field: &Field) -> Option<String> {
        let has_it = |part: &Part| part.has(field);
        let rounds = self.part_list().into_iter().find_map(|part| match part {
            Part::Block { keyword: "repeat", count, body } if body.iter().any(has_it) => Some(count),
            _ => None,
        });
        field.lengths.first().cloned().or(rounds)
    }

    /// Visits each part, and then those within it.
    pub(crate) fn visit(&mut self, visit: &mut dyn FnMut(&mut Part)) {
        self.parts.iter_mut().for_each(|part| part.visit(visit));
    }

    /// In the order of [`Self::visit`].
    pub(crate) fn part_list(&self) -> Vec<Part> {
        let mut parts = Vec::new();
        self.clone().visit(&mut |part| parts.push(part.clone()));
        parts
    }

    /// Changes the part at `place` in [`Self::part_list`].
    pub(crate) fn change(&mut self, place: usize, mut change: impl FnMut(&mut Part)) {
        let mut places = 0..;
        self.visit(&mut |part| {
            if places.next() == Some(place) {
                change(part);
            }
        });
    }

    /// Visits each expression that says how many there are of something, in the order of the text.
    pub(crate) fn each_count(&mut self, mut visit: impl FnMut(&mut String)) {
        self.visit(&mut |part| {
            let fields = match part {
                Part::Block { count, .. } => return visit(count),
                Part::Edges { head, rest } => {
                    head.formulas().for_each(&mut visit);
                    rest
                }
                Part::Line(fields) => fields,
                Part::Let(_) | Part::Choice(..) => return,
            };
            for field in fields {
                field.lengths.iter_mut().for_each(&mut visit);
                if let FieldKind::Text { length, .. } = &mut field.kind {
                    visit(length);
                }
            }
        });
    }

    /// The words of all that is counted by, which include the names that are counts.
    pub(crate) fn counts(&self) -> Vec<String> {
        let mut words = Vec::new();
        self.clone().each_count(|count| {
            map_words(count, |word| {
                words.push(word.to_owned());
                String::new()
            });
        });
        words
    }

    /// With a float for each integer that counts nothing, so that it reads any number there.
    pub(crate) fn with_floats(self) -> Self {
        self.with_numbers_as(&FieldKind::any_float())
    }

    /// With a word for each number that counts nothing, so that it reads anything there.
    pub(crate) fn with_words(self) -> Self {
        self.with_numbers_as(&FieldKind::any_word())
    }

    fn with_numbers_as(mut self, kind: &FieldKind) -> Self {
        let counts = self.counts();
        for (field, _) in self.fields() {
            if field.is_number() && !counts.contains(&field.name) {
                field.kind = kind.clone();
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
            field.conditions.iter_mut().for_each(rename);
            let renamed = |mut property| {
                if let FieldProperty::Sequence(rule) = &mut property {
                    // Letters in quotes are no names.
                    let letters = rule.split_off(rule.find('"').unwrap_or(rule.len()));
                    rename(rule);
                    *rule += &letters;
                }
                property
            };
            field.properties = std::mem::take(&mut field.properties).into_iter().map(renamed).collect();
            if let FieldKind::Integer { low, high }
            | FieldKind::Float { low, high, .. }
            | FieldKind::Among { names: low, count: high } = &mut field.kind
            {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_name_reaches_a_total() {
        let properties = [FieldProperty::Sequence("total k".into())].into();
        let list = Field { properties, ..Field::new("a", FieldKind::integer(0, 9)) };
        let mut sketch = Sketch { parts: vec![Part::Line(vec![list])], sums: Vec::new() };
        sketch.rename(&[("k".to_owned(), "m".to_owned())].into());
        assert_eq!(sketch.text().trim(), "a: 0..9 total m");
    }
}
