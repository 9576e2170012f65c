//! Gathers what a statement says of the layout in passing, for inputs whose description cannot be followed line by line.

use std::collections::HashSet;

use super::series;
use super::variables::any_variable;
use crate::shape::statement::{Section, StatementText, formula, number_of, pattern, variable};
use crate::shape::{CountForm, Example, Framing, LayoutHints, Part, Sketch, StatedCount};

/// A larger number in a description is a bound.
const MOST_SPELLED_OUT: usize = 100;

/// `outline` is what the description seems to say, of which the first lines are nearly always right.
pub(super) fn hints(
    statement: &StatementText,
    outline: Option<&Sketch>,
    examples: &[Example],
) -> LayoutHints {
    let text_of = |sections: &[Section]| {
        let own = statement.sentences.iter().filter(|own| sections.contains(&own.section));
        Vec::from_iter(own.map(|own| own.bare())).join(" ")
    };
    let text = text_of(&[Section::Input]);
    let says = |words: &regex_lite::Regex| words.is_match(&text);
    let head = outline.zip(examples.first()).map(|(own, first)| head(own, first)).unwrap_or_default();
    let whole = text_of(&[Section::Story, Section::Input, Section::Constraints]);
    let mut forms = Vec::from_iter(text.split(' ').filter_map(formula).map(last_index).filter_map(form_of));
    forms.extend(says(pattern!(r"\bpairs\b|\btwo lines (per|for)|\btwice\b")).then_some(CountForm::TWICE));
    forms.extend(says(pattern!(r"\btree\b")).then_some(CountForm::ONE_LESS));
    let is_alone = examples
        .first()
        .and_then(|own| own.input.lines().next())
        .is_some_and(|own| !own.trim().contains(' '));
    let (heights, widths) = spelled_out(&text);
    let is_series = series::has_several(statement);
    let further = pattern!(
        r"(subsequent|remaining|following|number of|several) lines? (of (the )?input )?(each |follow|contain)|end.of.(the )?(file|input)"
    );
    let free = pattern!(
        r"\b(spaces|a space character|the space|text|sentences?|messages?|printable|ascii|expressions?|whitespace|blanks)\b"
    );
    let separation = pattern!(r"(separated|delimited) (\S+ ){0,4}(white)?spaces?");
    LayoutHints {
        is_described: says(pattern!(r"\b(lines?|rows?|input)\b")),
        framing: series::is_counted(statement)
            .then_some(Framing::Counted)
            .or(is_series.then_some(Framing::Series)),
        is_open_ended: series::is_announced(statement) || says(further),
        has_open_lists: says(pattern!(r"(to|most|⟩ and) ⟨\d\S*⟩ (\S+ ){0,2}(integers|numbers|pairs)")),
        has_text: free.is_match(&separation.replace_all(&text, "")),
        has_kinds: says(pattern!(
            r"\b(type|kind|quer|command|operation|event|instruction|request|action|forms?\b|format|either)"
        )),
        counts: stated_counts(&text, &head),
        named: (0..head.len()).filter(|&place| !head[place].is_empty()).collect(),
        idle: (usize::from(is_alone)..head.len()).filter(|&place| !may_count(&head[place], &whole)).collect(),
        heights,
        widths,
        forms,
    }
}

/// The variables of the single values that an input starts with, as far as the example agrees.
fn head(outline: &Sketch, example: &Example) -> Vec<String> {
    let widths = example.input.lines().map(|line| line.split_whitespace().count()).filter(|&width| width > 0);
    let parts =
        outline.part_list().into_iter().filter(|part| !matches!(part, Part::Block { keyword: "tests", .. }));
    let lines = parts.zip(widths).map_while(|(part, width)| match part {
        Part::Line(own) if own.len() == width && own.iter().all(|own| own.lengths.is_empty()) => Some(own),
        _ => None,
    });
    lines.flatten().map(|field| field.variable).collect()
}

/// Whether the value with this variable may be the number of something.
fn may_count(variable: &str, text: &str) -> bool {
    let counting = pattern!(
        r"⟨(\S*)⟩ (?:[a-z-]+ ){0,2}[a-z]+(?:s|ple|ren)\b|(?:length|size|…)(?: \S+){0,2}? ⟨(\S*)⟩|⟨(\S*\*\S*)⟩"
    );
    let mut formulas = counting.captures_iter(text).filter_map(|found| found.iter().skip(1).flatten().next());
    let is_explained = |sentence: &str| {
        sentence.contains(&format!("⟨{variable}⟩"))
            && pattern!("numbers? of|how many|length|size").is_match(sentence)
    };
    variable.is_empty()
        || text.split(" . ").any(is_explained)
        || formulas.any(|own| variables(own.as_str()).iter().any(|own| own.eq_ignore_ascii_case(variable)))
}

