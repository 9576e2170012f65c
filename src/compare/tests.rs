use proptest::prelude::*;

use super::core::rules::number;
use super::*;
use crate::base::is_space;

/// Data that comes a few bytes at a time, to put buffer boundaries everywhere.
struct Trickle<'a>(&'a [u8], usize);

impl Data for Trickle<'_> {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read_at(&mut buffer[..length], offset)
    }

    fn size(&self) -> io::Result<u64> {
        self.0.size()
    }
}

pub(super) fn rules(mode: Mode) -> Rules {
    Rules { mode, ..Rules::default() }
}

fn within(bound: f64, mode: Mode) -> Rules {
    Rules { tolerance: Some(Tolerance::either(bound)), ..rules(mode) }
}

pub(super) fn difference(output: &str, answer: &str, rules: Rules) -> Option<Difference> {
    match compare(&output.as_bytes(), &answer.as_bytes(), rules).unwrap() {
        Comparison::Match { .. } => None,
        Comparison::Differ(difference) => Some(difference),
    }
}

/// The rules as the manual states them, with no thought for speed.
fn model(output: &[u8], answer: &[u8], rules: Rules) -> bool {
    fn runs(bytes: &[u8]) -> Vec<&[u8]> {
        bytes.chunk_by(|&a, &b| is_space(a) == is_space(b)).collect()
    }
    fn trim(bytes: &[u8]) -> &[u8] {
        &bytes[..bytes.iter().rposition(|&byte| !is_space(byte)).map_or(0, |last| last + 1)]
    }
    fn lines(bytes: &[u8]) -> Vec<&[u8]> {
        trim(bytes).split(|&byte| byte == b'\n').map(trim).collect()
    }
    fn pairs_up(left: &[&[u8]], right: &[&[u8]], same: &dyn Fn(&[u8], &[u8]) -> bool) -> bool {
        let Some((first, rest)) = left.split_first() else { return right.is_empty() };
        (0..right.len())
            .any(|i| same(first, right[i]) && pairs_up(rest, &[&right[..i], &right[i + 1..]].concat(), same))
    }
    let all = |a: Vec<&[u8]>, b: Vec<&[u8]>, same: &dyn Fn(&[u8], &[u8]) -> bool| {
        a.len() == b.len() && a.iter().zip(&b).all(|(a, b)| same(a, b))
    };
    let same_run = |a: &[u8], b: &[u8]| match (rules.tolerance, number(a), number(b)) {
        (Some(tolerance), Some(a), Some(b)) => tolerance.accepts(a, b),
        _ => a == b || rules.ignore_case && a.eq_ignore_ascii_case(b),
    };
    let same_text = |a: &[u8], b: &[u8]| all(runs(a), runs(b), &same_run);
    let solid = |part: &&[u8]| !trim(part).is_empty();
    let kept = |bytes| lines(bytes).into_iter().filter(solid).collect::<Vec<_>>();
    let same_tokens = |a: &[u8], b: &[u8]| {
        let tokens = |bytes| runs(bytes).into_iter().filter(solid).collect();
        all(tokens(a), tokens(b), &same_run)
    };
    match rules.mode {
        Mode::Values | Mode::UnorderedValues | Mode::UnorderedNestedValues | Mode::UnorderedInnerValues => {
            unreachable!("not a text mode")
        }
        Mode::Exact => same_text(output, answer),
        Mode::Lines => all(lines(output), lines(answer), &same_text),
        Mode::Tokens => same_tokens(output, answer),
        Mode::LineTokens => all(lines(output), lines(answer), &same_tokens),
        Mode::NonblankLineTokens => all(kept(output), kept(answer), &same_tokens),
        Mode::UnorderedLines => pairs_up(&kept(output), &kept(answer), &same_text),
        Mode::UnorderedLineTokens => pairs_up(&kept(output), &kept(answer), &same_tokens),
    }
}

/// Lines of whole numbers as a list of lists of floats.
fn as_values(lines: &str) -> String {
    let lists: Vec<String> = lines.lines().map(|line| format!("[{}.0]", line.replace(' ', ".0,"))).collect();
    format!("[{}]", lists.join(","))
}

