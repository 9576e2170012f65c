//! The parts of a statement, and the headings that they go by.

use super::{Sentence, pattern};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::shape) enum Section {
    Story,
    Input,
    Constraints,
    Scoring,
    /// The output, the examples and the notes.
    Other,
}

impl Section {
    /// Whether it says what inputs there are.
    pub(super) fn is_binding(self) -> bool {
        matches!(self, Self::Input | Self::Constraints)
    }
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

/// Whether a sentence holds only for some of the points, under whichever heading it stands.
fn is_of_subtask(sentence: &str) -> bool {
    pattern!(
        r"(?i)^\d+ & \d+ ?%? & .*[≤<=a-z]|^\W*(in |for )?(sub-?task|test set) #?\d|^\W*(inputs?|test(s| cases?)?) \d+(\s*[-−—]\s*\d+)?\s*(:|satisf)|\b(worth|for) \d\d? (points|marks)|\b(in|for|worth) (at least )?\d\d? ?% of (the |all )?(total )?(points|marks|score|test|cases|data)"
    )
    .is_match(sentence)
}

/// Whether a sentence among the constraints begins those that hold only for some of the points.
fn begins_subtasks(sentence: &str) -> bool {
    let table = pattern!(r"(?i)(^|\s)(\d+|group|score|points) & |^&");
    let sentence =
        pattern!(r"(?i)\b(all|every|each) (of )?(the )?(sub-?tasks?|test groups?)").replace(sentence, "");
    table.is_match(&sentence)
        || pattern!(r"(?i)test groups|\bsub-?(task|case)s?\b|\b(group|test set) \d|\b(small|large) dataset|\bworth \d+ points")
            .is_match(&sentence)
}

/// Whether the words of a sentence among the subtasks bound something in all of them.
fn holds_throughout(text: &str) -> bool {
    text.contains('⟨')
        && !pattern!(r"&|\b(if|points|score)\b").is_match(text)
        && pattern!(
            r"(^|⟩ )(in|for) (all|every|each) (of )?(the )?(sub-?tasks?|(test )?(cases?|groups?)|tests?)\b"
        )
        .is_match(text)
}

/// Moves each sentence that its heading misplaces to the section that it belongs to.
pub(super) fn correct(sentences: &mut [Sentence], has_headings: bool) {
    if !has_headings {
        let start = sentences.iter().position(|own| pattern!(r"\b(input|lines?)\b").is_match(&own.text));
        let story = sentences.iter_mut().take(start.unwrap_or_default());
        story.filter(|own| !own.text.contains(['≤', '<'])).for_each(|own| own.section = Section::Story);
    }
    for run in sentences.chunk_by_mut(|one, other| one.section == other.section) {
        let first =
            run.iter().position(|own| own.section == Section::Constraints && begins_subtasks(&own.shown));
        run.iter_mut().skip(first.unwrap_or(usize::MAX)).for_each(|own| own.section = Section::Scoring);
    }
    for own in sentences {
        let is_constraint = match own.section {
            Section::Scoring => holds_throughout(&own.text),
            Section::Input | Section::Constraints if is_of_subtask(&own.shown) => {
                own.section = Section::Scoring;
                false
            }
            Section::Other => pattern!(r"^(it is|it's|you are|you may|you can) (also )?(guaranteed|assume)")
                .is_match(&own.text),
            // The story also assures things of what happens, and of other versions of the problem.
            Section::Story => {
                own.text.starts_with("it is guaranteed that")
                    && !pattern!(r"\b(version|subtasks?|after|result\w*|process|eventually|output)\b")
                        .is_match(&own.text)
            }
            _ => false,
        };
        if is_constraint {
            own.section = Section::Constraints;
        }
    }
}

/// In a table of subtasks with a column for each variable, makes a whole bound of a cell such as `≤ 100`.
pub(super) fn name_cells(sentences: &mut [Sentence]) {
    let mut head: Vec<String> = Vec::new();
    for row in sentences.iter_mut().filter(|own| own.section == Section::Scoring && own.text.contains('&')) {
        let mut cells = Vec::from_iter(row.text.split('&').map(|cell| cell.trim().to_owned()));
        if !pattern!(r"⟨\d").is_match(&row.text) {
            head = cells;
            continue;
        }
        for (cell, name) in
            cells.iter_mut().zip(&head).filter(|(_, name)| pattern!(r"^⟨\S*⟩( , ⟨\S*⟩)*$").is_match(name))
        {
            *cell = pattern!(r"^(?:[≤=] )?(⟨\d\S*⟩)$").replace(cell, format!("{name} ≤ $1")).into_owned();
        }
        row.text = cells.join(" & ");
    }
}
