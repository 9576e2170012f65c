//! The kinds of query in a block, and what the statement says that each does.

use crate::shape::statement::{constant, formula, pattern};
use crate::shape::{Field, FieldKind, Part};

const MOST_KINDS: i128 = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effect {
    Adds,
    Removes,
}

impl Effect {
    /// By the first verb of `text` that has one.
    pub(super) fn of(text: &str) -> Option<Self> {
        let verbs = pattern!(
            r"^\+$|\b(add(s|ed)?|insert\w*|push\w*|append\w*|enter(s|ing)?|enqueue\w*|place[sd]?|put|arrive[sd]?|deposit\w*)\b|(^-$|\b(remov|delet|eras|dequeu|withdraw|leav)\w+|\b(pop(s|ped)?|eats?|del)\b)"
        );
        verbs
            .captures(text)
            .map(|found| if found.get(1).is_some() || &found[0] == "+" { Self::Adds } else { Self::Removes })
    }
}

/// One kind of query: its key, and then its values.
#[derive(Clone)]
pub(super) struct Kind {
    pub(super) fields: Vec<Field>,
    pub(super) effect: Option<Effect>,
    /// What the statement says that it does, and the first sentence that does.
    pub(super) told: String,
    pub(super) sentence: Option<usize>,
}

impl Kind {
    /// `descriptions` are by sentence.
    pub(super) fn new(fields: Vec<Field>, descriptions: &[&str]) -> Self {
        let mut kind = Self { fields, effect: None, told: String::new(), sentence: None };
        for (sentence, text) in descriptions.iter().enumerate() {
            // A sentence may go on to the next kind.
            if let Some(told) = kind.place_in(text).and_then(|start| text[start..].split(" ‹").next()) {
                kind.told += &format!("{told} ");
                kind.sentence.get_or_insert(sentence);
            }
        }
        Self { effect: Effect::of(&kind.key()).or_else(|| Effect::of(&kind.told)), ..kind }
    }

    pub(super) fn key(&self) -> String {
        let FieldKind::Literal(key) = &self.fields[0].kind else { return String::new() };
        key.trim_matches('"').to_lowercase()
    }

    pub(super) fn values(&self) -> &[Field] {
        &self.fields[1..]
    }

    /// Whether its first values are integers with the ranges of `thing`.
    pub(super) fn names(&self, thing: &[Field]) -> bool {
        let is_alike = |(one, other): (&Field, &Field)| one.is_integer() && one.kind == other.kind;
        self.values().len() >= thing.len() && self.values().iter().zip(thing).all(is_alike)
    }

    /// Gives it a rule such as `add`, for its first `width` values.
    pub(super) fn demand_of(&mut self, width: usize, word: &str) {
        let names = Vec::from_iter(self.values().iter().take(width).map(|own| &*own.name)).join(", ");
        self.demand(format!("{word}({names})"));
    }

    pub(super) fn demand(&mut self, rule: String) {
        if let Some(last) = self.fields.last_mut().filter(|last| !last.conditions.contains(&rule)) {
            last.conditions.push(rule);
        }
    }

    /// Where a sentence first speaks of it: as `‹pop›`, `type ⟨2⟩ or ⟨3⟩` or `the second type`.
    pub(super) fn place_in(&self, sentence: &str) -> Option<usize> {
        let mentions = pattern!(
            r"‹[^›]*›|(?:^|types? |= |is |if )⟨\d(?:\*[^⟩]*)?⟩(?: (?:, )?(?:,|or|and) ⟨\d⟩)*|(?:(?:first|second|third|fourth) (?:(?:,|or|and) )*(?:the )?)+(?:type|kind)"
        );
        let is_key = |word: &str| {
            let ordinal = ["first", "second", "third", "fourth"].iter().position(|own| *own == word);
            let own = formula(word).map_or(word.trim_matches(['‹', '›']), |own| &own[..1]).split('␣').next();
            (word.starts_with(['‹', '⟨']) && own.is_some_and(|own| own.eq_ignore_ascii_case(&self.key())))
                || ordinal.is_some_and(|own| (own + 1).to_string() == self.key())
        };
        mentions.find_iter(sentence).find(|own| own.as_str().split(' ').any(is_key)).map(|own| own.start())
    }
}

/// The kinds of a choice, or those of a line that starts with one of a few keys.
pub(super) fn kinds_of(part: &Part) -> Option<Vec<Vec<Field>>> {
    let keyed =
        |fields: &[Field], key: String| [&[Field::new("", FieldKind::Literal(key))], &fields[1..]].concat();
    let is_few = |count: i128| (2..=MOST_KINDS).contains(&count);
    match part {
        Part::Choice(lines, _) => lines
            .iter()
            .map(|line| if let Part::Line(own) = line { own.first().map(|_| own.clone()) } else { None })
            .collect(),
        Part::Line(fields) => {
            let keys: Vec<String> = match &fields.first().filter(|first| first.lengths.is_empty())?.kind {
                FieldKind::Literal(words) if !words.contains('~') => {
                    words.split(" | ").map(str::to_owned).collect()
                }
                FieldKind::Text { length, alphabet } if length == "1" => alphabet
                    .replace('\\', "")
                    .chars()
                    .map(|own| FieldKind::quoted(&own.to_string()))
                    .collect(),
                FieldKind::Integer { low, high } => {
                    let (low, high) =
                        constant(low).zip(constant(high)).filter(|(low, high)| is_few(high - low + 1))?;
                    (low..=high).map(|key| key.to_string()).collect()
                }
                _ => return None,
            };
            is_few(keys.len() as i128).then(|| keys.into_iter().map(|key| keyed(fields, key)).collect())
        }
        _ => None,
    }
}
