//! Formulas: TeX goes through a port of KaTeX to MathML, and from that to a page or to a line of text.

mod element;
mod typeset;
mod unicode;

pub(super) use element::MathElement;
pub(crate) use typeset::FormulaDisplay;
pub(super) use typeset::command_name;
pub(super) use unicode::{lines, script};

#[derive(Debug)]
pub(crate) struct Formula {
    pub tex: String,
    pub display: FormulaDisplay,
    /// With its delimiters. It is what shows when the formula cannot be typeset.
    pub source: String,
    pub(super) math: Option<MathElement>,
}

impl Formula {
    pub(super) fn new(tex: &str, display: FormulaDisplay, source: &str) -> Self {
        let tex = typeset::regular(tex);
        Self { math: typeset::typeset(&tex, display), tex, display, source: source.to_owned() }
    }

    /// Its TeX as LaTeX needs it, unless it has a fault.
    pub(crate) fn strict_tex(&self) -> Option<String> {
        self.math.as_ref().map(|_| typeset::with_literal_text(&self.tex))
    }
}

/// What a command of prose that takes no argument draws, such as `\ss` or `\dots`.
pub(super) fn text_symbol(command: &str) -> Option<String> {
    let math = typeset::typeset(&format!("\\text{{{command}}}"), FormulaDisplay::Inline)?;
    Some(lines(&math, FormulaDisplay::Inline)?.concat())
}
