//! Gives a draft the queries that depend on earlier ones: what one kind removes, another must have added.

use super::draft::Draft;
use super::gloss::stems;
use super::wording::is_among;
use crate::shape::statement::{Section, Sentence, constant, formula, pattern, variable};
use crate::shape::{Field, FieldKind, Part, Sketch};

const MOST_KINDS: i128 = 5;
/// With these, a promise can only say that a thing is there or is not.
const PLAIN: &str = ". , ( ) = a an the it its that this such there is are was were be been will has have in of for at to from with \
    if when before then or no not never you may can assume guaranteed always already currently earlier previously yet twice two same \
    present exist exists empty non-empty nonempty given comes appears point time moment query queries operation operations type \
    first second third number element value integer node vertex set multiset list queue stack pile";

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
    /// What the statement says that it does.
    told: String,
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
        if let Some(last) = self.fields.last_mut().filter(|last| !last.conditions.contains(&rule)) {
            last.conditions.push(rule);
        }
    }

    /// Where a sentence first speaks of it.
    fn place_in(&self, sentence: &str) -> Option<usize> {
        let (key, text) = (self.key(), sentence.to_ascii_lowercase());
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

fn is_assurance(text: &str) -> bool {
    pattern!("guarantee|assume").is_match(text) && !pattern!("(not|no) (guarantee|assume)").is_match(text)
}

/// What a sentence promises of the state that earlier queries have left.
#[derive(Clone, Copy, PartialEq, Eq)]
enum StatePromise {
    /// What is removed is there.
    Present,
    /// What is added is not.
    Absent,
    NotEmpty,
    /// One kind of query has no value twice.
    Once,
}

impl StatePromise {
    /// None if the sentence may say more: each word of it must be a plain one, or one that describes the queries.
    fn of(sentence: &Sentence, kinds: &[Kind]) -> Option<Self> {
        let acting =
            kinds.iter().filter(|own| own.effect.is_some() || own.place_in(&sentence.text).is_some());
        let told = stems(&Vec::from_iter(acting.map(|own| &*own.told)).join(" "));
        let is_plain = |word: &str| match formula(word) {
            Some(own) => variable(own).is_some() || kinds.iter().any(|kind| kind.key() == own),
            None if word.starts_with('‹') || is_among(word, PLAIN) || Effect::of(word).is_some() => true,
            None => stems(word).first().is_some_and(|own| told.contains(own)),
        };
        let text = sentence.text.split(" , meaning ").next().unwrap_or_default();
        let forms = [
            (
                Self::NotEmpty,
                pattern!(
                    r"(non-?|(not|never) (be )?)empty (when|at|before|for)|(when|if|for|before) .*(non-?|not )empty"
                ),
            ),
            (Self::Once, pattern!(r"\b(no|not|never)\b.*(twice|two \S+ .*same)|to be [a-z]+ at th")),
            (Self::Absent, pattern!(r"\b(no|not)\b.*(present|exists?|already|yet|before|earlier|in the)")),
            (Self::Present, pattern!(r"present|exists?|already|before|earlier|previously|in the")),
        ];
        let is_promise = sentence.section != Section::Other && is_assurance(text);
        let (form, _) = forms.into_iter().find(|(_, words)| is_promise && words.is_match(text))?;
        // What a query leaves a thing as may have any name, such as "white".
        let text = pattern!(r"to be [a-z]+ at").replace(text, "at");
        text.split(' ').all(is_plain).then_some(form)
    }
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
            let kinds = Vec::from_iter(kinds.into_iter().map(|fields| self.kind(fields)));
            let sentences = self.text.sentences.iter().enumerate();
            let promises = Vec::from_iter(
                sentences.filter_map(|(index, own)| Some((index, StatePromise::of(own, &kinds)?))),
            );
            let needed = if let Part::Choice(_, needed) = only { needed.clone() } else { None };
            let queries = Queries { place: place + 1, kinds, needed };
            let taken =
                self.with_removals(&queries, &promises).or_else(|| self.with_single_use(&queries, &promises));
            if let Some((queries, kept)) = taken
                && self.attempt(|sketch| queries.put_into(sketch))
            {
                return kept.into_iter().for_each(|sentence| self.keep_whole(sentence));
            }
        }
    }

    fn kind(&self, fields: Vec<Field>) -> Kind {
        let mut kind = Kind { fields, effect: None, told: String::new() };
        let is_telling =
            |(own, _): &(&Sentence, _)| own.section != Section::Other && !is_assurance(&own.text);
        let told = self.text.sentences.iter().zip(&self.bare).filter(is_telling);
        // A sentence may go on to the next kind.
        let told = told.filter_map(|(_, bare)| bare.get(kind.place_in(bare)?..)?.split(" ‹").next());
        kind.told = Vec::from_iter(told).join(" ");
        kind.effect = Effect::of(&kind.key()).or_else(|| Effect::of(&kind.told));
        kind
    }

    /// Whether one kind adds one thing, and the other takes one such away.
    fn is_plain_pair(&self, adding: &Kind, removing: &Kind) -> bool {
        let (all, things) = (self.sketch.field_list(), removing.values());
        let is_alike = |(one, other): (&Field, &Field)| one.is_integer() && one.kind == other.kind;
        let is_amount = |own: &Field| {
            self.gloss(own, &all).iter().any(|own| pattern!("(number|amount) of").is_match(own))
        };
        // The ends of an edge may come in either order.
        let is_edge = matches!(things, [one, other] if is_alike((one, other)));
        let many = pattern!(
            r"\b(all|every|each|than|several|range|segment)\b|\b(two|three) (elements|numbers|items|top)"
        );
        adding.values().iter().zip(things).filter(|&pair| is_alike(pair)).count() == things.len()
            && !is_edge
            && !things.iter().any(is_amount)
            && !many.is_match(&adding.told)
            && !many.is_match(&removing.told)
    }

    /// Whether the statement says what comes of removing a thing that is not there.
    fn allows_missing(&self) -> bool {
        let missing = pattern!(
            r"\b(if|unless|when|whether) (\S+ ){0,9}(no|not|empty|exists?|present|any)\b|n't|nothing|ignore|missing"
        );
        let sentences = self.text.sentences.iter().map(|own| &own.text).filter(|own| !is_assurance(own));
        sentences
            .filter(|own| Effect::of(own).is_some() || own.contains("empty"))
            .any(|own| missing.is_match(own))
    }

    /// The queries with a stock, and the sentences that this keeps. They get one with no promise, too.
    fn with_removals(
        &self,
        queries: &Queries,
        promises: &[(usize, StatePromise)],
    ) -> Option<(Queries, Vec<usize>)> {
        let first = |effect| queries.kinds.iter().find(|own| own.effect == Some(effect));
        let (adding, removing) = first(Effect::Adds).zip(first(Effect::Removes))?;
        let is_promised =
            promises.iter().any(|own| matches!(own.1, StatePromise::Present | StatePromise::NotEmpty));
        (self.is_plain_pair(adding, removing) && (is_promised || !self.allows_missing())).then_some(())?;
        let width = removing.values().len();
        let (mut changed, mut kept, mut is_set) = (queries.clone(), Vec::new(), false);
        for &(sentence, promise) in promises {
            let text = &self.text.sentences[sentence].text;
            let names_none =
                queries.kinds.iter().all(|own| own.place_in(text).is_none()) && Effect::of(text).is_none();
            let is_asking =
                |own: &&mut Kind| own.effect.is_none() && (names_none || own.place_in(text).is_some());
            let mut asking = changed.kinds.iter_mut().filter(is_asking);
            match promise {
                StatePromise::NotEmpty => asking.for_each(|kind| kind.demand("present()".to_owned())),
                StatePromise::Present if width > 0 && asking.next().is_none() => {}
                StatePromise::Absent if width > 0 && Effect::of(text) != Some(Effect::Removes) => {
                    is_set = true
                }
                _ => continue,
            }
            kept.push(sentence);
        }
        for kind in &mut changed.kinds {
            let thing = kind.thing(width);
            match (kind.effect, width) {
                (None, _) => {}
                (Some(Effect::Adds), 0) => kind.demand("grow(1)".to_owned()),
                (Some(Effect::Removes), 0) => kind.demand("grow(-1)".to_owned()),
                (Some(Effect::Adds), _) if is_set => kind.demand(format!("absent{thing} and add{thing}")),
                (Some(Effect::Adds), _) => kind.demand(format!("add{thing}")),
                (Some(Effect::Removes), _) => kind.demand(format!("remove{thing}")),
            }
        }
        Some((changed, kept))
    }

    /// The same for "no road is closed twice".
    fn with_single_use(
        &self,
        queries: &Queries,
        promises: &[(usize, StatePromise)],
    ) -> Option<(Queries, Vec<usize>)> {
        let &(sentence, _) = promises.iter().find(|own| own.1 == StatePromise::Once)?;
        let (text, mut changed) = (&self.text.sentences[sentence].text, queries.clone());
        let is_meant = |own: &&mut Kind| {
            own.place_in(text).is_some() || own.effect.is_some() && own.effect == Effect::of(text)
        };
        let kind = changed.kinds.iter_mut().find(is_meant).filter(|own| own.values().len() == 1)?;
        kind.demand(format!("absent{0} and add{0}", kind.thing(1)));
        Some((changed, vec![sentence]))
    }
}