fn piece() -> impl Strategy<Value = &'static [u8]> {
    let pieces: &[&[u8]] =
        &[b"1", b"2", b"3", b".5", b"a", b"A", b"\xFF", b"", b" ", b" ", b"\n", b"\n", b"\x0B", b"\r"];
    prop::sample::select(pieces)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 6000, ..crate::seeded() })]

    #[test]
    fn streaming_agrees_with_the_plain_definition(
        answer in prop::collection::vec(piece(), 0..14),
        edits in prop::collection::vec((any::<prop::sample::Index>(), piece()), 0..3),
        mode in prop::sample::select(vec![
            Mode::Tokens, Mode::LineTokens, Mode::NonblankLineTokens, Mode::Lines, Mode::Exact, Mode::UnorderedLines,
            Mode::UnorderedLineTokens,
        ]),
        (ignore_case, tolerant, reversed) in any::<(bool, bool, bool)>(),
        step in 1..40usize,
    ) {
        let mut output = answer.clone();
        output.push(b"");
        for (place, piece) in edits {
            *place.get_mut(&mut output) = piece;
        }
        let (mut output, answer) = (output.concat(), answer.concat());
        if reversed && matches!(mode, Mode::UnorderedLines | Mode::UnorderedLineTokens) {
            output = output.rsplit(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b'\n');
        }
        let rules = Rules { mode, ignore_case, tolerance: tolerant.then_some(Tolerance { absolute: 1.0, relative: 0.0 }) };
        let streamed = compare(&Trickle(&output, step), &Trickle(&answer, step + 1), rules).unwrap();
        prop_assert_eq!(matches!(streamed, Comparison::Match { .. }), model(&output, &answer, rules));
        if let Comparison::Differ(difference) = streamed {
            prop_assert!(difference.rows.iter().any(|row| row.side != Side::Both));
        }
    }

    #[test]
    fn every_finite_number_reads_back_and_no_other(value in prop::num::f64::ANY) {
        for text in [format!("{value}"), format!("{value:+e}"), format!("{value:E}")] {
            prop_assert_eq!(number(text.as_bytes()), value.is_finite().then_some(value));
        }
    }

    #[test]
    fn unordered_points_pair_up_whenever_some_pairing_exists(
        points in prop::collection::vec([0..4u8, 0..4u8, 0..4u8, 0..4u8], 0..6),
    ) {
        let text = |at: usize| points.iter().map(|p| format!("{} {}\n", p[at], p[at + 1])).collect::<String>();
        let rules = Rules { tolerance: Some(Tolerance { absolute: 1.0, relative: 0.0 }), ..rules(Mode::UnorderedLines) };
        let (output, answer) = (text(0), text(2));
        let pairs_up = model(output.as_bytes(), answer.as_bytes(), rules);
        prop_assert_eq!(difference(&output, &answer, rules).is_none(), pairs_up);
        let rules = Rules { mode: Mode::UnorderedValues, ..rules };
        prop_assert_eq!(difference(&as_values(&output), &as_values(&answer), rules).is_none(), pairs_up);
    }
}

#[test]
fn each_kind_of_mismatch_has_its_words() {
    for (output, answer, mode, message) in [
        ("1\n2\n3 8\n", "1\n2\n3 7\n", Mode::Tokens, "line 3, token 2: expected 7, got 8"),
        ("1\n", "1\n2\n", Mode::Tokens, "line 2, token 1: expected 2, got end of output"),
        ("1 2\n", "1\n", Mode::Tokens, "line 1, token 2: expected end of output, got 2"),
        ("1\n2\n", "1 2\n", Mode::Lines, "line 1, token 2: expected 2, got end of line"),
        ("1  2\n", "1 2\n", Mode::Lines, "line 1, after token 1: expected \"·\", got \"··\""),
        ("1 2 \n", "1 2\n", Mode::Exact, "line 1, after token 2: expected \"⏎\", got \"·⏎\""),
        ("1", "1\n", Mode::Exact, "line 1, after token 1: expected \"⏎\", got no whitespace"),
        ("b\n", "a\nb\n", Mode::UnorderedLines, "line 1 of the answer is missing: a"),
        ("a\na\n", "a\nb\n", Mode::UnorderedLines, "line 2: not in the answer, or not that often: a"),
    ] {
        assert_eq!(difference(output, answer, rules(mode)).unwrap().message, message);
    }
}

