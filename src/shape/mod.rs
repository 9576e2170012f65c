//! `input.shape`, a short description of a problem's input: its language, the inputs that it makes, and the guess
//! at one. `docs/reference/shapes.md` describes the language.

mod code;
#[clippy::msrv = "1.70"]
mod core;
mod file;
mod generate;
mod guess;
mod layout;
mod load;
mod locate;
mod multitest;
mod sample;
mod statement;

pub(crate) use self::code::reading_code;
use self::core::condition::EarlierRounds;
use self::core::ensemble::{Ensemble, EnsembleRule, Gathered};
use self::core::expr::{Expr, Operator};
use self::core::figures::{FigureKind, Point, direction, turn};
use self::core::graph::{Components, is_acyclic, reached};
use self::core::parser::parse;
pub(crate) use self::core::reader::{ShapeViolation, Strictness};
use self::core::sequence::{Sequence, SequenceRule};
use self::core::stock::{Stock, StockAction, StockRule};
pub(crate) use self::core::syntax::Shape;
use self::core::syntax::{
    Choice, Condition, ConditionKind, Count, Edges, Float, Frame, Item, Mistake, Notation, Orientation,
    Place, Range, Repeat, Statement, TextForm, TextSpec, ValueSpec, stock_rules,
};
pub(crate) use self::file::{BoundKind, FILE_NAME, ShapeFile};
pub(crate) use self::generate::{Draw, ShapeGenerator};
pub(crate) use self::guess::guess;
use self::layout::{
    Basis, CountForm, EdgeHead, Example, Field, FieldKind, FieldProperty, Framing, LayoutHints, Part, Reach,
    Sketch, StatedCount, guess_layout, invent_names,
};
pub(crate) use self::load::{confirmed_shape, example, examples, read_clean, read_input, read_shape};
pub(crate) use self::locate::failing_test;
pub(crate) use self::multitest::{Multitest, which_tests};
pub(crate) use self::sample::InputSize;
pub(crate) use self::sample::{Full, Sample, Seed, Style};
pub(crate) use self::statement::{lists_constraints, statement_constants, statement_literals};

/// The core as the files of a crate that lacks only its root.
pub(crate) const SOURCES: [(&str, &str); 25] = [
    ("shape/mod.rs", include_str!("core/mod.rs")),
    ("shape/blocks.rs", include_str!("core/blocks.rs")),
    ("shape/clauses.rs", include_str!("core/clauses.rs")),
    ("shape/condition.rs", include_str!("core/condition.rs")),
    ("shape/ensemble.rs", include_str!("core/ensemble.rs")),
    ("shape/figures.rs", include_str!("core/figures.rs")),
    ("shape/formula.rs", include_str!("core/formula.rs")),
    ("shape/expr.rs", include_str!("core/expr.rs")),
    ("shape/graph.rs", include_str!("core/graph.rs")),
    ("shape/items.rs", include_str!("core/items.rs")),
    ("shape/lexer.rs", include_str!("core/lexer.rs")),
    ("shape/lists.rs", include_str!("core/lists.rs")),
    ("shape/parser.rs", include_str!("core/parser.rs")),
    ("shape/reader.rs", include_str!("core/reader.rs")),
    ("shape/reader/edges.rs", include_str!("core/reader/edges.rs")),
    ("shape/reader/lists.rs", include_str!("core/reader/lists.rs")),
    ("shape/reader/texts.rs", include_str!("core/reader/texts.rs")),
    ("shape/reader/values.rs", include_str!("core/reader/values.rs")),
    ("shape/scanner.rs", include_str!("core/scanner.rs")),
    ("shape/sequence.rs", include_str!("core/sequence.rs")),
    ("shape/stock.rs", include_str!("core/stock.rs")),
    ("shape/syntax.rs", include_str!("core/syntax.rs")),
    ("shape/syntax/values.rs", include_str!("core/syntax/values.rs")),
    ("shape/texts.rs", include_str!("core/texts.rs")),
    ("shape/units.rs", include_str!("core/units.rs")),
];
