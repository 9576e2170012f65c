//! Brings the many ways of saying one thing about values down to one.

mod table;

use std::borrow::Cow;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::{number_of, pattern};

/// The words of a sentence, with each phrase in the form that later patterns know.
pub(super) fn usual(text: &str) -> String {
    static RULES: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
        let rule = |(own, with)| (Regex::new(own).expect("the pattern is a constant"), with);
        table::PHRASES.concat().into_iter().map(rule).collect()
    });
    let computed = [large_numbers, sums, digit_counts, small_numbers, letter_sets, bit_widths];
    let text = computed.into_iter().fold(text.to_owned(), |text, rule| rule(&text).into_owned());
    RULES.iter().fold(text, |text, (regex, with)| regex.replace_all(&text, *with).into_owned())
}

/// As in "a million".
fn large_numbers(text: &str) -> Cow<'_, str> {
    pattern!(r"(?:\bone|\ba|⟨(\d+)⟩) (?:(thousand)|(million)|billion)\b").replace_all(
        text,
        |found: &Captures<'_>| {
            let groups = (2..4).find(|&group| found.get(group).is_some()).unwrap_or(4) - 1;
            format!("⟨{}{}⟩", found.get(1).map_or("1", |own| own.as_str()), "000".repeat(groups))
        },
    )
}

/// As in `a[1] + … + a[n]`.
fn sums(text: &str) -> Cow<'_, str> {
    pattern!(r"⟨(\|?)(\w+)\[\d\]\|?(\+[^⟩]*)?⟩ \+ … \+ ⟨[^⟩]*⟩").replace_all(text, "sum of ⟨$1$2[i]$1⟩")
}

/// As in "a three-digit number".
fn digit_counts(text: &str) -> Cow<'_, str> {
    let said = pattern!(
        r"\b(?:an?|one) (?:([a-z]+)-|⟨(\d)⟩ - )digit (?:integer|number)( without leading zeroe?s)? \.$"
    );
    said.replace(text, |found: &Captures<'_>| {
        let digits = found.get(1).or(found.get(2)).map_or("", |own| own.as_str());
        let ends = number_of(digits).or(digits.parse().ok()).filter(|&digits| digits > 1);
        ends.map_or(found[0].to_owned(), |digits| {
            format!("an integer between ⟨1{}⟩ and ⟨{}⟩ .", "0".repeat(digits - 1), "9".repeat(digits))
        })
    })
}

/// As in "a multiple of three" and "the first five letters".
fn small_numbers(text: &str) -> Cow<'_, str> {
    let said =
        pattern!(r"\b(divisible by|multiple of) ([a-z]+)\b()|\b(first) ([a-z]+)( (?:\S+ ){0,2}letters)");
    said.replace_all(text, |found: &Captures<'_>| {
        let [before, word, after] = found.extract().1;
        number_of(word).map_or(found[0].to_owned(), |number| format!("{before} ⟨{number}⟩{after}"))
    })
}

/// Quotes the letters, digits or words of a set, which look like formulas.
fn letter_sets(text: &str) -> Cow<'_, str> {
    let said = pattern!(&[
        r"(∈|alphabet) ⟨[A-Z]+⟩( , ⟨[A-Z]+⟩)+",
        r"\b(digits|characters|letters|symbols) (\( [^()⟨]*\) )?(((which|that) are )?either|(from|in|of) the (set|alphabet)|\()( ⟨[A-Z\d]⟩ (,|or|, or))+ ⟨[A-Z\d]⟩ [^≤<≥>=⟨]( are | is )?",
    ].join("|"));
    // What is said of some letters does not list them all.
    said.replace_all(text, |found: &Captures<'_>| match pattern!(r"\) (are|is) $").is_match(&found[0]) {
        true => found[0].to_owned(),
        false => found[0].replace('⟨', "‹").replace('⟩', "›"),
    })
}

/// As in "all values fit in a 32-bit integer".
fn bit_widths(text: &str) -> Cow<'_, str> {
    let said = pattern!(
        r"(?:fits? (?:in|into|within)|are) (?:an? )?(?:standard |signed )*⟨(32|64)⟩ - bit (?:signed )?integers?"
    );
    said.replace_all(text, |found: &Captures<'_>| match &found[1] {
        _ if pattern!(r"\b(answer|result|output|sum|total)|(not|n't) fit").is_match(text) => {
            found[0].to_owned()
        }
        "32" => format!("are at most ⟨{}⟩", i32::MAX),
        _ => format!("are at most ⟨{}⟩", i64::MAX),
    })
}
