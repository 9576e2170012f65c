//! What a statement says of the layout in passing. It makes some layouts cheaper than others, and rules none out.

use super::field::FieldKind;
use super::pattern::{Amount, Column, CountForm, LayoutNode, Tail};
use super::sketch::{Part, Sketch};

/// How the tests of an input lie in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Framing {
    /// Their number comes first.
    Counted,
    /// They go on until a mark or the end.
    Series,
}

/// As in "n lines" or "2m integers".
#[derive(Clone, Copy, Debug)]
pub(crate) struct StatedCount {
    pub(crate) form: CountForm,
    /// Those of its variables, if they are among the first values of the input.
    pub(crate) places: Option<(usize, usize)>,
    /// If not, it counts values, which may share a line or not.
    pub(crate) is_of_lines: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct LayoutHints {
    /// Whether there is a description, so that what it does not mention is unlikely.
    pub(crate) is_described: bool,
    pub(crate) framing: Option<Framing>,
    /// Whether some lines come as often as they like.
    pub(crate) is_open_ended: bool,
    /// Whether a line may have as many values as it likes.
    pub(crate) has_open_lists: bool,
    /// Whether a line may be free text, with spaces in it.
    pub(crate) has_text: bool,
    /// Whether lines may be of several kinds, as queries are.
    pub(crate) has_kinds: bool,
    pub(crate) counts: Vec<StatedCount>,
    /// By their places: those of the first values that have a variable, and those of them that seem to count nothing.
    pub(crate) named: Vec<usize>,
    pub(crate) idle: Vec<usize>,
    /// The numbers of lines, and of values, that it spells out.
    pub(crate) heights: Vec<usize>,
    pub(crate) widths: Vec<usize>,
    /// Those of all its formulas.
    pub(crate) forms: Vec<CountForm>,
}

/// The amount of each list and block, with the number of lines that a round has of its own.
fn used_amounts(nodes: &[LayoutNode], found: &mut Vec<(Amount, u8)>) {
    for node in nodes {
        match node {
            LayoutNode::Line(_, Tail::List(amount, _)) => found.push((*amount, 0)),
            LayoutNode::Block(amount, body) => {
                let lines = body.iter().filter(|own| !matches!(own, LayoutNode::Block(..)));
                found.push((*amount, lines.count().try_into().unwrap_or(u8::MAX)));
                used_amounts(body, found);
            }
            _ => {}
        }
    }
}

impl LayoutHints {
    /// In how many ways a sketch is unlike what the statement says.
    pub(crate) fn misfits(&self, sketch: &Sketch) -> usize {
        let fields = sketch.field_list();
        let is_stated = |count: &String| !fields.iter().any(|own| own.is_unstated && own.name == *count);
        let is_run = |part: &&Part| matches!(part, Part::Block { count, .. } if is_stated(count) && count.contains(char::is_alphabetic));
        let is_free =
            |kind: &FieldKind| matches!(kind, FieldKind::Text { alphabet, .. } if alphabet.contains(' '));
        let runs = self.counts.iter().filter(|own| own.is_of_lines).count();
        runs.saturating_sub(sketch.part_list().iter().filter(is_run).count())
            + usize::from(!fields.iter().flat_map(|own| &own.lengths).all(is_stated))
            + usize::from(self.is_described && !self.has_text && fields.iter().any(|own| is_free(&own.kind)))
    }

    /// How many of the stated counts a layout lacks. Those of lines must come in their order.
    pub(super) fn uncounted(&self, nodes: &[LayoutNode]) -> usize {
        let (mut used, mut next) = (Vec::new(), 0);
        used_amounts(nodes, &mut used);
        let is_lacking = |count: &&StatedCount| {
            let is_it = |&(amount, height): &(Amount, u8)| {
                let Amount::Of(form, one, other) = amount else { return false };
                // "2n lines" may be `n` rounds of two.
                let in_all =
                    (form == CountForm::SAME).then_some(CountForm::Linear { times: height, plus: 0 });
                (form == count.form || in_all == Some(count.form))
                    && count.places.map_or(!self.named.contains(&other), |own| own == (one, other))
                    && (height > 0 || !count.is_of_lines)
            };
            if !count.is_of_lines {
                return !used.iter().any(is_it);
            }
            used[next..].iter().position(is_it).map(|skipped| next += skipped + 1).is_none()
        };
        self.counts.iter().filter(is_lacking).count()
    }

    /// Whether `next` may follow `nodes`, outside all blocks, in an input with the framing.
    pub(super) fn frames(&self, nodes: &[LayoutNode], next: &LayoutNode) -> bool {
        match (self.framing, nodes, next) {
            (None, ..) => true,
            (Some(Framing::Series), [], LayoutNode::Block(amount, _)) => amount.is_unstated(),
            (Some(Framing::Counted), [], LayoutNode::Line(columns, Tail::Nothing)) => {
                columns[..] == [Column::Number]
            }
            (Some(Framing::Counted), [_], LayoutNode::Block(amount, _)) => {
                *amount == Amount::Of(CountForm::SAME, 0, 0)
            }
            _ => false,
        }
    }
}
