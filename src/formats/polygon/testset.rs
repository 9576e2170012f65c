//! The tests of a package: where their files are, and how to make those that are not there.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::xml::Element;
use crate::base::Result;
use crate::model::{CaseInput, GeneratorCall, MissingCase};

const WIDEST_NUMBER: usize = 20;

pub(super) struct PolygonTest<'a> {
    pub(super) element: Element<'a>,
    /// Its number, after its group if it has one.
    pub(super) name: String,
    pub(super) group: Option<&'a str>,
    /// These two need not exist.
    pub(super) input: PathBuf,
    pub(super) answer: PathBuf,
}

/// A path such as `tests/%02d.a`, with `number` put in.
fn numbered(pattern: &str, number: usize) -> Option<String> {
    let (before, rest) = pattern.split_once('%')?;
    let (width, after) = rest.split_once('d')?;
    let width = match width {
        "" => 0,
        padded => padded.strip_prefix('0')?.parse().ok().filter(|&width| width <= WIDEST_NUMBER)?,
    };
    Some(format!("{before}{number:0width$}{after}"))
}

fn path(pattern: Element<'_>, number: usize) -> Result<PathBuf> {
    let unknown = || pattern.fault(format!("`{}` is no pattern like tests/%02d", pattern.text()));
    pattern.within(&numbered(pattern.text(), number).ok_or_else(unknown)?)
}

pub(super) fn tests(testset: Element<'_>) -> Result<Vec<PolygonTest<'_>>> {
    let (inputs, answers) =
        (testset.required("input-path-pattern")?, testset.required("answer-path-pattern")?);
    let elements = testset.all("tests/test");
    if let Some(count) =
        testset.first("test-count").filter(|count| count.text().parse() != Ok(elements.len()))
    {
        return Err(count.fault(format!("it counts {} tests and lists {}", count.text(), elements.len())));
    }
    let mut tests = Vec::new();
    for (number, element) in (1..).zip(elements) {
        let group = element.plain_name("group")?;
        let name = group.map_or_else(|| format!("{number:02}"), |group| format!("{group}/{number:02}"));
        tests.push(PolygonTest {
            element,
            name,
            group,
            input: path(inputs, number)?,
            answer: path(answers, number)?,
        });
    }
    Ok(tests)
}

/// The words of a command. Quotes keep spaces in a word, and nothing else is special.
fn words(command: &str) -> Option<Vec<String>> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for letter in command.chars() {
        match quote {
            Some(open) if letter == open => quote = None,
            None if letter.is_whitespace() => words.extend(word.take()),
            None if "\"'".contains(letter) => (quote, word) = (Some(letter), word.or(Some(String::new()))),
            _ => word.get_or_insert_default().push(letter),
        }
    }
    words.extend(word);
    quote.is_none().then_some(words)
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The tests that lack a file. An answer is made anew with its input, since a generator may print another here.
pub(super) fn lacking(tests: &[PolygonTest<'_>], package: Element<'_>) -> Result<Vec<MissingCase>> {
    let mut generators = HashMap::new();
    for executable in package.all("files/executables/executable") {
        let source = executable.source()?;
        generators.insert(stem(&source), source);
    }
    let lacking = |test: &PolygonTest<'_>| {
        let input = if test.input.is_file() {
            CaseInput::File(test.input.clone())
        } else {
            let file = test.element.plain_name("from-file")?.map(str::to_owned);
            CaseInput::Generator(call(test, &generators)?, file)
        };
        Ok(MissingCase { case: test.name.clone(), input })
    };
    tests.iter().filter(|test| !(test.input.is_file() && test.answer.is_file())).map(lacking).collect()
}

fn call(test: &PolygonTest<'_>, generators: &HashMap<String, PathBuf>) -> Result<GeneratorCall> {
    let fault = |cause| test.element.fault(cause);
    let Some(command) = test.element.attribute("cmd") else {
        return Err(fault(format!("the input of test {} is missing, and no generator makes it", test.name)));
    };
    let mut words =
        words(command).ok_or_else(|| fault(format!("a quote is left open in `{command}`")))?.into_iter();
    let name = words.next().unwrap_or_default();
    let source = generators.get(&name).or_else(|| generators.get(&stem(Path::new(&name))));
    let source =
        source.ok_or_else(|| fault(format!("the generator `{name}` is not among the executables")))?;
    Ok(GeneratorCall { source: source.clone(), arguments: words.collect() })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_pattern_pads_as_printf_does() {
        assert_eq!(numbered("tests/%02d.a", 7).as_deref(), Some("tests/07.a"));
        assert_eq!(numbered("%02d", 123).as_deref(), Some("123"));
        assert_eq!(numbered("data/%d", 7).as_deref(), Some("data/7"));
        assert_eq!(
            ["tests/1", "%s", "%099999999999d"].map(|pattern| numbered(pattern, 1)),
            [None, None, None]
        );
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn quoted_words_are_read_back(all in prop::collection::vec("[a-zé *$'=-]{0,5}", 0..4)) {
            let command: String = all.iter().map(|word| format!(" \"{word}\"\t")).collect();
            prop_assert_eq!(words(&format!("{command}\"")), None);
            prop_assert_eq!(words(&command), Some(all));
        }
    }
}
