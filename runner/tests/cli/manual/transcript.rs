//! What a page shows on a terminal, and whether a real terminal showed the same.

/// Stands for any number of lines, or for the rest of one.
pub(super) const OMISSION: &str = "…";
/// A line that stands for pressing Ctrl-D, of which a terminal shows nothing.
const CTRL_D: &str = "^D";
/// Stands for the mark of a step that passed or is unknown.
const UNFAILED: &str = "✓?";
const PASTE: &str = "Paste or type";
const QUESTION: &str = "[y/N] ";

/// The lines that follow a command.
pub(super) struct Transcript<'a>(pub(super) &'a str);

/// What a reader types once a prompt has appeared.
pub(super) struct Reply<'a> {
    pub(super) prompt: &'a str,
    pub(super) keys: String,
}

impl Transcript<'_> {
    pub(super) fn replies(&self) -> Vec<Reply<'_>> {
        let (mut lines, mut replies) = (self.0.lines(), Vec::new());
        while let Some(line) = lines.next() {
            if line.starts_with(PASTE) {
                let pasted = lines.by_ref().take_while(|line| *line != CTRL_D);
                replies.push(Reply {
                    prompt: line,
                    keys: pasted.flat_map(|line| [line, "\n"]).chain(["\x04"]).collect(),
                });
            } else if let Some((_, answer)) = line.split_once(QUESTION) {
                replies.push(Reply { prompt: QUESTION, keys: format!("{answer}\n") });
            }
        }
        replies
    }

    pub(super) fn matches(&self, shown: &str) -> bool {
        fits(&masked(self.0), &masked(shown))
    }
}

/// The commands, and the mark and name of each step. What else a check says depends on how far it got in its time. So its
/// search is fixed by a count, and of the step that the clock still ends, only a failure is compared.
pub(super) fn steps_only(text: &str) -> String {
    let outline = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["$", "judge", "check", ..] => Some(format!("{line} --seed 1 --count 100\n{OMISSION}\n")),
        ["$", ..] => Some(format!("{line}\n{OMISSION}\n")),
        ["✓", "time", ..] => Some(format!("{UNFAILED} time {OMISSION}\n{OMISSION}\n")),
        [mark @ ("✓" | "?" | "✗"), step, ..] => Some(format!("{mark} {step} {OMISSION}\n{OMISSION}\n")),
        _ => None,
    };
    text.lines().filter_map(outline).collect()
}

/// The lines that say something, without their spacing and without what changes from run to run.
fn masked(text: &str) -> Vec<String> {
    let lines = text.lines().filter(|line| !line.trim().is_empty() && *line != CTRL_D);
    lines.map(|line| masked_words(line).join(" ")).collect()
}

fn masked_words(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for word in line.split_whitespace() {
        let is_unit = ["ms", "s", "KiB", "MiB"].contains(&word.trim_end_matches([',', ';', ')']));
        let follows_number =
            words.last().is_some_and(|last: &&str| last.trim_start_matches('(').parse::<f64>().is_ok());
        let digits: String =
            word.chars().map(|sign| if sign.is_ascii_digit() { '0' } else { sign }).collect();
        if is_unit && follows_number {
            *words.last_mut().unwrap() = "AMOUNT";
        } else if ["0000-00-00", "00:00"].contains(&digits.as_str()) {
            words.push("WHEN");
        } else if word.starts_with('/') {
            words.push("ABSOLUTE");
        } else if word.starts_with("http://127.0.0.1:") {
            words.push("LOOPBACK");
        } else {
            words.push(word);
        }
    }
    words
}

fn fits(expected: &[String], shown: &[String]) -> bool {
    match (expected, shown) {
        ([], _) => shown.is_empty(),
        ([line, rest @ ..], _) if line == OMISSION => {
            (0..=shown.len()).any(|skipped| fits(rest, &shown[skipped..]))
        }
        ([line, rest @ ..], [first, others @ ..]) => {
            let is_alike = |mark| {
                let line = line.replace(UNFAILED, mark);
                line.strip_suffix(OMISSION).map_or(line == *first, |start| first.starts_with(start))
            };
            (is_alike("✓") || is_alike("?")) && fits(rest, others)
        }
        (_, []) => false,
    }
}

#[test]
fn only_measurements_and_omissions_may_differ() {
    let page = Transcript("✓ a  AC  2 cases  1 ms  1.1 MiB\n…\ngrows like n …\n");
    assert!(page.matches("✓ a  AC  2 cases  1.2 s  900 KiB\none\ntwo\ngrows like n (power 1)\n"));
    assert!(!page.matches("✓ a  AC  3 cases  1 ms  1.1 MiB\ngrows like n (power 1)\n"));
    assert!(!page.matches("✓ a  AC  2 cases  1 ms  1.1 MiB\ngrows like n² (power 2)\n"));
    assert!(!page.matches("✓ a  AC  2 cases  1 ms  1.1 MiB\ngrows like n (power 1)\nmore\n"));
    assert!(!page.matches("✓ a  AC  2 cases  1 ms  1.1 MiB\n"));
}