#[test]
fn only_finite_decimals_get_the_tolerance() {
    let accepts = |output, answer| difference(output, answer, within(1e-6, Mode::Tokens)).is_none();
    assert!(
        accepts("0.100001", "0.1")
            && accepts("1e3", "1000.0005")
            && accepts("-0", "+0.")
            && accepts("inf", "inf")
    );
    for (output, answer) in
        [("0.1000011", "0.1"), ("NaN", "0.5"), ("0x10", "16"), ("1e999", "2e999"), ("inf", "1e308")]
    {
        assert!(!accepts(output, answer), "{output} for {answer}");
    }
}

#[test]
fn long_tokens_are_shown_where_they_part() {
    let (output, answer) = ("7".repeat(9000) + "1", "7".repeat(9000) + "2");
    let difference = difference(&output, &answer, within(0.9, Mode::Tokens)).unwrap();
    assert_eq!(difference.message, "line 1, token 1, byte 9001: expected …77777777772, got …77777777771");
    assert!(difference.rows[0].text.ends_with("72") && difference.rows[0].text.len() < 50);
}

#[test]
fn a_dropped_line_is_shown_as_one_line() {
    let difference = difference("a\nc\nd\n", "a\nb\nc\nd\n", rules(Mode::Lines)).unwrap();
    let rows: Vec<_> = difference.rows.iter().map(|row| (row.side, row.text.as_str())).collect();
    assert_eq!(rows, [(Side::Both, "a"), (Side::Answer, "b"), (Side::Both, "c"), (Side::Both, "d")]);
}

#[test]
fn pairing_takes_a_few_comparisons_for_each_point_however_they_lie() {
    use super::core::nearby::Point;

    const COUNT: usize = 4096;
    let noise = |seed: usize| {
        (seed.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 54)
            as f64
            / 1024.0
    };
    let layouts: [&dyn Fn(usize) -> Vec<f64>; 4] = [
        &|at| vec![0.0, at as f64 * 10.0],
        &|at| vec![0.0, at as f64 / 100.0],
        &|at| (0..12).map(|bit| (at >> bit & 1) as f64 * 10.0).collect(),
        &|at| vec![(at / 64) as f64 / 2.0, (at % 64) as f64 / 2.0],
    ];
    for layout in layouts {
        let points = |side: usize| -> Vec<Point> {
            let shaken = |at: usize| {
                layout(at)
                    .into_iter()
                    .zip(0..)
                    .map(|(value, column)| value + noise((at * 16 + column) * 2 + side))
                    .collect()
            };
            (0..COUNT).map(|at| Point { shape: 0, numbers: shaken(at) }).collect()
        };
        let (got, expected, tolerance) = (points(0), points(1), Tolerance { absolute: 1.0, relative: 0.0 });
        let comparisons = std::cell::Cell::new(0);
        let fits = |own: usize, wanted: usize| {
            comparisons.set(comparisons.get() + 1);
            got[own].is_within(tolerance, &expected[wanted])
        };
        let strays =
            super::core::pairing::Pairing { got: &got, expected: &expected, tolerance, fits: &fits }.strays();
        assert!(strays.missing.is_empty() && strays.extra.is_empty());
        assert!(comparisons.get() < COUNT * 50, "{comparisons:?}");
    }
}

#[test]
fn thousands_of_values_that_sort_differently_still_pair_up() {
    let text = |first: fn(usize) -> usize| {
        (0..3000).map(|at| format!("{} {}\n", first(at), at * 9)).collect::<String>()
    };
    let rules =
        Rules { tolerance: Some(Tolerance { absolute: 1.0, relative: 0.0 }), ..rules(Mode::UnorderedValues) };
    assert!(difference(&as_values(&text(|at| at % 2)), &as_values(&text(|at| 1 - at % 2)), rules).is_none());
}
