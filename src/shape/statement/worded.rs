//! The comparisons that sentences make in words, as in "at most 1000 letters".

use std::borrow::Cow;

use super::relations::{LENGTH, NUMBERING, Relation, RelationKind, SIGNED, SOME_VALUE, is_subject};
use super::{formula, pattern, variable};

/// "No word has more than 9 letters" as "each word has at most 9 letters".
fn affirmed(text: &str) -> Cow<'_, str> {
    let denial = pattern!(
        r"\b(?:no|none of) ((?:[a-z⟨]\S* ){1,9}?)(?:(?:more|greater|larger|higher|(longer)) than|exceeds?|above) ⟨"
    );
    denial.replace(text, |found: &regex_lite::Captures<'_>| match found.get(2) {
        _ if pattern!(r"\b(no|not|and|than)\b").is_match(&found[1]) => found[0].to_owned(),
        Some(_) => format!("each {}length at most ⟨", &found[1]),
        None => format!("each {}at most ⟨", &found[1]),
    })
}

/// The variables that a sentence calls positive.
fn positives(text: &str) -> impl Iterator<Item = &str> {
    let said = pattern!(
        r"(?:^|quantities |values |that |and |, )((?:⟨\S*⟩ (?:, |and )*)+)(?:is|are|will be) (?:all |both |always |an? |strictly )*positive(?: integers?| numbers?)? [.,]"
    );
    let named = said.captures_iter(text).filter(move |_| !pattern!(r"\b(if|when|or)\b").is_match(text));
    named
        .filter_map(|found| found.get(1))
        .flat_map(|own| own.as_str().split(' '))
        .filter_map(formula)
        .filter(|own| is_subject(own))
}

