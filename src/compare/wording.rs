//! What a statement's words say of how answers are compared. Only clear words count.

use super::core::rules::Tolerance;

/// Sentences with one of these speak of the input, or of what is promised about it.
const NOT_OF_THE_OUTPUT: [&str; 6] =
    ["guarantee", "assume", "chang", "such that", "not be accepted", "wrong"];
const OF_THE_OUTPUT: [&str; 10] =
    ["answer", "output", "result", "solution", "accept", "correct", "print", "正解", "正答", "許容"];

/// In lower case, with single spaces, and without the marks of emphasis and formulas.
pub(crate) fn sentences(text: &str) -> Vec<String> {
    let plain =
        text.to_lowercase().replace(['*', '`', '$', '{', '}'], "").replace(['−', '–'], "-").replace('’', "'");
    let mut all = Vec::new();
    for line in plain.lines() {
        let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
        let parts = line.split(". ").flat_map(|part| part.split(['。', '；', ';']));
        all.extend(
            parts.map(|part| part.trim().trim_end_matches('.').to_owned()).filter(|part| !part.is_empty()),
        );
    }
    all
}

pub(crate) fn has_any(sentence: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| sentence.contains(phrase))
}

pub(crate) fn is_among(word: &str, words: &str) -> bool {
    words.split_whitespace().any(|own| own == word)
}

/// Whether `sentence` may speak of the input, or of what is promised about it.
pub(super) fn is_of_input(sentence: &str) -> bool {
    has_any(sentence, &["input", "given", "guarantee", "assume", ", which"])
}

pub(super) fn is_of_output(sentence: &str) -> bool {
    (has_any(sentence, &OF_THE_OUTPUT) || has_any(sentence, &["return", "write"])) && !is_of_input(sentence)
}

#[derive(Debug, PartialEq)]
pub(crate) enum Precision {
    Unstated,
    /// It allows an error, but not one bound of one kind.
    Unclear,
    Within(Tolerance),
}

pub(crate) fn precision(sentences: &[String]) -> Precision {
    let mut stated =
        sentences.iter().map(|sentence| precision_in(sentence)).filter(|own| *own != Precision::Unstated);
    let Some(first) = stated.next() else { return Precision::Unstated };
    if stated.all(|other| other == first) { first } else { Precision::Unclear }
}

fn precision_in(sentence: &str) -> Precision {
    let (absolute, relative) =
        (has_any(sentence, &["absolute", "絶対"]), has_any(sentence, &["relative", "相対"]));
    let names_error = has_any(sentence, &["error", "precision", "tolerance", "accura", "誤差"])
        || (absolute || relative) && sentence.contains("differ") && has_any(sentence, &["accept", "correct"]);
    let is_within = sentence.contains("within") && has_any(sentence, &["accept", "correct"]);
    let bounds = small_numbers(sentence);
    let Some(&bound) = bounds.first().filter(|_| names_error || is_within) else {
        return Precision::Unstated;
    };
    if has_any(sentence, &NOT_OF_THE_OUTPUT) || !has_any(sentence, &OF_THE_OUTPUT) {
        return Precision::Unstated;
    }
    let is_either =
        has_any(sentence, &[" or ", "absolute/", "relative/", "または", "あるいは", "もしくは", "誤差か"]);
    if bounds.iter().any(|&other| other != bound) || absolute && relative && !is_either {
        return Precision::Unclear;
    }
    // An error of no named kind is read in the narrower way.
    let tolerance = Tolerance::of((absolute || !relative).then_some(bound), relative.then_some(bound));
    tolerance.map_or(Precision::Unclear, Precision::Within)
}

/// The numbers between 0 and 1, written as `10^-6`, `5 \cdot 10^-7`, `1e-6` or `0.001`.
fn small_numbers(sentence: &str) -> Vec<f64> {
    let mut text = sentence.replace(['(', ')', '\\'], "");
    for (spelled, plain) in
        [("^ ", "^"), ("- ", "-"), ("cdot", "×"), ("times", "×"), ("·", "×"), (" ×", "×"), ("× ", "×")]
    {
        text = text.replace(spelled, plain);
    }
    let text = text.replace("×10^-", "e-").replace(" 10^-", " 1e-");
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && !"^.-%".contains(c));
    let numbers = words.filter_map(|word| word.replace("10^-", "1e-").parse::<f64>().ok());
    numbers.filter(|number| *number > 0.0 && *number < 1.0).collect()
}

