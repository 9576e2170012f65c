//! Scores, in words.

use super::style::{BAD, FAINT, GOOD, STRONG, WARNING, paint};
use crate::base::text::printable;
use crate::model::{GroupScore, Score, Tally};

/// Where the line of groups is broken.
const WIDTH: usize = 100;

/// `30/100`, or `30` where there is no bound. A score that is not known is a question mark.
pub(super) fn out_of(group: &GroupScore) -> String {
    let score = group.score.map_or_else(|| "?".to_owned(), |score| score.to_string());
    group.most.map_or_else(|| score.clone(), |most| format!("{score}/{most}"))
}

fn painted(group: &GroupScore) -> String {
    let style = match (group.score, group.most) {
        (Some(score), Some(most)) if score >= most => GOOD,
        (Some(Score::ZERO), Some(_)) => BAD,
        (Some(_), None) => STRONG,
        _ => WARNING,
    };
    paint(style, out_of(group))
}

/// `score 30/100`, for a headline.
pub(super) fn total(tally: &Tally) -> Option<String> {
    tally.total.score.map(|_| format!("score {}", painted(&tally.total)))
}

/// Packages keep all their subtasks in one folder, which need not be repeated.
fn short(name: &str) -> String {
    printable(name.strip_prefix("secret/").unwrap_or(name))
}

/// `sub1 30/30`, for each of the innermost groups.
pub(super) fn each_group(tally: &Tally) -> impl Iterator<Item = String> {
    tally.innermost().map(|group| {
        let cause = group.lost_to.as_deref().map(|cause| paint(FAINT, format!(" ({} failed)", short(cause))));
        format!("{} {}{}", short(&group.name), painted(group), cause.unwrap_or_default())
    })
}

/// `sub1 30/30, sub2 0/70`, below a headline.
pub(super) fn groups(tally: &Tally) -> String {
    let (mut text, mut width) = (String::new(), 0);
    for group in each_group(tally) {
        let length = super::style::plain(&group).chars().count() + 2;
        let start = match width {
            0 => "  ",
            _ if width + length > WIDTH => ",\n  ",
            _ => ", ",
        };
        width = if start == ", " { width + length } else { length };
        text.extend([start, &group]);
    }
    if text.is_empty() { text } else { text + "\n" }
}