pub(super) fn read(text: &str, sentence: usize, found: &mut Vec<Relation>) {
    let text = &*affirmed(text);
    found.extend(positives(text).map(|right| {
        let (left, right) = ("0".to_owned(), right.to_owned());
        Relation { left, kind: RelationKind::Below(1), right, sentence, distance: SIGNED }
    }));
    const NUMBER: &str = r"(?:⟨([^⟩]*)⟩|(zero|one|two|three|four|five|six|seven|eight|nine|ten)\b)";
    const NOT: &str = r"(?:not?|n't|never)(?: [a-z]+){0,2}?";
    let phrases = pattern!(&[
        format!(r"(?P<both>(?:between|from|range(?: of)?|interval) (?:\[ )?{NUMBER} (?:and|to|through|…) {NUMBER}|(?:∈|from|range|interval|in|of) \[ {NUMBER} (?:,|…) {NUMBER} [\])]|(?:∈|numbered) {NUMBER} , (?:{NUMBER} , )?… , {NUMBER}|{NUMBER} (?:to|through) {NUMBER}|(?:either|each|\() ⟨0⟩ or ⟨1⟩|either ⟨1⟩ or ⟨2⟩)"),
        format!(r"(?P<most>(?:at most|up to|bounded by|(?:less|smaller) than or equal to|{NOT} (?:exceed(?:s|ing)?|(?:more|greater|larger|longer|bigger|higher|heavier) than)|maxim(?:um|al)(?: [a-z]+){{0,5}} (?:is|of)) {NUMBER}|{NUMBER} (?:文字|桁)?以下)"),
        format!(r"(?P<least>(?:at least|(?:greater|larger) than or equal to|{NOT} (?:less|smaller|fewer|shorter) than) {NUMBER}|{NUMBER} (?:文字|桁)?以上)"),
        format!(r"(?P<below>(?:(?:less|smaller|fewer|shorter) than|(?:integers?|numbers?|is|are|and|,) below) {NUMBER}|{NUMBER} 未満)"),
        format!(r"(?P<exact>(?:(?:of|has|with|with a) length|length of ⟨[^⟩]*⟩ is(?: exactly| equal to)?|長さ) {NUMBER}(?: [^以≤<]|$)|(?:exactly|of|with|contains?|containing) {NUMBER}(?: [a-z-]+){{0,3}} (?:characters|letters|symbols|digits))"),
        r"(?P<natural>non-?negative|非負)".to_owned(),
    ].join("|"));
    for phrase in phrases.captures_iter(text) {
        let (whole, is) =
            (phrase.get(0).map_or(0..0, |whole| whole.range()), |name| phrase.name(name).is_some());
        let (before, after) = (&text[..whole.start], &text[whole.end..]);
        let numbers = pattern!(NUMBER).find_iter(&phrase[0]).map(|number| number.as_str());
        let mut numbers: Vec<String> = numbers
            .map(|word| {
                formula(word).map_or_else(|| number_of(word).unwrap_or_default().to_string(), str::to_owned)
            })
            .collect();
        let (high, low) = (numbers.pop().unwrap_or_else(|| "0".to_owned()), numbers.into_iter().next());
        let in_letters = pattern!(r"^(?: and at most \S+)?(?: (?:\( )?(?:inclusive|(?:lower|upper)(?:-?case)?|case|english|latin|small|capital|alpha\w+|printable|ascii|visible|or|and|[-),]))* (?:characters|letters|symbols|digits\b( [^a]|$| a[^f]))").is_match(after);
        let is_length = is("exact")
            || in_letters
            || phrase[0].contains(['文', '桁'])
            || phrase[0].contains("longer")
            || phrase[0].contains("length")
            || pattern!(r"(length|number of (?:letters|characters)|長さ)[^,;(]*$").is_match(before);
        let is_counted = !is_length && !phrase[0].contains('⟨') && !is("natural");
        // A road "from u to v" is no range.
        let is_route = is("both")
            && [low.as_deref().unwrap_or_default(), &high].iter().all(|end| variable(end).is_some())
            && pattern!("^(from|between|⟨)").is_match(&phrase[0])
            && !pattern!(r"(\b(is|are|be|lies?|integers?|numbers?|values?|range|each|all)|\() $")
                .is_match(before);
        if is_counted
            || is_route
            || pattern!(r"^ (digits? after|decimal|digits? of prec|significant)").is_match(after)
            || pattern!(r"\b(sum|total)\b|\bthe (\S+ )?(answer|result) ([a-z']+ ){0,2}$|総和|合計")
                .is_match(before)
            || is("exact") && after.starts_with(" after")
        {
            continue;
        }
        // "The rooms are numbered from 0 to n-1" bounds whatever names a room.
        let is_numbering = pattern!(r"numbered|labell?ed|indexed").is_match(&text[..whole.end]);
        if is_numbering
            && variable(high.trim_end_matches("-1")).is_none()
            && !high.starts_with(char::is_numeric)
        {
            continue;
        }
        let is_magnitude = text.contains("absolute") && !is_length;
        let named = if is("exact") && low.is_some() {
            vec![low.as_deref().unwrap_or_default()]
        } else if is("natural") || is_numbering {
            Vec::new()
        } else {
            subjects(before)
        };
        let measured = |subject: &str| {
            if is_length && !subject.starts_with('|') { format!("|{subject}|") } else { subject.to_owned() }
        };
        // "An integer ⟨n⟩, the length, at most ⟨9⟩" bounds `n` itself.
        let mut all: Vec<String> =
            named.iter().flat_map(|subject| [measured(subject), (*subject).to_owned()]).collect();
        all.dedup();
        all.retain(|subject| subject.starts_with('|') || !is_length || !is("exact") && !in_letters);
        all.extend((named.is_empty() || is_length).then(|| measured(SOME_VALUE)));
        all.extend(
            (named.is_empty() && is_length && !is("exact") && !in_letters).then(|| SOME_VALUE.to_owned()),
        );
        for subject in all {
            // Only a bound on a formula such as `a+b`, or between two variables, can be no part of a range.
            let distance = if is_numbering && !is_length {
                NUMBERING
            } else if is_length {
                LENGTH
            } else {
                let is_direct = !is("both")
                    && variable(&high).is_some()
                    && pattern!("⟩ (is )?(strictly )?$").is_match(before);
                usize::from(is_subject(&subject) && !is_direct || subject == SOME_VALUE)
            };
            let mut relate = |left: &str, kind, right: &str| {
                found.push(Relation {
                    left: left.to_owned(),
                    kind,
                    right: right.to_owned(),
                    sentence,
                    distance,
                });
            };
            if is("exact") {
                relate(&subject, RelationKind::Equal, &high);
            } else if is("least") || is("natural") {
                relate(&high, RelationKind::Below(0), &subject);
            } else {
                let is_strict = is("both")
                    && (before.ends_with("strictly ") || pattern!(r"^ (, |\( )?exclusive").is_match(after));
                let steps = RelationKind::Below((is("below") || is_strict).into());
                let is_open = is("both") && phrase[0].ends_with(')');
                relate(&subject, if is_open { RelationKind::Below(1) } else { steps }, &high);
                low.clone()
                    .or(is_magnitude.then(|| format!("-({high})")))
                    .inspect(|low| relate(low, steps, &subject));
            }
        }
    }
}

/// The variables that the words before a bound are about.
fn subjects(before: &str) -> Vec<&str> {
    let last = pattern!(
        r"((?:⟨[^⟩]*⟩ (?:, )?(?:and (?:the [a-z]+ )?|… (?:, )?)?)+)(?:は.*|(?:(?:[a-z'-]+|[(,—]) ){0,8}(?:⟨[\d^*]+⟩ and )?)$"
    )
    .captures(before);
    let Some((list, whole)) = last.and_then(|found| found.get(1).zip(found.get(0))) else {
        return Vec::new();
    };
    // In "⟨n⟩ integers between", `n` only counts them.
    let counted = if pattern!(r"(contains?|has|lists|gives|with) (the )?$").is_match(&before[..list.start()])
    {
        pattern!(r"^(?:[a-z-]+ )?[a-z]{3,}s\b|^(?:[a-z-]+ ){0,3}(?:integers|numbers)\b")
    } else {
        pattern!(r"^(?:[a-z-]+ ){0,3}(?:integers|numbers|lines|rows|strings|words|values|characters)\b")
    };
    if counted.is_match(&before[list.end()..whole.end()])
        && !pattern!("^(are|both|all) ").is_match(&before[list.end()..])
    {
        return Vec::new();
    }
    list.as_str()
        .split(' ')
        .filter_map(formula)
        .filter(|formula| formula.contains(char::is_alphabetic))
        .collect()
}

/// The value of a small number that is spelled out.
pub(in crate::shape) fn number_of(word: &str) -> Option<usize> {
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
        .split(' ')
        .position(|own| own == word)
        .map(|index| index + 1)
}
