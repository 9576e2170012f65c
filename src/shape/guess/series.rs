//! Inputs that do not say how many tests they have: those go on until a line such as `0 0`, or until the end.

use super::bounds::Observations;
use super::draft::Draft;
use super::spelling::spelled;
use super::stated::{RangeEnd, set_end};
use super::variables::named;
use crate::shape::statement::{Section, StatementText, constant, formula, number_of, pattern};
use crate::shape::{Example, Field, FieldKind, Notation, Part, Sketch};

/// Whether a sentence says how the input ends, and describes no value.
pub(super) fn is_of_ending(text: &str) -> bool {
    let ends = pattern!(
        r"\b(terminat\w+|ends?|ended|finish(es)? with|until|signal\w+|(last|final) (test )?(case|line|data ?set|instance|block|scenario)|cases (\( [^()]* \) |, )?followed by|last (\S+ ){1,2}(is|will be) followed|follows the (\S+ ){0,3}last)\b"
    );
    let sign = pattern!(
        r"\b(zeroe?s?|negative (number|integer|value)|eof|end.of.(the )?(file|input)|not (to )?be processed)\b|(by|with|contain(s|ing)|is|of|⟩ =|values?|numbers?|integers?|characters?|string|word) (only |just |an? (single )?)?(⟨(0|-1)⟩ [^≤<…ta]|‹([-01␣]+|END|[#*.])›)"
    );
    ends.is_match(text)
        && sign.is_match(text)
        && pattern!("input|file|case|data|process|block|scenario|instance|last").is_match(text)
        && !text.contains(['≤', '<'])
}

fn says(text: &StatementText, is_said: impl Fn(&str) -> bool) -> bool {
    text.sentences.iter().any(|own| own.section == Section::Input && is_said(&own.text))
}

/// The line that every example ends with, if it looks like a mark of the end.
fn last_line(examples: &[Example]) -> Option<Part> {
    let mut lines = examples.iter().map(|example| example.input.trim_end().lines().next_back());
    let line = lines.next()??;
    let is_mark =
        pattern!(r"^((0|-1)( (0|-1))*|END|[#*.])$").is_match(line) && lines.all(|own| own == Some(line));
    let word = |word: &str| match word.parse::<i8>() {
        Ok(_) => Field::new("", FieldKind::Literal(word.to_owned())),
        Err(_) => Field::new("", FieldKind::words([word])),
    };
    is_mark.then(|| Part::Line(line.split(' ').map(word).collect()))
}

/// Whether the statement says that a line has the number of tests.
pub(super) fn is_counted(text: &StatementText) -> bool {
    let number = pattern!(r"(number|amount) of (the |input )?(test|case|data ?set|instance|scenario)");
    says(text, |own| number.is_match(own) && pattern!(r"\b(line|begins|starts)\b").is_match(own))
}

/// Whether the statement says that the input has several tests, or how it ends.
pub(super) fn is_announced(text: &StatementText) -> bool {
    has_several(text) || says(text, is_of_ending)
}

pub(super) fn has_several(text: &StatementText) -> bool {
    let several = pattern!(
        r"(several|multiple|many|or more|series of|sequence of|(most|to|than) ⟨\d\S*⟩) (, different )?(test ?)?(cases|data ?sets|instances|scenarios|blocks)|(series|sequence) of (pairs|lines)|^each (input )?line (of (the )?input )?(is|contains) (one|a) test"
    );
    let opening = pattern!(
        r"^(the |standard )?input (file |to your program )?(will )?(consists? of|contains?|is|has|describes) ([a-z]+ ){0,4}(several|multiple|a number of|one or more|(at most|up to) ⟨\d\S*⟩) "
    );
    let mut described =
        text.sentences.iter().filter(|own| own.section == Section::Input).map(|own| &*own.text);
    let first = described.next();
    // Several towers are no tests, if the description goes on to the first line and not to each tower.
    let has_head =
        (described.take_while(|own| !pattern!(r"^(for )?(each|every) ").is_match(own))).any(|own| {
            pattern!(r"\bfirst (line|integer|number) (of (the )?input |[^o])|^it (starts|begins)")
                .is_match(own)
        });
    let is_of_one_line =
        |own: &str| pattern!(r"\b(characters|letters|digits|(one|single) line)\b").is_match(own);
    says(text, |own| several.is_match(own))
        || first.is_some_and(|own| opening.is_match(own) && !is_of_one_line(own) && !has_head)
}

/// The outline of a whole input whose `test` comes again and again, if the statement says that it does.
pub(super) fn outline(test: Vec<Part>, text: &StatementText, examples: &[Example]) -> Option<Sketch> {
    // A limit on the number of lines leaves room for one that ends them.
    let test = match &test[..] {
        [Part::Block { count, body, .. }] if count.contains("..") && last_line(examples).is_some() => {
            body.clone()
        }
        _ => test,
    };
    let is_counted = is_counted(text)
        || test.iter().any(|part| matches!(part, Part::Block { count, .. } if count.contains("..")));
    let first = Sketch { parts: test.clone(), sums: Vec::new() }.field_list().first()?.sentence?;
    let starts_each = pattern!(r"\b(each|every) (test case|data ?set|instance|scenario)\b");
    let is_implied = starts_each.is_match(&text.sentences[first].text);
    (!is_counted && (is_implied || is_announced(text))).then(|| series(test, text, examples))
}

