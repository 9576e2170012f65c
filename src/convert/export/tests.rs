//! The comparer that packages carry against the one that `judge` uses.

use proptest::prelude::*;
use proptest::sample::select;

use super::comparer;
use super::validators::{comparer_arguments, default_flags};
use crate::compare::{Comparison, Mode, Rules, Tolerance, compare};

/// The spellings in each group are nearly the same, so that either verdict is common.
const WORDS: &[&[&str]] = &[
    &["1", "1.0", "1.1", "1.2", "+1", "0.9", "1e0"],
    &["0.3", "0.4", "0.2", ".3", "3E-1"],
    &["yes", "YES", "yes"],
    &["nan", "NaN", "0x10", "16", "1e999"],
    &[" ", " ", "  ", "\t", "\x0b"],
    &["\n", "\n", " \n", "\r\n", "\n\n"],
    &["\n"],
    &["", " ", "\n", "é"],
];
const VALUES: &[&[&str]] = &[
    &["1", "1.0", "1.000001", "1.1", "+1", "1e0"],
    &["0", "-0.0", "0.05", "null", "false"],
    &["\"aé\"", "\"A\\u00e9\"", "\"a\\u00E9\""],
    &["\"😀\\n\"", "\"\\ud83d\\ude00\\u000a\"", "\"\\ud83d\"", "\"😀\n\""],
    &["[1,2]", "[2, 1]", "[1.0,2]", "[1,2,]", "2, nums = [1,2,_]", "3, a=[1,2]"],
    &["[[1,2],[]]", "[[],[2,1]]", "[ [1,2] , [] ]"],
    &["9007199254740993", "9007199254740992", "true"],
];

/// Two spellings of the same words, the second in any order at times.
fn spellings(
    groups: &'static [&'static [&'static str]],
) -> impl Strategy<Value = (Vec<&'static str>, Vec<&'static str>)> {
    let pair = select(groups).prop_flat_map(|group| (select(group), select(group), any::<bool>()));
    (prop::collection::vec(pair, 0..7), any::<bool>()).prop_flat_map(|(pairs, shuffles)| {
        let answer: Vec<_> = pairs.iter().map(|pair| pair.0).collect();
        let output = Just(pairs.iter().map(|pair| if pair.2 { pair.0 } else { pair.1 }).collect::<Vec<_>>());
        (if shuffles { output.prop_shuffle().boxed() } else { output.boxed() }, Just(answer))
    })
}

fn rules(modes: &'static [Mode]) -> impl Strategy<Value = Rules> {
    (select(modes), any::<bool>(), select(&[None, Some(0.0), Some(0.1)][..])).prop_map(
        |(mode, ignore_case, bound)| Rules { mode, ignore_case, tolerance: bound.map(Tolerance::either) },
    )
}

fn agree(output: &str, answer: &str, rules: Rules) -> Result<(), TestCaseError> {
    let ours = compare(&output.as_bytes(), &answer.as_bytes(), rules).ok();
    let theirs = comparer::difference(output.as_bytes(), answer.as_bytes(), &comparer_arguments(rules)).ok();
    prop_assert_eq!(
        ours.map(|comparison| matches!(comparison, Comparison::Match { .. })),
        theirs.map(|difference| difference.is_none())
    );
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, ..crate::seeded() })]

    #[test]
    fn the_comparer_agrees_on_lines(
        (output, answer) in spellings(WORDS),
        rules in rules(&[Mode::Lines, Mode::UnorderedLines]),
        between in select(&["", " ", "\n"][..]),
    ) {
        agree(&output.join(between), &(answer.join(between) + "\n"), rules)?;
    }

    #[test]
    fn the_comparer_pairs_close_lines(
        (output, answer) in (1..7usize).prop_flat_map(|lines| {
            let text = prop::collection::vec("0\\.[0-2] 0\\.[0-2]\n", lines);
            (text.clone(), text)
        }),
    ) {
        let rules = Rules { mode: Mode::UnorderedLines, ignore_case: false, tolerance: Some(Tolerance::either(0.1)) };
        agree(&output.concat(), &answer.concat(), rules)?;
    }

    #[test]
    fn the_comparer_agrees_on_values(
        (output, answer) in spellings(VALUES),
        rules in rules(&[Mode::Values, Mode::UnorderedValues, Mode::UnorderedNestedValues]),
        in_list: bool,
    ) {
        let text = |values: &[&str]| if in_list { format!("[{}]", values.join(",")) } else { values.join("\n") };
        agree(&text(&output), &(text(&answer) + "\n"), rules)?;
    }
}

#[test]
fn an_exported_tolerance_admits_its_own_edge() {
    let rules = Rules { ignore_case: true, tolerance: Some(Tolerance::either(0.01)), ..Rules::default() };
    let flags = default_flags(rules).unwrap().concat();
    let bound: f64 = flags.strip_prefix("float_tolerance ").unwrap().parse().unwrap();
    assert!((0.31 - 0.3..0.010000001).contains(&bound), "{bound}");
}
