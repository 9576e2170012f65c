//! Compares an output with an answer as `judge` does, in the modes that the default validator lacks.
//!
//! `comparer INPUT OUTPUT ANSWER MODE [ignore-case] [tolerance=BOUND]` exits with 0 to accept, with 1 to
//! reject, and with 3 if it cannot tell.

mod pairing;
mod values;

/// A token of this length is never a number.
const LONGEST_NUMBER: usize = 4096;

#[cfg(not(test))]
fn main() {
    let arguments: Vec<_> = std::env::args_os().collect();
    let read = |index: usize| std::fs::read(&arguments[index]).map_err(|error| error.to_string());
    let rules: Vec<String> = arguments[4..].iter().map(|word| word.to_string_lossy().into_owned()).collect();
    let (status, message) = match read(2).and_then(|output| difference(&output, &read(3)?, &rules)) {
        Ok(None) => return,
        Ok(Some(difference)) => (1, difference),
        Err(fault) => (3, fault),
    };
    eprintln!("{message}");
    std::process::exit(status)
}

/// How the output differs, if it does. An error is not the solution's fault.
pub(crate) fn difference(output: &[u8], answer: &[u8], rules: &[String]) -> Result<Option<String>, String> {
    let ignore_case = rules.iter().any(|word| word == "ignore-case");
    let tolerance =
        rules.iter().find_map(|word| word.strip_prefix("tolerance=")?.parse().ok()).map(Tolerance);
    let mode = rules[0].as_str();
    if mode.ends_with("values") {
        return values::difference(output, answer, mode, ignore_case, tolerance);
    }
    let fold = |text: &[u8]| if ignore_case { text.to_ascii_lowercase() } else { text.to_vec() };
    let (output, answer) = (fold(output), fold(answer));
    if mode == "unordered-lines" {
        return Ok(pairing::difference(&output, &answer, tolerance));
    }
    let (mut got, mut expected, mut line) = (lines(&output), lines(&answer), 0);
    loop {
        line += 1;
        match (got.next(), expected.next()) {
            (None, None) => return Ok(None),
            (got, expected) if same_line(got.unwrap_or(b""), expected.unwrap_or(b""), tolerance) => {}
            _ => return Ok(Some(format!("line {line} differs"))),
        }
    }
}

/// An absolute or relative bound.
#[derive(Clone, Copy)]
struct Tolerance(f64);

impl Tolerance {
    /// The largest distance from `answer` that passes, with room for the rounding of decimals.
    fn around(self, answer: f64) -> f64 {
        let bound = self.0.max(self.0 * answer.abs());
        if bound == 0.0 { 0.0 } else { bound + 2.0 * f64::EPSILON * bound.max(answer.abs()) }
    }

    fn accepts(self, output: f64, answer: f64) -> bool {
        (output - answer).abs() <= self.around(answer)
    }
}

fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

fn number(token: &[u8]) -> Option<f64> {
    let text = std::str::from_utf8(token).ok().filter(|text| text.len() < LONGEST_NUMBER)?;
    text.parse().ok().filter(|value: &f64| value.is_finite())
}

/// Each line, without the whitespace at its end.
fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| byte == b'\n')
        .map(|line| &line[..line.iter().rposition(|&byte| !is_space(byte)).map_or(0, |last| last + 1)])
}

/// A line's tokens, and the stretches of whitespace around them.
fn runs(mut line: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let blank = is_space(*line.first()?);
        let (run, rest) = line.split_at(line.iter().take_while(|&&byte| is_space(byte) == blank).count());
        line = rest;
        Some(run)
    })
}

fn same_line(got: &[u8], expected: &[u8], tolerance: Option<Tolerance>) -> bool {
    let close = |got, expected| Some(tolerance?.accepts(number(got)?, number(expected)?));
    got == expected
        || runs(got).count() == runs(expected).count()
            && runs(got)
                .zip(runs(expected))
                .all(|(got, expected)| got == expected || close(got, expected) == Some(true))
}
