//! The alphabets that sentences name or list.

use std::collections::BTreeSet;

use super::super::spelling::quoted_letters;
use super::super::wording::named_marks;
use crate::shape::statement::{Sentence, pattern};

/// As it stands between the quotes of an alphabet.
const PRINTABLE: &str = r##"a-zA-Z0-9!\"#$%&'()*+,\-./:;<=>?@[\\]^_`{|}~"##;

/// Whether a letter is Cyrillic, as one that was meant to be Latin may be.
fn is_lookalike(letter: char) -> bool {
    "аеорсухАВЕКМНОРСТХ".contains(letter)
}

pub(super) fn letter_ranges() -> &'static regex_lite::Regex {
    pattern!(r"‹(\w)› (?:-|to|through|から|…) ‹(\w)›")
}

/// The alphabets that sentences may give, the narrowest first.
pub(super) fn alphabets(sentences: &[&Sentence]) -> Vec<String> {
    let text = sentences.iter().map(|own| &*own.text).collect::<Vec<_>>().join(" ");
    let text = pattern!(r"between (‹\w›) and (‹\w›)|(‹\w›) , (?:‹\w› , ){0,2}… (?:, )?(‹\w›)")
        .replace_all(&text, "$1$3 to $2$4");
    let text = pattern!(r"\b(?:digits?|characters?) (?:\S+ )?(?:between|from) ⟨(\d)⟩ (?:and|to) ⟨(\d)⟩")
        .replace_all(&text, "‹$1› to ‹$2›");
    let text = pattern!(r"first ⟨([2-9]|1\d|2[0-5])⟩ ((?:\S+ ){0,3})letters").replace_all(
        &text,
        |found: &regex_lite::Captures<'_>| {
            let first = if pattern!("upper|capital").is_match(&found[2]) { b'A' } else { b'a' };
            format!("‹{}› to ‹{}›", char::from(first), char::from(first + found[1].parse().unwrap_or(1) - 1))
        },
    );
    let text = pattern!(r"(?:characters|letters) (?:from |in |among )?(?:the set )?‹([A-Za-z]{2,9})›")
        .replace_all(&text, |found: &regex_lite::Captures<'_>| {
            String::from_iter(found[1].chars().map(|letter| format!("‹{letter}› ")))
        });
    let says = |words: &regex_lite::Regex| words.is_match(&text);
    let (lower, upper) = (
        says(pattern!(r"lower|small (english|latin|letter)|小文字|‹a› \S+ ‹z›|a-z")),
        says(pattern!(r"upper|capital|大文字|‹A› \S+ ‹Z›|A-Z")),
    );
    let is_any = !lower
        && !upper
        && says(pattern!(r"(english|latin) (letters|alphabet|characters)|alphanumeric|英字"));
    let classes = [
        (lower || is_any, "a-z"),
        (upper || is_any, "A-Z"),
        (
            says(pattern!(r"digits|a digit|alphanumeric|数字|‹0› (-|to|through|から|…) ‹9›|0-9"))
                && !text.contains("binary"),
            "0-9",
        ),
        (says(pattern!("printable")), PRINTABLE),
        (says(pattern!(r"binary|zero(e?s)? (and|or|,) one")), "01"),
    ];
    let is_single = |quote: &String| quote.chars().count() == 1;
    let ranges = letter_ranges();
    let singles = |text: &str| {
        Vec::from_iter(
            pattern!(r"‹(.|[[:punct:]]{3,})›").captures_iter(text).map(|found| found[1].replace('␣', " ")),
        )
    };
    let listed: BTreeSet<char> =
        singles(&ranges.replace_all(&text, "")).concat().chars().filter(|own| !is_lookalike(*own)).collect();
    let spans: BTreeSet<String> =
        ranges.captures_iter(&text).map(|found| format!("{}-{}", &found[1], &found[2])).collect();
    let bare = sentences.iter().flat_map(|own| own.formulas()).map(str::to_owned).filter(is_single);
    let bare: BTreeSet<char> =
        bare.flat_map(|own| own.chars().next()).filter(|letter| !letter.is_ascii_lowercase()).collect();
    let (mut digits, capitals): (BTreeSet<char>, BTreeSet<char>) =
        bare.into_iter().partition(char::is_ascii_digit);
    if let Some(ends) = pattern!(r"between ⟨(\d)⟩ and ⟨(\d)⟩ [.,;]").captures(&text) {
        digits.extend(ends[1].chars().zip(ends[2].chars()).flat_map(|(low, high)| low..=high));
    }
    let classes: Vec<&str> =
        classes.into_iter().filter(|(is_named, _)| *is_named).map(|(_, class)| class).collect();
    let listed = quoted_letters(&listed);
    // A sentence may speak of several strings, and quote a letter only as an example.
    let mut found = vec![String::from_iter(spans) + &listed]
        .into_iter()
        .filter(|own| {
            own.len() > 1
                && !says(pattern!(r"letters (and|or|, [^i])|letters \( ‹\w› - ‹\w› \) (and |or |, (and )?)digits|(and|or) (lower|upper|digits)|英.文字(と|お|ま)"))
        })
        .collect::<Vec<_>>();
    found.push(
        classes.concat()
            + &listed.replace(
                |letter: char| {
                    letter.is_ascii_alphanumeric()
                        && classes.iter().any(|class| {
                            class.contains(letter)
                                || class.len() == 3
                                    && (class.as_bytes()[0]..=class.as_bytes()[2]).contains(&(letter as u8))
                        })
                },
                "",
            ),
    );
    if pattern!(r"hexadecimal|\bhex (digit|number|string|char)").is_match(&text) {
        found.splice(..0, ["0-9A-F", "0-9a-f"].map(String::from));
    }
    let named = quoted_letters(&named_marks(&text).collect());
    if !named.is_empty() && found.last().is_some_and(|last| !last.is_empty()) {
        found.push(found[found.len() - 1].clone() + &named);
    }
    found.extend(
        [digits, capitals]
            .iter()
            .filter(|own| {
                own.len() > 1
                    && says(pattern!(r"⟩ (, )?(or|and|と|または) ⟨|⟩ (means|for|denotes|represents)"))
            })
            .map(quoted_letters),
    );
    found.retain(|own| !own.is_empty());
    found
}
