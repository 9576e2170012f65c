//! Gives a draft the queries that depend on earlier ones: what one kind removes, another must have added.

use super::draft::Draft;
use super::variables::shifted;
use super::wording::is_denial;
use crate::shape::statement::{Section, Sentence, constant, pattern};
use crate::shape::{Basis, Field, FieldKind, Part, Sketch};

const MOST_KINDS: i128 = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Effect {
    Adds,
    Removes,
}

impl Effect {
    /// By the first verb of `text` that has one.
    fn of(text: &str) -> Option<Self> {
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
struct Kind {
    fields: Vec<Field>,
    effect: Option<Effect>,
}

impl Kind {
    fn key(&self) -> String {
        let FieldKind::Literal(key) = &self.fields[0].kind else { return String::new() };
        key.trim_matches('"').to_lowercase()
    }

    fn values(&self) -> &[Field] {
        &self.fields[1..]
    }

    /// Its first `count` values, as in `(u, v)`.
    fn thing(&self, count: usize) -> String {
        format!("({})", Vec::from_iter(self.values().iter().take(count).map(|own| &*own.name)).join(", "))
    }

    fn demand(&mut self, rule: String) {
        self.fields.last_mut().into_iter().for_each(|last| last.conditions.push(rule.clone()));
    }

    /// Where a sentence first speaks of it.
    fn place_in(&self, sentence: &Sentence) -> Option<usize> {
        let (key, text) = (self.key(), sentence.text.to_lowercase());
        let keys =
            pattern!(r"(?:^|type |= |is |if )⟨(\d)[⟩*]|‹([^›␣]+)[›␣]|(first|second|third) (?:type|kind)");
        let ordinal = |word: &str| ["first", "second", "third"].iter().position(|own| *own == word);
        let is_meant = |own: &str| own == key || ordinal(own).is_some_and(|own| (own + 1).to_string() == key);
        let mut found = keys.captures_iter(&text).filter_map(|found| found.iter().skip(1).flatten().next());
        found.find(|own| is_meant(own.as_str())).map(|own| own.start())
    }
}

/// The kinds of a choice, or those of a line that starts with one of a few keys.
fn kinds(part: &Part) -> Option<Vec<Vec<Field>>> {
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

/// Whether a sentence promises something of the state that earlier queries have left.
fn is_of_state(sentence: &Sentence) -> bool {
    let is_promise =
        pattern!(r"guarantee|assume|\b(never|always|will (not|only)|no)\b").is_match(&sentence.text);
    let state = pattern!(
        r"\b(current(ly)?|already|earlier|previous(ly)?|before|yet|twice|present|exists?|(non-?)?empty|(moment|time) (of|when)|at (that|this|the|any|every) (point|time|moment))\b|\bin the (\S+ )?(multi)?(set|list|queue|stack|graph)"
    );
    is_promise
        && state.is_match(&sentence.text)
        && !is_denial(&sentence.text)
        && sentence.section != Section::Other
}

/// The body of a `repeat`, as kinds.
#[derive(Clone)]
struct Queries {
    /// That of the body among the sketch's parts.
    place: usize,
    kinds: Vec<Kind>,
    needed: Option<String>,
}

impl Queries {
    fn put_into(self, sketch: &mut Sketch) {
        let choice =
            Part::Choice(self.kinds.into_iter().map(|own| Part::Line(own.fields)).collect(), self.needed);
        sketch.change(self.place, |own| *own = choice.clone());
    }
}

impl Draft<'_> {
    pub(super) fn take_stock(&mut self) {
        for (place, part) in self.sketch.part_list().into_iter().enumerate() {
            let Part::Block { keyword: "repeat", body, .. } = part else { continue };
            let [only] = &body[..] else { continue };
            let Some(kinds) = kinds(only) else { continue };
            let kinds = kinds.into_iter().map(|fields| self.kind(fields)).collect();
            let needed = if let Part::Choice(_, needed) = only { needed.clone() } else { None };
            let queries = Queries { place: place + 1, kinds, needed };
            if self.take_removals(&queries) || self.take_single_use(&queries) {
                return;
            }
        }
    }

    fn kind(&self, fields: Vec<Field>) -> Kind {
        let kind = Kind { fields, effect: None };
        let told =
            self.text.sentences.iter().filter(|own| own.section != Section::Other && !is_of_state(own));
        let mut said =
            told.filter_map(|own| Effect::of(own.text.get(kind.place_in(own)?..)?.split(" ‹").next()?));
        Kind { effect: Effect::of(&kind.key()).or_else(|| said.next()), ..kind.clone() }
    }

    fn state_promises(&self, words: &regex_lite::Regex) -> Vec<usize> {
        let sentences = self.text.sentences.iter().enumerate();
        sentences
            .filter(|(_, own)| is_of_state(own) && words.is_match(&own.text))
            .map(|(index, _)| index)
            .collect()
    }

    /// With no promise, too, unless the statement says what comes of removing what is not there.
    fn take_removals(&mut self, queries: &Queries) -> bool {
        let kinds = &queries.kinds;
        let first = |effect| kinds.iter().find(|own| own.effect == Some(effect));
        let Some((adding, removing)) = first(Effect::Adds).zip(first(Effect::Removes)) else { return false };
        let (all, width) = (self.sketch.field_list(), removing.values().len());
        let sized = pattern!(
            r"(number of \S+ |size |length )(\S+ ){0,3}current|current (size|length|number)|(non-?|(not|never|n't) (be )?)empty|at least one"
        );
        let promises = self.state_promises(pattern!(""));
        let is_allowed = pattern!(
            r"\b(if|unless|when|whether) (\S+ ){0,9}(no|not|empty|exists?|present|any)\b|n't|nothing|ignore"
        );
        let mut removals = self
            .text
            .sentences
            .iter()
            .filter(|own| Effect::of(&own.text).is_some() || own.text.contains("empty"));
        if promises.is_empty() && removals.any(|own| is_allowed.is_match(&own.text)) {
            return false;
        }
        let of_size = self.state_promises(sized);
        let is_position = width > 0 && of_size.iter().any(|&own| self.bare[own].contains("current"));
        let is_alike = |one: &[Field]| {
            one.iter()
                .zip(removing.values())
                .filter(|(one, other)| one.is_integer() && one.kind == other.kind)
                .count()
                == width
        };
        let is_named = width > 0 && !is_position;
        // How much can be taken out depends on what the queries mean.
        let is_amount = |own: &Field| {
            self.gloss(own, &all).iter().any(|own| pattern!("(number|amount) of").is_match(own))
        };
        if is_named && !is_alike(adding.values()) || removing.values().iter().any(is_amount) {
            return false;
        }
        let absent = pattern!(r"\b(not|no|never)\b|n't|distinct|different");
        let is_set = is_named && !self.state_promises(absent).is_empty();
        let mut changed = queries.clone();
        for kind in &mut changed.kinds {
            let (thing, sign) =
                (kind.thing(width), if kind.effect == Some(Effect::Removes) { "-" } else { "" });
            if let Some(position) = kind.fields.get_mut(1).filter(|own| is_position && own.is_integer()) {
                let (low, last) = (position.ends().0, i128::from(kind.effect != Some(Effect::Adds)));
                let high = shifted("size", constant(&low).unwrap_or_default() - last);
                (position.kind, position.basis) = (FieldKind::integer(low, high), Basis::Statement);
            }
            match kind.effect {
                Some(Effect::Adds) if is_set => kind.demand(format!("absent{thing} and add{thing}")),
                Some(Effect::Adds) if is_named => kind.demand(format!("add{thing}")),
                Some(_) if is_named => kind.demand(format!("remove{thing}")),
                Some(_) => kind.demand(format!("grow({sign}1)")),
                None if is_position => kind.demand("present()".to_owned()),
                None if of_size.iter().any(|&own| self.is_about(own, kind, kinds)) => {
                    kind.demand("present()".to_owned())
                }
                None => {}
            }
        }
        // An earlier list is what the stock starts with.
        let is_start =
            |own: &Field| own.lengths.len() == 1 && (!is_named || is_alike(std::slice::from_ref(own)));
        let start = all.iter().position(is_start).map(|list| match is_named {
            true => (list, format!("add({})", all[list].name)),
            false => (list, format!("grow({})", all[list].lengths[0])),
        });
        let is_started = start.is_some_and(|(list, rule)| {
            self.attempt(|sketch| {
                sketch.fields()[list].0.conditions.push(rule);
                changed.clone().put_into(sketch);
            })
        });
        if !is_started && !self.attempt(|sketch| changed.put_into(sketch)) {
            return false;
        }
        for sentence in promises {
            let own = &self.text.sentences[sentence];
            let is_of_others = kinds.iter().any(|kind| kind.effect.is_none() && kind.place_in(own).is_some());
            let is_of_more = pattern!(r"\b(end|after|cycle|connected|tree|forest|sum)\b").is_match(&own.text);
            let is_of_stock = Effect::of(&own.text).is_some()
                || pattern!(r"present|exist|\bin the\b|empty").is_match(&own.text);
            if is_of_stock && !is_of_more && (of_size.contains(&sentence) || is_named && !is_of_others) {
                self.keep_whole(sentence);
            }
        }
        true
    }

    /// Whether a sentence speaks of this kind, or of none.
    fn is_about(&self, sentence: usize, kind: &Kind, kinds: &[Kind]) -> bool {
        let own = &self.text.sentences[sentence];
        kind.place_in(own).is_some()
            || kinds.iter().all(|other| other.place_in(own).is_none()) && Effect::of(&own.text).is_none()
    }

    /// As in "no edge is deleted twice", where nothing brings it back.
    fn take_single_use(&mut self, queries: &Queries) -> bool {
        let kinds = &queries.kinds;
        let once = pattern!(
            r"twice|\b(not|never) (\S+ ){0,3}(already|yet|before|earlier|previously)\b|to be [a-z]+ at th"
        );
        self.state_promises(once).into_iter().any(|sentence| {
            let own = &self.text.sentences[sentence];
            let is_meant = |kind: &Kind| kind.place_in(own).is_some();
            let has_effect = |kind: &Kind| kind.effect.is_some() && kind.effect == Effect::of(&own.text);
            let meant = kinds.iter().position(is_meant).or_else(|| kinds.iter().position(has_effect));
            let Some(meant) = meant.filter(|&own| (1..=2).contains(&kinds[own].values().len())) else {
                return false;
            };
            let (mut changed, thing) = (queries.clone(), kinds[meant].thing(2));
            changed.kinds[meant].demand(format!("absent{thing} and add{thing}"));
            self.attempt(|sketch| changed.put_into(sketch)).then(|| self.keep_whole(sentence)).is_some()
        })
    }
}
