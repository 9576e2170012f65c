//! Tests of the kit's parts. Whole programs are tested in `runner/tests/testkit.rs`.

use super::reader::{Origin, Parsed, Stream};
use super::tape::Tape;
use super::{LOWERCASE, Rng, spaced};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, Read};

const ANY: (i128, i128) = (i64::MIN as i128, i64::MAX as i128);

fn replaying(values: Vec<i64>) -> Rng {
    let mut rng = Rng::new(0, 100);
    rng.tape = Some(Tape::new(Some(values), None));
    rng
}

fn stream(origin: Origin, bytes: impl AsRef<[u8]>) -> Stream {
    Stream::new(origin, Box::new(Cursor::new(bytes.as_ref().to_vec())))
}

/// The located message of a read that must fail.
fn fault<T>(origin: Origin, bytes: &[u8], read: impl FnOnce(&mut Stream) -> Parsed<T>) -> String {
    let mut stream = stream(origin, bytes);
    let message = read(&mut stream).err().expect("the read should fail");
    stream.locate(&message)
}

fn is_simple(n: usize, edges: &[(usize, usize)]) -> bool {
    let pairs: BTreeSet<_> = edges.iter().map(|&(a, b)| (a.min(b), a.max(b))).collect();
    pairs.len() == edges.len() && pairs.iter().all(|&(a, b)| 1 <= a && a < b && b <= n)
}

fn is_connected(n: usize, edges: &[(usize, usize)]) -> bool {
    let mut group: Vec<usize> = (0..=n).collect();
    for &(a, b) in edges {
        let (from, to) = (group[a], group[b]);
        group.iter_mut().filter(|group| **group == from).for_each(|group| *group = to);
    }
    group[1..].windows(2).all(|pair| pair[0] == pair[1])
}

#[test]
fn the_numbers_of_a_seed_never_change() {
    let mut rng = Rng::new(1, 50);
    assert_eq!(rng.ints(5, 1..=1000), [567, 746, 972, 445, 445]);
    assert_eq!(rng.int(..), 4849545566009754240);
    let wide = [2914797979253124476, -1986707236803730408, -5273342812935508418, 1761617098180201905];
    assert_eq!(rng.ints(4, ..=1 << 62), wide);
}

#[test]
fn the_shapes_of_a_seed_never_change() {
    let mut rng = Rng::new(2, 50);
    let values = (rng.scale(1_000_000), rng.chance(0.5), rng.float(-1.0..=1.0), rng.string(4, LOWERCASE));
    assert_eq!(format!("{values:?}"), r#"(1000, true, 0.4982993677476495, "ptij")"#);
    assert_eq!(
        format!("{:?}", (rng.permutation(5), rng.distinct(3, -9..=9), rng.tree(4))),
        "([4, 1, 3, 5, 2], [-3, -4, 6], [(2, 3), (2, 4), (1, 2)])"
    );
    assert_eq!(
        format!("{:?}", (rng.graph(4, 2), rng.connected_graph(4, 4))),
        "([(4, 2), (4, 3)], [(4, 1), (1, 2), (4, 2), (3, 4)])"
    );
}

#[test]
fn a_range_that_does_not_divide_the_bits_is_unbiased() {
    // Without the discarded products, one residue of this range would come up half the time.
    let mut rng = Rng::new(3, 100);
    let mut counts = [0; 3];
    for _ in 0..9000 {
        counts[rng.int(..1 << 62).rem_euclid(3) as usize] += 1;
    }
    assert!(counts.iter().all(|count| (2800..3200).contains(count)), "{counts:?}");
}

#[test]
fn every_order_and_every_selection_is_about_as_likely() {
    let mut rng = Rng::new(4, 100);
    let mut counts = BTreeMap::new();
    for _ in 0..6000 {
        *counts.entry(spaced(rng.permutation(3))).or_insert(0) += 1;
        *counts.entry(spaced(rng.distinct(2, -1..=1))).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), 12);
    assert!(counts.values().all(|count| (880..1120).contains(count)), "{counts:?}");
    assert!((1350..1650).contains(&(0..6000).filter(|_| rng.chance(0.25)).count()));
    assert!((1350..1650).contains(&(0..6000).filter(|_| rng.float(-1.0..=3.0) < 0.0).count()));
}