/// Whether the statement says that the letter case of the output does not matter.
pub(crate) fn allows_any_case(sentences: &[String]) -> bool {
    const ANY_CASE: [&str; 6] = [
        "answer in any case",
        "letter in any case",
        "in any case (",
        "in any letter case",
        "answer is case-insensitive",
        "judge is case-insensitive",
    ];
    sentences.iter().any(|sentence| {
        let of_yes = sentence.contains("yes") && sentence.contains(" in any case");
        (has_any(sentence, &ANY_CASE) || of_yes) && has_any(sentence, &["can ", "may ", "insensitive"])
    })
}

pub(crate) fn allows_any_order(sentences: &[String]) -> bool {
    const ANY_ORDER: [&str; 5] = [
        "any order",
        "arbitrary order",
        "order does not matter",
        "order doesn't matter",
        "order is not important",
    ];
    let is_of_printing =
        |own: &str| has_any(own, &["print", "output", "return", "writ", "answer"]) && !is_of_input(own);
    sentences.iter().any(|sentence| has_any(sentence, &ANY_ORDER) && is_of_printing(sentence))
}

/// Whether the statement says that the solution talks to the judge.
pub(crate) fn is_interactive(statement: &str) -> bool {
    const WORDS: [&str; 9] = [
        "this is an interactive",
        "this is a reactive",
        "this problem is interactive",
        "this task is interactive",
        "this problem is an interactive",
        "это интерактивная задача",
        "インタラクティブな問題",
        "インタラクティブ問題です",
        "リアクティブ問題",
    ];
    sentences(statement).iter().any(|sentence| has_any(sentence, &WORDS))
}

/// As in "print n integers — any suitable sequence", and "any valid tour will be accepted".
fn asks_for_any(sentence: &str) -> bool {
    const LEADS: [&str; 7] =
        ["— ", "- ", "either ", "describe ", "contain ", "coordinates of ", "elements of "];
    const KINDS: [&str; 8] =
        ["suitable", "possible", "correct", "valid", "optimal", "of the possible", "way to", "two suitable"];
    let Some((before, after)) = sentence.rsplit_once("any ").filter(|(before, _)| !before.ends_with('m'))
    else {
        return false;
    };
    let is_asked = has_any(before, &["print", "output", "should contain", "describe"]);
    let is_single = has_any(before, &["one integer", "single integer", "one number", "single number"]);
    let is_explained = before.ends_with("— ") && !after.starts_with("of") && !is_single;
    let is_led = LEADS.iter().any(|lead| before.ends_with(lead))
        || before.ends_with(" and ") && before.contains("yes");
    let is_chosen = is_led && KINDS.iter().any(|kind| after.starts_with(kind));
    is_asked && (is_explained || is_chosen)
        || before.is_empty()
            && has_any(after, &["will be accepted", "is accepted"])
            && !has_any(after, &["error", "within", "differ"])
}