/// Rows go on for as long as they like, if their number is only that of the one example.
pub(super) fn opened(mut sketch: Sketch, text: &StatementText, examples: &[Example]) -> Sketch {
    if let [Part::Let(_), Part::Block { keyword, body, .. }, ..] = &mut sketch.parts[..]
        && is_announced(text)
    {
        *keyword = keyword_of(body, text);
    }
    let ([Part::Block { count, body, .. }], [_]) = (&sketch.parts[..], examples) else { return sketch };
    let is_count = |word: &str| {
        formula(word) == Some(count) || number_of(word).is_some_and(|own| own.to_string() == *count)
    };
    let is_stated =
        text.sentences.iter().any(|own| own.section != Section::Other && own.text.split(' ').any(is_count));
    if is_stated || !says(text, |_| true) {
        return sketch;
    }
    named(series(body.clone(), text, examples)).unwrap_or(sketch)
}

/// Rounds are tests if the statement calls them that, or if each has several parts.
fn keyword_of(round: &[Part], text: &StatementText) -> &'static str {
    let tests = pattern!(r"\b(cases?|data ?sets?|instances?|scenarios?)\b");
    if round.len() > 1 || says(text, |own| tests.is_match(own)) { "tests" } else { "repeat" }
}

fn series(test: Vec<Part>, text: &StatementText, examples: &[Example]) -> Sketch {
    let block = Part::Block { keyword: keyword_of(&test, text), count: String::new(), body: test };
    let last = last_line(examples).filter(|_| says(text, is_of_ending));
    Sketch {
        parts: [Part::Let(Field::unstated("_")), block].into_iter().chain(last).collect(),
        sums: Vec::new(),
    }
}

/// Whether a sketch with the examples' layout is a series in which nothing shows a second test or marks the end, or
/// whose first line rather counts the others.
pub(super) fn is_unshown(sketch: &Sketch, examples: &[Example]) -> bool {
    let [Part::Let(count), _] = &sketch.parts[..] else { return false };
    let is_counting = |Example { input, .. }: &Example| {
        let mut lines = input.trim_end().lines();
        lines.next().and_then(|first| first.trim().parse().ok()) == Some(lines.count())
    };
    let is_one_line = matches!(&sketch.parts[1], Part::Block { body, .. } if body.len() == 1);
    if is_one_line && examples.iter().all(is_counting) {
        return true;
    }
    let seen = Observations::of(&sketch.clone().with_words(), examples, Notation::Plain);
    seen.and_then(|seen| seen.get(&count.name)?.extent()).is_some_and(|(_, most)| most < 2.0)
}

impl Draft<'_> {
    /// Bounds the number of tests, and takes what ends them.
    pub(super) fn take_series(&mut self) {
        let [Part::Let(_), Part::Block { body, .. }, last @ ..] = &self.sketch.parts.clone()[..] else {
            return;
        };
        let most = pattern!(
            r"(?:most|up to|more than|⟩ and) ⟨(\S*)⟩ (?:test )?(?:cases|data ?sets|instances|scenarios)|(?:cases|data ?sets|instances|scenarios|blocks) (?:[a-z,(]+ ){0,5}(?:at most|up to|exceed|than) ⟨(\S*)⟩ [.,)]"
        );
        for (sentence, own) in self.binding() {
            if let Some(limit) =
                most.captures(&own.text).and_then(|found| constant(found.get(1).or(found.get(2))?.as_str()))
            {
                self.uses[sentence].is_used |=
                    self.attempt_field(0, |count| set_end(count, RangeEnd::High, &spelled(limit), 0));
            }
            if is_of_ending(&own.text) {
                let is_kept = match (&body[..], last) {
                    // It is about the other lines.
                    _ if own.text.contains("except") => false,
                    ([Part::Line(first), ..], [Part::Line(marks)]) => self.take_end(&own.text, first, marks),
                    _ => {
                        !last.is_empty()
                            || pattern!(r"\beof\b|end.of.(the )?(file|input)( [.,)]|$)").is_match(&own.text)
                    }
                };
                self.uses[sentence].has_failed |= !is_kept;
                self.keep(
                    sentence,
                    pattern!(r"[^,;]*\b(terminat|end|last|final|until|signal|process|zero)[^,;]*"),
                );
            }
        }
    }

    /// A shape keeps the `first` line of a test from being the last of the input. A sentence may end it at more lines.
    fn take_end(&mut self, text: &str, first: &[Field], marks: &[Field]) -> bool {
        let is_negative = pattern!(r"negative").is_match(text);
        let is_named = |field: &Field| text.split(' ').filter_map(formula).any(|own| own == field.variable);
        let named = first.iter().filter(|own| is_named(own)).count();
        let is_any = pattern!(r"\b(either|any|one of)\b|⟩ or ⟨").is_match(text);
        if !is_negative && !is_any && (named == 0 || named == first.len()) {
            return true;
        }
        let unlike = |(field, mark): (&Field, &Field)| match &mark.kind {
            _ if is_negative => format!("{} >= 0", field.name),
            FieldKind::Literal(mark) => format!("{} != {mark}", field.name),
            _ => String::new(),
        };
        let ending = first.iter().zip(marks).filter(|(own, _)| named == 0 || is_named(own));
        let condition = Vec::from_iter(ending.map(unlike)).join(if is_any { " and " } else { " or " });
        self.attempt_condition(first.len(), condition)
    }
}
