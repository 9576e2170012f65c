//! The parts of a statement, and the headings that they go by.

use super::pattern;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::shape) enum Section {
    Story,
    Input,
    Constraints,
    Scoring,
    /// The output, the examples and the notes.
    Other,
}

/// A longer line is no heading.
const LONGEST: usize = 40;

/// The section that a line is the heading of.
pub(super) fn heading(line: &str) -> Option<Section> {
    let title = (line.len() < LONGEST)
        .then(|| line.trim_matches(|letter: char| !letter.is_alphanumeric()))?
        .to_lowercase();
    let title = pattern!(r"^(the|technical) | ?(format|specification|description|data|section)s?$|の?形式$")
        .replace_all(&title, "");
    let titles = [
        (Section::Input, pattern!("^(inputs?|入力|indata)$")),
        (
            Section::Constraints,
            pattern!(
                r"^((input |data )?(constraints?|limits|limitations|restrictions|bounds)( (and|&) \w+)?|制約|制限)$"
            ),
        ),
        (
            Section::Scoring,
            pattern!(
                r"^(scoring|subtasks?|grading|points|test groups|partial score|部分点|poängsättning)( (and|&) \w+)?$"
            ),
        ),
        (Section::Story, pattern!("^(problem( statement)?|task|問題文)$")),
        (
            Section::Other,
            pattern!(
                r"^(outputs?|utdata|notes?|hints?|(examples?|samples?)( ?(input|output|explanation)s?)?( ?\d+)?|explanations?( (of|for) .*)?|出力|[入出]力例.*)$"
            ),
        ),
    ];
    let is_specification = title.is_empty() && line.to_lowercase().contains("specification");
    let found = titles.into_iter().find(|(_, own)| own.is_match(&title)).map(|(section, _)| section);
    found.or(is_specification.then_some(Section::Constraints))
}

/// Whether a sentence among the constraints begins those that hold only for some of the points.
pub(super) fn begins_subtasks(sentence: &str) -> bool {
    let table = pattern!(r"(?i)(^|\s)(\d+|group|score|points) & |^&");
    let sentence =
        pattern!(r"(?i)\b(all|every|each) (of )?(the )?(sub-?tasks?|test groups?)").replace(sentence, "");
    table.is_match(&sentence)
        || pattern!(r"(?i)test groups|\bsub-?(task|case)s?\b|\bgroup \d|\bworth \d+ points")
            .is_match(&sentence)
}

/// Whether the words of a sentence among the subtasks bound something in all of them.
pub(super) fn holds_throughout(text: &str) -> bool {
    text.contains('⟨')
        && !pattern!(r"&|\b(if|points|score)\b").is_match(text)
        && pattern!(
            r"(^|⟩ )(in|for) (all|every|each) (of )?(the )?(sub-?tasks?|(test )?(cases?|groups?)|tests?)\b"
        )
        .is_match(text)
}