/// Whether the statement lets the solution choose among right answers.
pub(crate) fn allows_several_answers(sentences: &[String]) -> bool {
    const ANY: [&str; 13] = [
        "スペシャルジャッジ問題",
        "どれを出力しても",
        "いずれを出力しても",
        "どれを答えても",
        "return any",
        "output any",
        "print any",
        "any valid answer",
        "any valid solution",
        "any correct answer",
        "返回任意一",
        "返回任何一",
        "返回其中任",
    ];
    const ALSO: [&str; 22] = [
        "also accepted",
        "also be accepted",
        "also have been accepted",
        "also are accepted",
        "also acceptable",
        "also correct",
        "also be correct",
        "also be a correct",
        "also a correct",
        "also a valid answer",
        "also valid answer",
        "also a valid output",
        "also valid output",
        "also a valid solution",
        "another valid answer",
        "another possible answer",
        "multiple answers are allowed",
        "another accepted",
        "another correct",
        "would still be accepted",
        "也是正确答案",
        "也是一个正确",
    ];
    sentences.iter().any(|sentence| {
        let offers_any =
            has_any(sentence, &["any of them", "any one of them", "any of these", "any one of these"])
                && has_any(
                    sentence,
                    &["return", "output", "print", "accept", "correct", "answer", "solution"],
                );
        let takes_any = has_any(sentence, &["multiple", "several", "many", "more than one"])
            && has_any(sentence, &["any one will", "any will", "any is accepted", "any one is"])
            || has_any(sentence, &["give any such", "write any such"]);
        let is_refused =
            has_any(sentence, &["not return any", "anything", "not print any", "not output any"])
                || has_any(sentence, &["any letter in", "any case", "any register"])
                    && !has_any(sentence, &["multiple", "several"]);
        let lists_others = has_any(sentence, &["] or [", "] 或"]) && has_any(sentence, &["output:", "输出"]);
        has_any(sentence, &ALSO)
            || lists_others
            || asks_for_any(sentence) && !is_refused
            || (has_any(sentence, &ANY) || offers_any || takes_any) && !is_refused
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn within(absolute: f64, relative: f64) -> Precision {
        Precision::Within(Tolerance { absolute, relative })
    }

    #[test]
    fn a_tolerance_is_taken_only_from_clear_words() {
        for (text, expected) in [
            ("Your answer needs an absolute or relative error of at most $10^{-6}$.", within(1e-6, 1e-6)),
            (r"Print it with a relative error below \(5 \cdot 10^{-7}\). Good luck.", within(0.0, 5e-7)),
            ("Answers within `10^-3` of the actual value will be accepted.", within(1e-3, 0.0)),
            ("Any output with an absolute error up to 0.01 is fine.", within(0.01, 0.0)),
            ("The answer needs an absolute error of 1e-6 or a relative error of 1e-9.", Precision::Unclear),
            ("Output x with an error of 0.1.\nOutput y with an error of 0.01.", Precision::Unclear),
            (
                "It is guaranteed that an absolute error of 10^-6 does not alter the answer.",
                Precision::Unstated,
            ),
            ("真の値との絶対誤差または相対誤差が $10^{-9}$ 以下なら正解です。", within(1e-9, 1e-9)),
            ("Output the absolute difference, which is at least 0.5.", Precision::Unstated),
            ("Output the answer modulo 10^9 + 7, without error.", Precision::Unstated),
        ] {
            assert_eq!(precision(&sentences(text)), expected, "{text}");
        }
    }

    #[test]
    fn a_choice_of_answers_is_told_from_other_choices() {
        for (text, expected) in [
            ("[2,1] is also accepted.", true),
            ("Any valid answer will do.", true),
            ("If there are several, you may return **any one of them**.", true),
            ("If there are several tours, any one will be accepted.", true),
            ("Print n integers — any order of the guests that suits them all.", true),
            ("Print YES and any suitable seating.", true),
            ("Any tree with these degrees will be accepted.", true),
            ("Any answer with an error below 0.001 will be accepted.", false),
            ("Print one integer — the best score after any number of moves.", false),
            ("Print the least distance between the start and any valid target.", false),
            ("Print one integer — any position counts once.", false),
            ("You can output any letter in upper or lower case.", false),
            ("If there are multiple answers, return the smallest.", false),
            ("You can remove any of them. Do not return anything.", false),
        ] {
            assert_eq!(allows_several_answers(&sentences(text)), expected, "{text}");
        }
    }

    #[test]
    fn letter_case_is_freed_only_by_words_about_it() {
        for (text, expected) in [
            ("You may print each letter in any case.", true),
            ("You can write \"YES\" and \"NO\" in any case.", true),
            ("In any case, you can print 0.", false),
            ("Names in the input are case-insensitive.", false),
        ] {
            assert_eq!(allows_any_case(&sentences(text)), expected, "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_tolerance_lies_between_0_and_1(text in "answer error (10\\^|[-0-9.e×é ]|inf|nan){0,12}") {
            if let Precision::Within(bound) = precision(&sentences(&text)) {
                prop_assert!(bound.absolute > 0.0 && bound.absolute < 1.0);
            }
        }
    }
}