#[test]
fn the_simplest_draws_give_the_simplest_results() {
    let mut rng = replaying(Vec::new());
    assert_eq!([rng.int(-5..=5), rng.int(3..9), rng.int(..-3)], [0, 3, -4]);
    assert_eq!([rng.float(-1.0..=7.0), rng.float(0.5..=2.0), rng.float(-3.0..=-2.0)], [0.0, 0.5, -2.0]);
    assert_eq!([rng.chance(0.99), rng.chance(1.0)], [false, true]);
    assert_eq!(rng.string(3, "éb"), "ééé");
    assert_eq!(rng.permutation(4), [1, 2, 3, 4]);
    assert_eq!(rng.distinct(5, -1..=9), [0, 1, -1, 2, 3]);
    assert_eq!(rng.distinct(3, ..), [0, 1, -1]);
    assert_eq!(rng.tree(4), [(1, 2), (1, 3), (1, 4)]);
    assert_eq!(rng.graph(9, 3), [(1, 2), (1, 3), (2, 3)]);
}

#[test]
fn extreme_draws_reach_the_ends_of_the_widest_ranges() {
    assert_eq!(replaying(vec![i64::MIN]).distinct(1, ..), [i64::MIN]);
    assert!(!replaying(vec![i64::MAX]).chance(0.0));
    assert_eq!(replaying(vec![i64::MAX]).float(0.0..=1.0), 1.0);
    assert_eq!(replaying(vec![i64::MIN]).float(f64::MIN..=f64::MAX), f64::MIN);
}

