//! Tests of features, which a site would all find false. Most are settled as a file is read.

use super::edits::Edits;
use super::item::holds;
use super::source::Source;

/// Whether `feature = …` stands at `index` as a condition.
pub(super) fn is_feature_test(source: &Source, index: usize) -> bool {
    (source.at(index), source.at(index + 1)) == ("feature", "=")
        && (matches!(source.before(index, 1), "(" | ",") || source.before(index, 3) == "cfg")
}

/// Makes each test among `tokens` of a feature that is on a condition that always holds.
pub(super) fn settle(
    source: &Source,
    tokens: impl Iterator<Item = usize>,
    cfgs: &[String],
    edits: &mut Edits,
) {
    for index in tokens.filter(|&index| is_feature_test(source, index)) {
        if holds(source, index, cfgs) == Some(true) {
            edits.replace(index..index + 3, "all()");
        }
    }
}