/// `n-1` of `a[1,n-1]`, and any other formula itself.
fn last_index(formula: &str) -> &str {
    variable(formula).and_then(|(_, index)| index.rsplit(',').next()).unwrap_or(formula)
}

fn variables(formula: &str) -> Vec<&str> {
    pattern!(r"[a-zA-Z]\w*").find_iter(formula).map(|own| own.as_str()).collect()
}

/// As in "n lines" and "2m integers", each once.
fn stated_counts(text: &str, head: &[String]) -> Vec<StatedCount> {
    let counted = pattern!(
        r"⟨(\S*[a-zA-Z]\S*)⟩ (?:[a-z-]{3,} ){0,2}?(?:(lines|rows|[a-z]+ , one (?:\S+ )?per line)|integers|numbers)\b"
    );
    let mut said = Vec::from_iter(
        counted.captures_iter(text).map(|found| (found[1].to_owned(), found.get(2).is_some())),
    );
    let mut seen = HashSet::new();
    said.retain(|own| seen.insert(own.clone()));
    let count = |(formula, is_of_lines): (String, bool)| {
        // A sum most often sums up lines that are then described by themselves.
        let form = form_of(&formula).filter(|&own| own != CountForm::Sum)?;
        let names = Vec::from_iter(any_variable().find_iter(&formula));
        let place = |name: &regex_lite::Match<'_>| {
            let alike = || head.iter().rposition(|own| own.eq_ignore_ascii_case(name.as_str()));
            head.iter().rposition(|own| own == name.as_str()).or_else(alike)
        };
        let places = names.first().and_then(place).zip(names.last().and_then(place));
        Some(StatedCount {
            form,
            places: places.map(|(one, other)| (one.min(other), one.max(other))),
            is_of_lines,
        })
    };
    said.into_iter().filter_map(count).collect()
}

/// The numbers of lines and of values that are constant, as in "three lines", "five words" and "`x`, `y` and `z`".
fn spelled_out(text: &str) -> (Vec<usize>, Vec<usize>) {
    let (mut heights, mut widths) = (Vec::new(), Vec::new());
    let counted = pattern!(r"(most |to |than |least )?(\S+) ((?:[a-z-]+ ){0,2}?[a-z]+s)\b");
    let mut from = 0;
    while let Some(found) = counted.captures_at(text, from) {
        from = found.get(3).map_or(text.len(), |own| own.start());
        let number = formula(&found[2]).and_then(|own| own.parse().ok()).or(number_of(&found[2]));
        let number = number.filter(|&own| own <= MOST_SPELLED_OUT && found.get(1).is_none());
        let sizes = if pattern!("(lines|rows)$").is_match(&found[3]) { &mut heights } else { &mut widths };
        sizes.extend(number.map(|own| if found[3].ends_with("pairs") { 2 * own } else { own }));
    }
    let listed = pattern!(r"⟨[a-zA-Z]\S*⟩(?: (?:, |and )*⟨[a-zA-Z]\S*⟩)+").find_iter(text);
    widths.extend(listed.map(|own| own.as_str().matches('⟨').count()));
    (heights, widths)
}

/// What a formula does to its variables.
fn form_of(formula: &str) -> Option<CountForm> {
    let text = any_variable().replace_all(formula, "x").replace(['(', ')', '*'], "");
    if let Some(found) = pattern!(r"^(\d)?x([-+]\d)?$").captures(&text) {
        let times = found.get(1).map_or(Some(1), |own| own.as_str().parse().ok())?;
        let plus = found.get(2).map_or(Some(0), |own| own.as_str().parse().ok())?;
        return Some(CountForm::Linear { times, plus });
    }
    Some(match &*text {
        "xx-1/2" => CountForm::Pairs,
        "2^x" => CountForm::PowerOfTwo,
        "x^2" => CountForm::Square,
        "xx" => CountForm::Product,
        "x+x" => CountForm::Sum,
        _ => return None,
    })
}
