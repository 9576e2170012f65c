//! Whether a statement lets the returned list come in any order, and which of its levels.

use crate::compare::Mode;
use crate::compare::wording::has_any;

const ANY_ORDER: [&str; 6] = [
    "in any order",
    "in any arbitrary order",
    "with any order",
    "in arbitrary order",
    "in an arbitrary order",
    "in no particular order",
];
/// With one of these between `return` and `in any order`, the order is that of something else.
const NEW_CLAUSE: [&str; 19] = [
    "if", "when", "after", "before", "by", "where", "while", "once", "given", "you", "we", "can", "may",
    "could", "are", "is", "whether", "so", "to",
];
/// After `in any order`, these leave only some orders.
const CONDITIONS: [&str; 7] =
    ["that", "as long as", "so long as", "such that", "provided", "which", "except"];
const RESULTS: [&str; 6] =
    ["the answer", "the output", "the result", "the final answer", "the returned", "the return value"];
const WITHIN_LISTS: [&str; 7] =
    ["inside", "inner", "in the lists", "in each", "within each", "of each list", "within the lists"];
/// What inner lists hold, and so not those lists themselves.
const SCALARS: [&str; 3] = ["integers", "indices", "numbers"];
/// Inner lists that are sets, unless the statement speaks of one of [`SEQUENCES`].
const SETS: [&str; 5] = ["anagram", "subset", "combination", "triplet", "quadruplet"];
const SEQUENCES: [&str; 6] = ["permutation", "sequence", "path", "sorted", "ascending", "increasing"];
const CHINESE_SETS: [&str; 5] = ["子集", "组合", "三元组", "变位词", "异位词"];

#[derive(Debug, PartialEq)]
pub(super) enum Order {
    Fixed,
    /// The statement frees some order, but not clearly that of the result.
    Unclear,
    Free(Mode),
}

/// What the function gives back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Returned {
    /// One list of numbers, strings or trees.
    List,
    /// The start of an argument, which it has changed in place.
    Prefix,
    Lists,
}

pub(super) fn order(sentences: &[String], returned: Returned) -> Order {
    let freed: Vec<&str> = sentences.iter().filter_map(|sentence| freed(sentence, returned)).collect();
    if freed.is_empty() {
        let is_mentioned = sentences.iter().any(|sentence| has_any(sentence, &ANY_ORDER));
        return if is_mentioned { Order::Unclear } else { Order::Fixed };
    }
    if returned != Returned::Lists {
        return Order::Free(Mode::UnorderedValues);
    }
    let outer = freed.iter().any(|things| !lie_within_lists(things));
    let inner = freed.iter().any(|things| lie_within_lists(things)) || holds_sets(sentences);
    Order::Free(match (outer, inner) {
        (true, true) => Mode::UnorderedNestedValues,
        (true, false) => Mode::UnorderedValues,
        (false, _) => Mode::UnorderedInnerValues,
    })
}

/// The words for the part of the result that `sentence` allows in any order.
fn freed(sentence: &str, returned: Returned) -> Option<&str> {
    let sentence =
        ["note that ", "notice that "].iter().fold(sentence, |rest, start| rest.trim_start_matches(start));
    let in_chinese =
        has_any(sentence, &["顺序返回", "顺序 返回"]) && has_any(sentence, &["任意顺序", "任何顺序"]);
    if in_chinese || returned == Returned::Prefix && sentence.contains("order of the elements may be changed")
    {
        return Some("");
    } else if has_any(sentence, &["does not matter", "doesn't matter", "is not important"]) {
        let names_result = ["order of the output", "order of output", "output order", "order of the answer"];
        let is_of_result = has_any(sentence, &names_result) || has_any(sentence, &["are returned in"]);
        return (is_of_result && sentence.contains("order")).then_some(sentence);
    }
    let (before, after) = ANY_ORDER.iter().find_map(|phrase| sentence.split_once(phrase))?;
    let after = after.trim_start_matches([' ', ',', ')']).trim_start_matches("you want").trim_start();
    if CONDITIONS.iter().any(|condition| after.starts_with(condition))
        || has_any(before, &["not return", "not be "])
    {
        return None;
    }
    let passive = [" may be ", " can be "].iter().find_map(|verb| before.rsplit_once(verb));
    match passive {
        Some((things, "returned ")) => Some(things),
        Some((things, ""))
            if has_any(things, &RESULTS) || has_any(things, &["lists inside", "inner lists"]) =>
        {
            Some(things)
        }
        _ => before.rsplit_once("return ").map(|(_, things)| things).filter(|things| is_one_object(things)),
    }
}

/// Whether `in any order` after these words still belongs to the `return` before them.
fn is_one_object(things: &str) -> bool {
    let things = things.replace("the given", "the");
    let is_set_apart = things.ends_with([',', '(']) || things.ends_with(", ");
    let mut words = things.split([' ', ',']);
    !things.contains("order")
        && words.all(|word| !NEW_CLAUSE.contains(&word) || is_set_apart && word != "you")
}

fn lie_within_lists(things: &str) -> bool {
    let noun = things.split(' ').find(|word| !["the", "all", "these", "their"].contains(word));
    has_any(things, &WITHIN_LISTS) || noun.is_some_and(|noun| SCALARS.contains(&noun))
}

/// Whether the task, before its examples, asks for lists that are sets.
fn holds_sets(sentences: &[String]) -> bool {
    let task = || sentences.iter().take_while(|own| !own.starts_with("example") && !own.starts_with("示例"));
    task().any(|own| has_any(own, &SETS) || has_any(own, &CHINESE_SETS))
        && !task().any(|own| has_any(own, &SEQUENCES) || own.contains("全排列"))
}

#[cfg(test)]
mod tests {
    use super::Returned::*;
    use super::*;
    use crate::compare::wording::sentences;

    #[test]
    fn only_words_about_the_result_free_its_order() {
        let [outer, inner, both] =
            [Mode::UnorderedValues, Mode::UnorderedInnerValues, Mode::UnorderedNestedValues]
                .map(|mode| move || Order::Free(mode));
        for (text, returned, expected) in [
            ("You may return the answer in **any order**.", List, outer()),
            ("Return the two numbers (in any order), and rest.", List, outer()),
            ("The paths may be returned in any order.", Lists, outer()),
            ("The order of the elements may be changed.", Prefix, outer()),
            ("你可以按 任意顺序 返回答案。", List, outer()),
            ("Find all subsets. Return them in any order.", Lists, both()),
            ("Note that the integers in the lists may be returned in any order.", Lists, inner()),
            ("You can return the indices of the edges in any order.", Lists, inner()),
            ("The lists inside may be in any order.", Lists, inner()),
            ("You may shuffle the deck in any order. Return the right order.", List, Order::Unclear),
            ("Return the piles after you take the cards in any order.", List, Order::Unclear),
            ("Return the deck, which you may shuffle in any order.", List, Order::Unclear),
            ("You may return the answer in any order that satisfies this.", Lists, Order::Unclear),
            ("The pairs can be in any order. Return the array.", List, Order::Unclear),
            ("The order of the output matters.", List, Order::Fixed),
            ("We get the deck (this order does not matter).", List, Order::Fixed),
        ] {
            assert_eq!(order(&sentences(text), returned), expected, "{text}");
        }
    }
}
