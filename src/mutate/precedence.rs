//! How tightly operators bind, so that a slip changes one operator and not the shape of its expression.

use syn::{BinOp, Expr};

/// From the loosest to the tightest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    Assignment,
    Or,
    And,
    Comparison,
    BitOr,
    BitXor,
    BitAnd,
    Shift,
    Sum,
    Product,
    Operand,
}

impl Precedence {
    pub(super) fn of_operator(operator: &BinOp) -> Self {
        match operator {
            BinOp::Or(_) => Self::Or,
            BinOp::And(_) => Self::And,
            BinOp::Eq(_) | BinOp::Ne(_) | BinOp::Lt(_) | BinOp::Le(_) | BinOp::Gt(_) | BinOp::Ge(_) => {
                Self::Comparison
            }
            BinOp::BitOr(_) => Self::BitOr,
            BinOp::BitXor(_) => Self::BitXor,
            BinOp::BitAnd(_) => Self::BitAnd,
            BinOp::Shl(_) | BinOp::Shr(_) => Self::Shift,
            BinOp::Add(_) | BinOp::Sub(_) => Self::Sum,
            BinOp::Mul(_) | BinOp::Div(_) | BinOp::Rem(_) => Self::Product,
            _ => Self::Assignment,
        }
    }

    pub(super) fn of(expr: &Expr) -> Self {
        if let Expr::Binary(both) = expr { Self::of_operator(&both.op) } else { Self::Operand }
    }
}

/// The place of an expression beside an operator.
#[derive(Clone, Copy)]
pub(super) struct Operand {
    pub(super) operator: Precedence,
    pub(super) is_right: bool,
}

impl Operand {
    pub(super) fn needs_brackets(self, own: Precedence) -> bool {
        own < self.operator || self.is_right && own == self.operator
    }
}
