//! The words that a solution looks for in a string, which random letters never spell.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::shape::Draw;

const MOST_WORDS: usize = 40;
const LONGEST_WORD: usize = 20;
/// Random strings over fewer letters have every short word anyway.
const FEWEST_LETTERS: usize = 4;

/// A word, as the draws that write it.
struct Spelling {
    /// The range of each draw ends here.
    high: i64,
    letters: Vec<i64>,
}

pub(super) struct Spellings(Vec<Spelling>);

/// What a program has between quotes, in any language.
fn literals(source: &str) -> impl Iterator<Item = String> {
    let quoted = |mark| source.lines().flat_map(move |line| line.split(mark).skip(1).step_by(2));
    quoted('"').chain(quoted('\'')).map(str::to_owned)
}

impl Spellings {
    /// Those of the statement's `quotes` and the literals of `source` that one of `alphabets` can write. The single
    /// letters among them make one more word.
    pub(super) fn of(source: &str, quotes: Vec<String>, alphabets: &[Vec<char>]) -> Self {
        let words = BTreeSet::from_iter(quotes.into_iter().chain(literals(source)));
        let mut found = Vec::new();
        for alphabet in alphabets.iter().filter(|own| own.len() >= FEWEST_LETTERS) {
            let place = |letter| alphabet.iter().position(|&own| own == letter).map(|own| own as i64);
            let spelled = words.iter().filter_map(|word| word.chars().map(place).collect::<Option<Vec<_>>>());
            let (singles, longer): (Vec<_>, Vec<_>) = spelled.partition(|own| own.len() < 2);
            let all = [singles.concat()].into_iter().chain(longer);
            let all = all.filter(|own| (1..=LONGEST_WORD).contains(&own.len())).take(MOST_WORDS);
            found.extend(all.map(|letters| Spelling { high: alphabet.len() as i64 - 1, letters }));
        }
        Self(found)
    }

    /// If the value `at` may be a letter, writes a word there, or makes all such letters of it, and says that it did.
    pub(super) fn write(&self, values: &mut [i64], draws: &[Draw], at: usize, rng: &mut Rng) -> bool {
        let is_letter = |draw: Draw, high: i64| (draw.low, draw.high) == (0, high);
        let fitting = Vec::from_iter(self.0.iter().filter(|own| is_letter(draws[at], own.high)));
        let Some(Spelling { high, letters }) = rng.choice(fitting) else { return false };
        let places = (0..draws.len()).filter(|&place| is_letter(draws[place], *high));
        match rng.u8(0..4) {
            0 => places.filter(|&own| own >= at).zip(letters).for_each(|(own, &letter)| values[own] = letter),
            1 => places.zip(letters.iter().cycle()).for_each(|(own, &letter)| values[own] = letter),
            // Beginnings of the word, which a careless match runs into.
            2 => {
                let starts = std::iter::repeat_with(|| &letters[..rng.usize(1..=letters.len())]).flatten();
                places.zip(starts).for_each(|(own, &letter)| values[own] = letter);
            }
            _ => places.for_each(|own| values[own] = letters[rng.usize(0..letters.len())]),
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_come_from_the_statement_and_the_source_if_the_alphabet_has_their_letters() {
        let source = "if s == \"cab\" || c == 'd' || c == 'b' { println!(\"Yes\") }";
        let found = Spellings::of(source, vec!["add".into()], &[vec!['a', 'b', 'c', 'd'], vec!['a', 'b']]);
        assert_eq!(
            Vec::from_iter(found.0.into_iter().map(|own| own.letters)),
            [vec![1, 3], vec![0, 3, 3], vec![2, 0, 1]]
        );
    }
}