#[test]
fn a_strict_reader_refuses_every_departure_and_says_where() {
    let pair = |stream: &mut Stream| {
        stream.ints(2, (-5, 20))?;
        stream.newline()?;
        stream.end()
    };
    assert_eq!(pair(&mut stream(Origin::StrictInput, "-5 20\n")), Ok(()));
    for (text, message) in [
        ("", "1, column 1: expected an integer, got the end of the input"),
        ("1  2\n", "1, column 3: expected an integer, got a space"),
        ("1\t2\n", r#"1, column 2: expected a space, got "\t""#),
        ("1 2 \n", "1, column 4: expected a line break, got a space"),
        ("1 2\r\n", "1, column 4: expected a line break, got a carriage return"),
        ("1 2", "1, column 4: expected a line break, got the end of the input"),
        ("1 2.5\n", r#"1, column 4: expected a line break, got ".5""#),
        ("1 2\n\n", "2, column 1: expected the end of the input, got a line break"),
        ("1 +2\n", r#"1, column 3: expected an integer, got "+2""#),
        ("1 02\n", r#"1, column 3: expected an integer with no leading zero, got "02""#),
        ("1 -0\n", r#"1, column 3: expected an integer with no leading zero, got "-0""#),
        ("1 21\n", r#"1, column 3: expected an integer in -5..=20, got "21""#),
    ] {
        assert_eq!(fault(Origin::StrictInput, text.as_bytes(), pair), format!("input line {message}"));
    }
}

#[test]
fn integers_beyond_64_bits_are_out_of_range() {
    for text in ["9223372036854775808", "-9223372036854775809", "18446744073709551617"] {
        assert!(fault(Origin::Output, text.as_bytes(), |stream| stream.int(ANY)).contains("integer in"));
    }
    assert_eq!(stream(Origin::Output, "-9223372036854775808").int(ANY), Ok(i64::MIN));
}

#[test]
fn only_finite_numbers_are_floats_and_strict_ones_are_plain() {
    let read = |origin, text| {
        let mut stream = stream(origin, text);
        stream.float(f64::NEG_INFINITY..=f64::INFINITY).ok().filter(|_| stream.end().is_ok())
    };
    for text in ["NaN", "inf", "1e999", "0x10", "", "-"] {
        assert_eq!(read(Origin::Output, text), None, "{text}");
    }
    for text in ["5e-1", ".5", "00.5", "+0.5"] {
        assert_eq!((read(Origin::Output, text), read(Origin::StrictInput, text)), (Some(0.5), None));
    }
    assert_eq!(read(Origin::StrictInput, "-0.25"), Some(-0.25));
    assert!(stream(Origin::Output, "1.5").float(0.0..=1.0).is_err());
}

#[test]
fn lines_and_words_leave_out_their_line_breaks() {
    let mut stream = stream(Origin::Output, "\x0b YES \r\na b\r\n\nlast");
    assert_eq!(stream.word().unwrap(), "YES");
    stream.newline().unwrap();
    assert_eq!([(); 3].map(|()| stream.line().unwrap()), ["a b", "", "last"]);
    assert!(stream.line().is_err());
}

#[test]
fn columns_count_characters_and_stray_bytes_are_escaped() {
    let message =
        fault(Origin::Output, b"\xc3\xa9 \x1b[\xff", |stream| stream.word().and_then(|_| stream.word()));
    assert_eq!(message, r#"output line 1, column 3: expected UTF-8 text, got "\x1b[\xff""#);
}

#[test]
fn an_endless_token_is_refused_with_a_short_message() {
    let endless = || Stream::new(Origin::Output, Box::new(io::repeat(b'7')));
    for message in [endless().int(ANY).err(), endless().float(0.0..=1.0).err(), endless().end().err()] {
        assert!(message.unwrap().len() < 150);
    }
}

#[test]
fn reading_stops_at_the_byte_that_ends_a_value() {
    struct Blocked;
    impl Read for Blocked {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("an interactor would wait here for ever");
        }
    }
    let open = |text: &'static str| Stream::new(Origin::Output, Box::new(text.as_bytes().chain(Blocked)));
    assert_eq!(open("1 2\n").ints(2, ANY), Ok(vec![1, 2]));
    assert_eq!(open("go\n").word().unwrap(), "go");
    assert_eq!(open("a b\n").line().unwrap(), "a b");
    assert_eq!(open(" \n").newline(), Ok(()));
    assert!(open("x\n").int(ANY).is_err());
}

/// A seeded source, or one that replays arbitrary draws as shrinking does.
fn source(seed: u64, tape: Option<Vec<i64>>) -> Rng {
    tape.map_or_else(|| Rng::new(seed, 100), replaying)
}

fn tapes() -> impl Strategy<Value = Option<Vec<i64>>> {
    prop::option::of(prop::collection::vec(prop_oneof![-3..20i64, any::<i64>()], 0..60))
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..Config::default() })]

    #[test]
    fn draws_stay_in_range(seed: u64, tape in tapes(), a: i64, b: i64, x: f64, y: f64) {
        let mut rng = source(seed, tape);
        let (ints, floats) = (a.min(b)..=a.max(b), x.min(y)..=x.max(y));
        prop_assert!(ints.contains(&rng.int(ints.clone())));
        prop_assert!(floats.contains(&rng.float(floats.clone())));
    }

    #[test]
    fn a_scaled_bound_grows_from_tiny_to_the_maximum(bits: u64, shift in 0..64) {
        let max = bits >> shift;
        let bounds: Vec<u64> = (1..=100).map(|size| Rng::new(0, size).scale(max)).collect();
        prop_assert!(bounds.windows(2).all(|pair| pair[0] <= pair[1]));
        prop_assert_eq!((bounds[0], bounds[99]), (max.min(2), max));
    }

    #[test]
    fn distinct_values_can_fill_their_range(seed: u64, tape in tapes(), lo in -20..20i64, count in 0..30i64) {
        let mut values = source(seed, tape).distinct(count as usize, lo..lo + count);
        values.sort();
        prop_assert_eq!(values, (lo..lo + count).collect::<Vec<_>>());
    }

    #[test]
    fn graphs_are_simple_and_connected_when_asked(seed: u64, tape in tapes(), n in 0..12usize, m in 0..60usize) {
        let mut rng = source(seed, tape);
        let in_tree = n.saturating_sub(1);
        let m = m.min(n * in_tree / 2);
        let graph = rng.graph(n, m);
        prop_assert!(graph.len() == m && is_simple(n, &graph));
        for (m, edges) in [(in_tree, rng.tree(n)), (m.max(in_tree), rng.connected_graph(n, m.max(in_tree)))] {
            prop_assert!(edges.len() == m && is_simple(n, &edges) && is_connected(n, &edges));
        }
    }

    #[test]
    fn printed_integers_read_back(values: Vec<i64>) {
        for origin in [Origin::StrictInput, Origin::Output] {
            let mut stream = stream(origin, spaced(&values));
            prop_assert_eq!(&stream.ints(values.len(), ANY).unwrap(), &values);
            prop_assert_eq!(stream.end(), Ok(()));
        }
    }

    #[test]
    fn any_bytes_give_a_value_or_a_printable_message(
        bytes in prop::collection::vec(prop_oneof![any::<u8>(), prop::sample::select(&b"01-. \r\n"[..])], 0..40),
        strict: bool,
        reads in prop::collection::vec(0..7, 1..12),
    ) {
        let mut stream = stream(if strict { Origin::StrictInput } else { Origin::Output }, bytes);
        for read in reads {
            let message = match read {
                0 => stream.int(ANY).err(),
                1 => stream.float(0.0..=1.0).err(),
                2 => stream.word().err(),
                3 => stream.line().err(),
                4 => stream.literal("0.").err(),
                5 => stream.newline().err(),
                _ => stream.end().err(),
            };
            prop_assert!(message.unwrap_or_default().bytes().all(|byte| matches!(byte, b' '..=b'~')));
        }
    }
}
