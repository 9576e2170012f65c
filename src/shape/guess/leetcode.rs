//! The sketch of a LeetCode function's arguments.

use crate::leetcode::{Argument, Leaf, arguments};
use crate::shape::{Field, FieldKind, Part, Sketch};

/// The sketches for the entry of `source`: with rows of one length, and else with rows of any.
pub(super) fn sketches(source: &str) -> Vec<Sketch> {
    let Some(arguments) = arguments(source) else { return Vec::new() };
    [Rows::Alike, Rows::Ragged].map(|rows| sketch(&arguments, rows)).into()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Rows {
    Alike,
    Ragged,
}

fn sketch(arguments: &[Argument], rows: Rows) -> Sketch {
    let mut parts = Vec::new();
    for Argument { name, depth, leaf, .. } in arguments {
        let name = name.replace(' ', "_");
        let mut lengths = Vec::new();
        for level in 0..*depth {
            if level > 0 && rows == Rows::Ragged {
                lengths.push("0..10".to_owned());
                continue;
            }
            let length = format!(
                "{name}_{}",
                if level == 0 { "length".to_owned() } else { format!("width{}", "_".repeat(level - 1)) }
            );
            let variable = format!("|{name}{}|", if level == 0 { "" } else { "[i]" });
            parts.push(Part::Let(Field { variable, ..Field::unstated(&length) }));
            lengths.push(length);
        }
        let kind = match leaf {
            Leaf::Integer => FieldKind::any_integer(),
            Leaf::Float => FieldKind::any_float(),
            Leaf::Bool => FieldKind::words(["false", "true"]),
            Leaf::Char => FieldKind::text("1", "a-z"),
            Leaf::Text => FieldKind::any_word(),
        };
        let variable = format!("{name}{}", if *depth == 0 { "" } else { "[i]" });
        parts.push(Part::Line(vec![Field { lengths, variable, ..Field::new(&name, kind) }]));
    }
    Sketch { parts, sums: Vec::new() }
}
