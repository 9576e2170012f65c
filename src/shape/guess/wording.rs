//! Brings the many ways of wording a description of the input down to few.

use super::outline::UNTOLD;
use super::picture::span;
use crate::compare::wording::is_among;
use crate::shape::statement::{Section, Sentence, StatementText, formula, pattern, variable};
use crate::shape::{Field, FieldKind};

/// The characters that statements call by name.
const MARKS: [(&str, &str); 13] = [
    ("period", "."),
    ("dot", "."),
    ("comma", ","),
    ("hyphen", "-"),
    ("dash", "-"),
    ("minus", "-"),
    ("plus", "+"),
    ("underscore", "_"),
    ("asterisk", "*"),
    ("apostrophe", "'"),
    ("question mark", "?"),
    ("exclamation", "!"),
    ("parenthes", "()"),
];

/// The characters that `text` calls by their names.
pub(super) fn named_marks(text: &str) -> impl Iterator<Item = char> {
    let is_named = |name: &str| text.match_indices(name).any(|(at, _)| at == 0 || text[..at].ends_with(' '));
    MARKS.into_iter().filter(move |(name, _)| is_named(name)).flat_map(|(_, marks)| marks.chars())
}

/// A sentence's words, where `a[1], …, a[n]` is `⟪a[i]:n⟫`, and a comparison is just its variables, as `⟦n⟧`.
pub(super) fn words(sentence: &Sentence) -> Vec<String> {
    let listed = pattern!(
        r"⟨(\w+\[[^⟩]*)⟩ (?:(?:[,<≤] )?⟨\w+\[[^⟩]*⟩ )*(?:[,<≤] )?… (?:(?:[,<≤] )?⟨\w+\[[^⟩]*⟩ )*?(?:[,<≤] )?⟨(\w+\[[^⟩]*)⟩( , ⟨\w+\[\d\]⟩)?"
    );
    let text = listed.replace_all(&sentence.text, |found: &regex_lite::Captures<'_>| {
        let name = variable(&found[2]).map_or("", |(name, _)| name);
        let first = format!("⟨{name}[");
        // Other names may stand before the list's own.
        let start = found[0].find(&first).unwrap_or_default();
        let first = found[0][start..].split(' ').next().and_then(formula).unwrap_or_default();
        format!("{}⟪{name}[i]:{}⟫", &found[0][..start], span(first, &found[2]).unwrap_or(UNTOLD.into()))
    });
    let numbered = pattern!(
        r"^lines ⟨(\S*)⟩ (?:…|to|through) ⟨(\S*)⟩ :( line ⟨\S*⟩)?|^line ⟨\d⟩ (?:consists of|contains|represents|holds)|^line ⟨\S*⟩ :"
    );
    let text = numbered.replace(&text, |found: &regex_lite::Captures<'_>| {
        let (Some(first), Some(last)) = (found.get(1), found.get(2)) else {
            return "the next line contains".to_owned();
        };
        // From `n+2` to `n+m+1`, only `m` is new.
        let is_new = |own: &&str| variable(own).is_some() && !first.as_str().contains(own);
        let count = match first.as_str().parse::<u8>() {
            Ok(first) => span(&format!("a[{first}]"), &format!("a[{}]", last.as_str())),
            Err(_) => last.as_str().split('+').find(is_new).map(str::to_owned),
        };
        format!("the next ⟨{}⟩ lines each contain", count.unwrap_or_default())
    });
    let text = pattern!(r"\b(?:form|format|structure) (?:: )?‹([A-Za-z](?:␣[A-Za-z])+)›")
        .replace(&text, |found: &regex_lite::Captures<'_>| {
            format!("form with ⟨{}⟩", found[1].replace('␣', "⟩ , ⟨"))
        });
    // As in "the name (a string) and the price (an integer)".
    let kinds = Vec::from_iter(
        pattern!(r"\( (an? (?:string|integer)) \)").captures_iter(&text).map(|own| own[1].to_owned()),
    );
    let text = match text.split_once(" : ").filter(|(_, listed)| kinds.len() > 2 && !listed.contains('⟨')) {
        Some((lead, _)) => format!("{lead} : followed by {} .", kinds.join(" and ")).into(),
        None => text.clone(),
    };
    let table = pattern!(
        r"(^then|follow\w*|\bnext)( [a-z,]+){0,4} an? ⟨(\w+)\*\w+⟩ (matrix|grid|table|board|map)( ⟨\w⟩)?"
    );
    let has_rows = pattern!(r"⟩ (lines|rows)").is_match(&text);
    let text = if has_rows { text.clone() } else { table.replace(&text, "then ⟨$3⟩ lines contain") };
    let is_counted =
        pattern!(r"⟪|⟩ (\S+ ){0,2}(integers|numbers|values|elements|characters|letters)|(length|size) ⟨");
    let array = pattern!(r"\b(?:array|list|sequence|permutation) ⟨([A-Za-z])⟩");
    let text = if is_counted.is_match(&text) {
        text.clone()
    } else {
        array.replace(&text, format!("⟪$1[i]:{UNTOLD}⟫"))
    };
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
    let text = pattern!(r"(⟨\w+⟩) pairs of (\S+) , one (?:pair )?(?:per|on each) line")
        .replace(&text, "$1 lines with two $2");
    let one_a_line = pattern!(
        r"(?:and |followed by )?(?:a (?:list|sequence) of |the )?(⟨[a-zA-Z]\w*⟩) (?:[a-z-]+ ){0,2}?([a-z]+)s (?:follow )?, one (?:[a-z]+ )?(?:per|on each) line"
    );
    let text = one_a_line.replace(&text, "followed by $1 lines with one $2");
    let text = pattern!(r"⟨(\w+(?:\[i\])?)⟩ pairs of (integers|numbers)").replace(&text, "⟨2*$1⟩ $2");
    let text =
        pattern!(r"\b(contains?|has|gives|lists) the [a-z]+s of (?:all )?(?:the )?(⟨\w+⟩) ([a-z]+s)\b")
            .replace(&text, "$1 $2 $3");
    let text = pattern!(r"\b(a )?pairs? of\b").replace_all(&text, "two");
    let text =
        pattern!(r"\b(first|second|third|fourth) lines (contains|has)").replace_all(&text, "$1 line $2");
    let text = pattern!(r"\bthe (second|third|fourth) (one )?(is|has|contains|consists)")
        .replace_all(&text, "the $1 line $3");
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
        "integer" | "number" | "value" | "int" | "element" | "digit" | "index" | "indice" => {
            FieldKind::any_integer()
        }
        "string" | "word" | "name" => FieldKind::any_word(),
        "character" | "letter" | "symbol" => FieldKind::text("1", "a-z"),
        _ => return None,
    })
}

/// Whether the statement says that an input has many tests.
pub(super) fn speaks_of_tests(text: &StatementText) -> bool {
    let tests = pattern!(
        r"(number|amount) of (input )?(test|case|data ?set|scenario|sets of input)|(multiple|several|⟩) (independent )?(test|data ?set)|line of (each|the) query|independent queries|テストケース"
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
        r"(letters|characters|digits|›) (, )?(and|or) ((white)?spaces|a space \.)|contain spaces|printable|including spaces|spaces (and|,) (lower|upper|letters|digits)"
    );
    if let Some(Field { kind: FieldKind::Text { alphabet, .. }, lengths, .. }) = line.last_mut()
        && lengths.is_empty()
        && says(spaces)
        && !says(pattern!(r"(not|never|none of the \S+) contains? (any )?spaces"))
    {
        alphabet.push(' ');
    }
}
