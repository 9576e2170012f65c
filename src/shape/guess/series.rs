//! Inputs that do not say how many tests they have: those go on until a line such as `0 0`, or until the end.

use super::bounds::Observations;
use super::draft::Draft;
use super::spelling::spelled;
use super::stated::{RangeEnd, set_end};
use crate::shape::statement::{Section, StatementText, constant, pattern};
use crate::shape::{Example, Field, FieldKind, Notation, Part, Sketch};

/// Whether a sentence says how the input ends, and describes no value.
pub(super) fn is_of_ending(text: &str) -> bool {
    let ends = pattern!(
        r"\b(terminat\w+|ends?|ended|until|signal\w+|(last|final) (test )?(case|line|data ?set|instance))\b"
    );
    let sign = pattern!(
        r"\b(zeroe?s?|eof|end.of.(the )?(file|input)|not (to )?be processed)\b|(by|with|containing|is|of|value|number|integer) (only |just )?(⟨(0|-1)⟩ [^≤<…ta]|‹([-01␣]+|END|[#*.])›)"
    );
    ends.is_match(text)
        && sign.is_match(text)
        && pattern!("input|file|case|data|process").is_match(text)
        && !text.contains(['≤', '<'])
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

/// The outline of a whole input whose `test` comes again and again, if the statement says that it does.
pub(super) fn outline(test: Vec<Part>, text: &StatementText, examples: &[Example]) -> Option<Sketch> {
    let says = |is_said: &dyn Fn(&str) -> bool| {
        text.sentences.iter().any(|own| own.section == Section::Input && is_said(&own.text))
    };
    let several = pattern!(
        r"(several|multiple|many|or more|series of|sequence of|(most|to|than) ⟨\d\S*⟩) (test )?(cases|data ?sets|instances|scenarios)"
    );
    let is_counted =
        says(&|own| {
            pattern!(r"(number|amount) of (test|case|data|instance|scenario)").is_match(own)
                && own.contains("line")
        }) || test.iter().any(|part| matches!(part, Part::Block { count, .. } if count.contains("..")));
    let has_ending = says(&is_of_ending);
    (!is_counted && (has_ending || says(&|own| several.is_match(own)))).then_some(())?;
    let has_tests = says(&|own| pattern!(r"\b(cases?|data ?sets?|instances?|scenarios?)\b").is_match(own));
    let block =
        Part::Block { keyword: if has_tests { "tests" } else { "repeat" }, count: String::new(), body: test };
    let last = last_line(examples).filter(|_| has_ending);
    Some(Sketch {
        parts: [Part::Let(Field::unstated("_")), block].into_iter().chain(last).collect(),
        sums: Vec::new(),
    })
}

/// Whether a sketch with the examples' layout is a series in which nothing shows a second test, or marks the end.
pub(super) fn is_unshown(sketch: &Sketch, examples: &[Example]) -> bool {
    let [Part::Let(count), _] = &sketch.parts[..] else { return false };
    let seen = Observations::of(&sketch.clone().with_words(), examples, Notation::Plain);
    seen.and_then(|seen| seen.get(&count.name)?.extent()).is_some_and(|(_, most)| most < 2.0)
}

impl Draft<'_> {
    /// Bounds the number of tests, and keeps a test from looking like the end.
    pub(super) fn take_series(&mut self) {
        let [Part::Let(_), Part::Block { body, .. }, last @ ..] = &self.sketch.parts.clone()[..] else {
            return;
        };
        let most = pattern!(
            r"(?:most|up to|more than|⟩ and) ⟨(\S*)⟩ (?:test )?(?:cases|data ?sets|instances|scenarios)|(?:cases|data ?sets|instances|scenarios) (?:[a-z,(]+ ){0,5}(?:at most|up to|exceed|than) ⟨(\S*)⟩ [.,)]"
        );
        for (sentence, own) in self.binding() {
            if let Some(limit) =
                most.captures(&own.text).and_then(|found| constant(found.get(1).or(found.get(2))?.as_str()))
            {
                self.uses[sentence].is_used |=
                    self.attempt_field(0, |count| set_end(count, RangeEnd::High, &spelled(limit), 0));
            }
            if is_of_ending(&own.text) {
                self.keep(sentence, pattern!(".*"));
            }
        }
        let ([Part::Line(first), ..], [Part::Line(marks)]) = (&body[..], last) else { return };
        let unlike = |(field, mark): (&Field, &Field)| {
            let FieldKind::Literal(mark) = &mark.kind else { return None };
            (constant(&field.ends().0)? <= constant(mark)?).then(|| format!("{} != {mark}", field.name))
        };
        if let Some(tests) = first.iter().zip(marks).map(unlike).collect::<Option<Vec<_>>>() {
            self.attempt_condition(tests.len(), tests.join(" or "));
        }
    }
}
