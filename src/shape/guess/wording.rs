//! Brings the many ways of wording a description of the input down to few.

use super::picture::span;
use crate::shape::statement::{Section, Sentence, StatementText, formula, pattern, variable};
use crate::shape::{Field, FieldKind};

pub(super) fn is_among(word: &str, words: &str) -> bool {
    words.split_whitespace().any(|own| own == word)
}

/// A sentence's words, where `a[1], …, a[n]` is `⟪a[i]:n⟫`, and a comparison is just its variables, as `⟦n⟧`.
pub(super) fn words(sentence: &Sentence) -> Vec<String> {
    let listed = pattern!(
        r"⟨(\w+\[[^⟩]*)⟩ (?:(?:, )?⟨\w+\[[^⟩]*⟩ )*(?:, )?… (?:(?:, )?⟨\w+\[[^⟩]*⟩ )*?(?:, )?⟨(\w+\[[^⟩]*)⟩( , ⟨\w+\[\d\]⟩)?"
    );
    let text = listed.replace_all(&sentence.text, |found: &regex_lite::Captures<'_>| {
        let name = variable(&found[2]).map_or("", |(name, _)| name);
        let first = format!("⟨{name}[");
        // Other names may stand before the list's own.
        let start = found[0].find(&first).unwrap_or_default();
        let first = found[0][start..].split(' ').next().and_then(formula).unwrap_or_default();
        format!("{}⟪{name}[i]:{}⟫", &found[0][..start], span(first, &found[2]).unwrap_or_default())
    });
    let compared = pattern!(r"[⟨⟪]\S*( , [⟨⟪]\S*)*( [≤<≥>≠=] ([⟨⟪]\S*|…)( , [⟨⟪]\S*)*)+");
    let text = compared.replace_all(&text, |found: &regex_lite::Captures<'_>| {
        found[0]
            .split(' ')
            .filter(|word| word.starts_with(['⟨', '⟪']))
            .collect::<Vec<_>>()
            .join(" ")
            .replace('⟨', "⟦")
            .replace('⟩', "⟧")
    });
    let text = pattern!(r"(lines .*) , one (\S+ )?(per|on each|in each) line").replace(&text, "$1");
    let text = pattern!(r"\b(a )?pairs? of\b").replace_all(&text, "two");
    let text =
        pattern!(r"\b(first|second|third|fourth) lines (contains|has)").replace_all(&text, "$1 line $2");
    let text = pattern!(r"\bthe (second|third|fourth) (one )?(is|has|contains|consists)")
        .replace_all(&text, "the $1 line $3");
    let text = pattern!(r"\b(a|one|first|second|third|next|last) row ((of input )?(contain|with|consist))")
        .replace_all(&text, "$1 line $2");
    let text = pattern!(r"⟩ (ones (or|and) zeroe?s|zeroe?s (or|and) ones|bits)\b")
        .replace_all(&text, "⟩ characters");
    let permutation =
        pattern!(r"a permutation of (?:[a-z]+ ){0,3}⟨1⟩ (?:, ⟨2⟩ )?(?:, … ,|…|to|through) (⟨\S*⟩)");
    let text = if pattern!("⟪|⟩ (distinct )?(integers|numbers)").is_match(&text) {
        text.clone()
    } else {
        permutation.replace_all(&text, "$1 integers")
    };
    text.split(' ').map(str::to_owned).collect()
}

/// Whether a sentence allows something, or says that it is not promised.
pub(super) fn is_denial(text: &str) -> bool {
    pattern!(
        r"not (necessarily|guaranteed|always)|need not|not (have|need) to|possible that|\b((may|might)( not)?|can|could) (also )?(be|have|contain|appear|occur|serve|share|connect|repeat|coincide)|とは限"
    )
    .is_match(&pattern!("(may|can) (safely )?(be )?assume").replace_all(text, ""))
}

/// Whether a sentence of the story sets the task, so that what it mentions need not hold.
pub(super) fn is_task(sentence: &Sentence) -> bool {
    let asks = pattern!(
        r"\?|\b(if|whether|determine|decide|find|count|comput\w+|wants?|help|such that|so that|must|needs?)\b"
    );
    !sentence.is_binding() && asks.is_match(&sentence.text)
}

/// The kind of value that a noun names.
pub(super) fn kind_of(noun: &str, adjectives: &[String]) -> Option<FieldKind> {
    let is_real = adjectives.iter().any(|word| is_among(word, "real floating floating-point decimal"));
    Some(match noun.strip_suffix('s').unwrap_or(noun) {
        "real" | "float" | "decimal" => FieldKind::any_float(),
        "number" | "value" | "element" if is_real => FieldKind::any_float(),
        "integer" | "number" | "value" | "int" | "element" | "digit" => FieldKind::any_integer(),
        "string" | "word" | "name" => FieldKind::any_word(),
        "character" | "letter" | "symbol" => FieldKind::text("1", "a-z"),
        _ => return None,
    })
}

/// Whether the statement says that an input has many tests.
pub(super) fn speaks_of_tests(text: &StatementText) -> bool {
    let tests = pattern!(
        r"(number|amount) of (test|case|data ?set|scenario|sets of input)|(multiple|several|⟩) (independent )?(test|data ?set)|テストケース"
    );
    text.sentences.iter().any(|sentence| sentence.section == Section::Input && tests.is_match(&sentence.text))
}

/// Lets the strings of a line be empty, and its last have spaces, if the statement says that strings can.
pub(super) fn loosen_strings(line: &mut [Field], text: &StatementText) {
    let says = |words: &regex_lite::Regex| {
        text.sentences.iter().any(|own| own.section == Section::Input && words.is_match(&own.text))
    };
    if says(pattern!(r"(may|can|might) be empty|possibly empty")) {
        let strings = line.iter_mut().filter(|value| value.kind == FieldKind::any_word());
        strings.for_each(|string| string.kind = FieldKind::text("0..10", "a-z"));
    }
    let spaces = pattern!(
        r"(letters|characters|digits|›) (, )?(and|or) (white)?spaces|contain spaces|spaces (and|,) (lower|upper|letters|digits)"
    );
    if let Some(Field { kind: FieldKind::Text { alphabet, .. }, lengths, .. }) = line.last_mut()
        && lengths.is_empty()
        && says(spaces)
    {
        alphabet.push(' ');
    }
}
