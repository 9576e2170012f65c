//! The slips that people make, found in a syntax tree. Types are not known here, so some will not compile.

use std::collections::HashMap;
use std::ops::Range;

use syn::parse::ParseStream;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, BinOp, Expr, ExprBinary, ExprRange, Ident, Item, Lit, Pat, Stmt, Token, Type, UnOp};

use super::precedence::{Operand, Precedence};
use super::{ConstTable, Mutant, Mutants, MutationSite, Replacement};

/// Functions that are taken for each other.
const OPPOSITES: [(&str, &str); 9] = [
    ("min", "max"),
    ("min_by", "max_by"),
    ("min_by_key", "max_by_key"),
    ("any", "all"),
    ("first", "last"),
    ("floor", "ceil"),
    ("push_back", "push_front"),
    ("pop_back", "pop_front"),
    ("is_some", "is_none"),
];
/// Careful functions, each with what a plain operator does in a release build.
const CARELESS: [(&str, &str); 4] = [
    ("saturating_sub", "wrapping_sub"),
    ("saturating_add", "wrapping_add"),
    ("abs_diff", "wrapping_sub"),
    ("rem_euclid", "wrapping_rem"),
];
/// Methods that are forgotten, and give the type that they are called on.
const FORGOTTEN: [&str; 3] = ["abs", "min", "max"];
const NARROWER: [(&str, &str); 5] =
    [("i64", "i32"), ("u64", "u32"), ("i128", "i64"), ("u128", "u64"), ("f64", "f32")];
/// The macros whose arguments are expressions that bear on the output.
const MACROS: [&str; 6] = ["print", "println", "write", "writeln", "format", "vec"];
/// Each level is written out again for the mutants of those around it, so a longer expression is mutated only inside.
const LONGEST_SITE: usize = 1000;

pub(super) fn find(source: &str, items: &[Item]) -> Mutants {
    let mut found =
        Mutants { source: source.to_owned(), all: Vec::new(), tables: Vec::new(), constants: Vec::new() };
    let mut finder = Finder {
        source,
        found: &mut found,
        wide: Vec::new(),
        declared: Vec::new(),
        operands: HashMap::new(),
        runs: false,
    };
    items.iter().for_each(|item| finder.visit_item(item));
    finder.narrow();
    found
}

struct Finder<'a> {
    source: &'a str,
    found: &'a mut Mutants,
    /// Each mention of a type that has a narrower one.
    wide: Vec<Replacement>,
    /// The `let` statements.
    declared: Vec<Range<usize>>,
    /// The place of each operand, by its bytes.
    operands: HashMap<Range<usize>, Operand>,
    /// Whether the code at hand is evaluated at run time.
    runs: bool,
}

fn brackets(around: &Expr) -> [Replacement; 2] {
    let Range { start, end } = bytes(around);
    [put(start..start, "("), put(end..end, ")")]
}

fn bytes(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

fn put(bytes: Range<usize>, text: impl Into<String>) -> Replacement {
    Replacement { bytes, text: text.into() }
}

fn is_left_out(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| attribute.path().is_ident("cfg") || attribute.path().is_ident("test"))
}

fn has_let(condition: &Expr) -> bool {
    match condition {
        Expr::Binary(both) => has_let(&both.left) || has_let(&both.right),
        other => matches!(other, Expr::Let(_)),
    }
}

/// After a type, `<` would open its arguments.
fn ends_in_type(expr: &Expr) -> bool {
    if let Expr::Binary(both) = expr { ends_in_type(&both.right) } else { matches!(expr, Expr::Cast(_)) }
}

fn is_number(expr: &Expr) -> bool {
    matches!(expr, Expr::Lit(literal) if matches!(literal.lit, Lit::Int(_)))
}

fn arguments(input: ParseStream<'_>) -> syn::Result<Vec<Expr>> {
    let mut all = Vec::new();
    while !input.is_empty() {
        all.push(input.parse()?);
        input.parse::<Option<Token![,]>>()?;
        input.parse::<Option<Token![;]>>()?;
    }
    Ok(all)
}

impl Finder<'_> {
    fn add(&mut self, site: MutationSite, bytes: Range<usize>, edits: Vec<Replacement>) {
        if site == MutationSite::Type || self.runs && bytes.len() <= LONGEST_SITE {
            self.found.all.push(Mutant { site, bytes, edits });
        }
    }

    fn change(&mut self, expr: &Expr, part: Range<usize>, text: impl Into<String>) {
        self.add(MutationSite::Value, bytes(expr), vec![put(part, text)]);
    }

    fn replace(&mut self, expr: &Expr, text: impl Into<String>) {
        self.change(expr, bytes(expr), text);
    }

    /// Drops all of `expr` but the `part` that it begins or ends with.
    fn keep(&mut self, expr: &Expr, part: &Expr) {
        let (whole, part) = (bytes(expr), bytes(part));
        self.change(
            expr,
            if part.start == whole.start { part.end..whole.end } else { whole.start..part.start },
            "",
        );
    }

    fn within(&mut self, runs: bool, visit: impl FnOnce(&mut Self)) {
        let outside = std::mem::replace(&mut self.runs, runs);
        visit(self);
        self.runs = outside;
    }

    fn binary(&mut self, expr: &Expr, ExprBinary { left, op, right, .. }: &ExprBinary) {
        let others: &[&str] = match op {
            BinOp::Lt(_) => &["<="],
            BinOp::Le(_) => &["<"],
            BinOp::Gt(_) => &[">="],
            BinOp::Ge(_) => &[">"],
            BinOp::Eq(_) => &["!=", ">="],
            BinOp::Ne(_) => &["=="],
            BinOp::And(_) => &["||"],
            BinOp::Or(_) => &["&&"],
            BinOp::Add(_) => &["-"],
            BinOp::Sub(_) | BinOp::Mul(_) => &["+"],
            BinOp::BitOr(_) => &["^"],
            BinOp::AddAssign(_) | BinOp::MulAssign(_) | BinOp::BitOrAssign(_) => &["="],
            BinOp::SubAssign(_) => &["+="],
            _ => &[],
        };
        for other in others {
            let operator =
                syn::parse_str(other).map_or(Precedence::Assignment, |op| Precedence::of_operator(&op));
            let mut edits = vec![put(bytes(op), *other)];
            for (operand, is_right) in [(left, false), (right, true)] {
                let place = Operand { operator, is_right };
                if place.needs_brackets(Precedence::of(operand))
                    || *other == "<" && !is_right && ends_in_type(operand)
                {
                    edits.extend(brackets(operand));
                }
            }
            if self.operands.get(&bytes(expr)).is_some_and(|place| place.needs_brackets(operator)) {
                edits.extend(brackets(expr));
            }
            edits.sort_by_key(|edit| (edit.bytes.start, edit.bytes.end));
            self.add(MutationSite::Value, bytes(expr), edits);
        }
        let operator = Precedence::of_operator(op);
        self.operands.insert(bytes(left), Operand { operator, is_right: false });
        self.operands.insert(bytes(right), Operand { operator, is_right: true });
        if matches!(op, BinOp::And(_) | BinOp::Or(_) | BinOp::Rem(_)) {
            self.keep(expr, left);
        }
        if matches!(op, BinOp::And(_) | BinOp::Or(_)) {
            self.keep(expr, right);
        }
    }

    /// `..` and `..=` differ in type, so the ends move instead. A number there has mutants of its own.
    fn range(&mut self, expr: &Expr, range: &ExprRange) {
        let ends = [(&range.start, &[" + 1"][..]), (&range.end, &[" - 1", " + 1"][..])];
        for (end, steps) in ends {
            let Some(end) = end.as_deref().filter(|end| !is_number(end)) else { continue };
            let after = bytes(end).end;
            for step in steps {
                let mut edits = Vec::new();
                if Precedence::of(end) < Precedence::Sum {
                    edits.extend(brackets(end));
                }
                edits.push(put(after..after, *step));
                self.add(MutationSite::Value, bytes(expr), edits);
            }
        }
    }

    fn literal(&mut self, expr: &Expr, literal: &Lit) {
        match literal {
            Lit::Bool(truth) => self.replace(expr, (!truth.value).to_string()),
            Lit::Int(number) => {
                let Ok(value) = number.base10_parse::<u64>() else { return };
                for other in [value.checked_sub(1), value.checked_add(1)].into_iter().flatten() {
                    self.replace(expr, format!("{other}{}", number.suffix()));
                }
            }
            _ => {}
        }
    }

    fn function(&mut self, call: &Expr, name: &Ident) {
        let pairs = OPPOSITES.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]).chain(CARELESS);
        pairs.filter(|(own, _)| name == own).for_each(|(_, other)| self.change(call, bytes(name), other));
    }

    fn condition(&mut self, condition: &Expr) {
        if !has_let(condition) {
            self.replace(condition, "true");
            self.replace(condition, "false");
        }
    }

    fn note_width(&mut self, end: usize, name: &str) {
        if let Some((_, narrow)) = NARROWER.iter().find(|(wide, _)| *wide == name) {
            self.wide.push(put(end - name.len()..end, *narrow));
        }
    }

    /// Narrows each type in the whole file, and then in each `let` by itself.
    fn narrow(&mut self) {
        self.wide.sort_by_key(|edit| edit.bytes.start);
        self.wide.dedup();
        for (wide, _) in NARROWER {
            let all: Vec<Replacement> =
                self.wide.iter().filter(|edit| self.source[edit.bytes.clone()] == *wide).cloned().collect();
            let Some(first) = all.first() else { continue };
            self.add(MutationSite::Type, first.bytes.clone(), all.clone());
            for statement in self.declared.clone() {
                let own: Vec<Replacement> =
                    all.iter().filter(|edit| statement.contains(&edit.bytes.start)).cloned().collect();
                if !own.is_empty() && own.len() < all.len() {
                    self.add(MutationSite::Type, statement, own);
                }
            }
        }
    }
}

impl<'ast> Visit<'ast> for Finder<'_> {
    fn visit_item(&mut self, item: &'ast Item) {
        match item {
            Item::Fn(function) if is_left_out(&function.attrs) => {}
            Item::Mod(module) if is_left_out(&module.attrs) => {}
            Item::Impl(block) if is_left_out(&block.attrs) => {}
            Item::Fn(function) => {
                self.within(function.sig.constness.is_none(), |own| visit::visit_item(own, item))
            }
            Item::Const(table)
                if matches!(*table.ty, Type::Array(_)) && matches!(*table.expr, Expr::Array(_)) =>
            {
                let (kind, value) = (bytes(&table.ty), bytes(&table.expr));
                self.found.tables.push(ConstTable { name: table.ident.to_string(), kind, value });
                self.visit_type(&table.ty);
                self.within(true, |own| own.visit_expr(&table.expr));
            }
            _ => self.within(false, |own| visit::visit_item(own, item)),
        }
    }

    fn visit_impl_item_fn(&mut self, function: &'ast syn::ImplItemFn) {
        if !is_left_out(&function.attrs) {
            self.within(function.sig.constness.is_none(), |own| visit::visit_impl_item_fn(own, function));
        }
    }

    fn visit_trait_item_fn(&mut self, function: &'ast syn::TraitItemFn) {
        self.within(true, |own| visit::visit_trait_item_fn(own, function));
    }

    fn visit_stmt(&mut self, statement: &'ast Stmt) {
        let whole = bytes(statement);
        match statement {
            Stmt::Local(_) => self.declared.push(whole),
            // What has an attribute is mostly under a `cfg`, and a mutant of it would lose that.
            Stmt::Expr(..) | Stmt::Macro(_) if self.source[whole.clone()].starts_with('#') => return,
            Stmt::Expr(Expr::Assign(_) | Expr::Binary(_) | Expr::Call(_) | Expr::MethodCall(_), Some(_)) => {
                self.add(MutationSite::Statement, whole.clone(), vec![put(whole, "")])
            }
            _ => {}
        }
        visit::visit_stmt(self, statement);
    }

    fn visit_expr(&mut self, expr: &'ast Expr) {
        match expr {
            Expr::Binary(both) if !has_let(expr) => self.binary(expr, both),
            Expr::Unary(unary) if !matches!(unary.op, UnOp::Deref(_)) => self.keep(expr, &unary.expr),
            Expr::Range(range) => self.range(expr, range),
            Expr::Lit(literal) => self.literal(expr, &literal.lit),
            Expr::If(choice) => self.condition(&choice.cond),
            Expr::Break(exit) if exit.expr.is_none() => {
                self.change(expr, bytes(&exit.break_token), "continue")
            }
            Expr::Continue(skip) => self.change(expr, bytes(&skip.continue_token), "break"),
            Expr::MethodCall(call) => {
                self.function(expr, &call.method);
                let is_on_number = call.method == "abs" || !call.args.is_empty();
                if is_on_number && FORGOTTEN.iter().any(|name| call.method == name) {
                    self.keep(expr, &call.receiver);
                }
            }
            Expr::Call(call) => {
                if let Expr::Path(function) = &*call.func {
                    function
                        .path
                        .segments
                        .last()
                        .into_iter()
                        .for_each(|last| self.function(expr, &last.ident));
                }
            }
            Expr::Path(name)
                if self.runs
                    && name.path.get_ident().is_some()
                    && self.source[bytes(expr)].starts_with(char::is_uppercase) =>
            {
                self.found.constants.push(bytes(expr));
            }
            Expr::Repeat(array) => {
                self.visit_expr(&array.expr);
                return self.within(false, |own| own.visit_expr(&array.len));
            }
            Expr::Const(_) => return self.within(false, |own| visit::visit_expr(own, expr)),
            _ => {}
        }
        visit::visit_expr(self, expr);
    }

    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        if MACROS.iter().any(|name| call.path.is_ident(name)) {
            call.parse_body_with(arguments).unwrap_or_default().iter().for_each(|expr| self.visit_expr(expr));
        } else {
            // Such as the types in `input! { … }`.
            let mut open = vec![call.tokens.clone()];
            while let Some(tokens) = open.pop() {
                for token in tokens {
                    match token {
                        proc_macro2::TokenTree::Group(group) => open.push(group.stream()),
                        proc_macro2::TokenTree::Ident(word) => self.visit_ident(&word),
                        _ => {}
                    }
                }
            }
        }
    }

    fn visit_pat(&mut self, pattern: &'ast Pat) {
        let Pat::Guard(guarded) = pattern else {
            return self.within(false, |own| visit::visit_pat(own, pattern));
        };
        self.condition(&guarded.guard);
        self.visit_expr(&guarded.guard);
    }

    fn visit_type(&mut self, kind: &'ast Type) {
        self.within(false, |own| visit::visit_type(own, kind));
    }

    fn visit_generic_argument(&mut self, argument: &'ast syn::GenericArgument) {
        self.within(false, |own| visit::visit_generic_argument(own, argument));
    }

    fn visit_attribute(&mut self, _: &'ast Attribute) {}

    fn visit_ident(&mut self, word: &'ast Ident) {
        self.note_width(word.span().byte_range().end, &word.to_string());
    }

    fn visit_lit_int(&mut self, number: &'ast syn::LitInt) {
        self.note_width(number.span().byte_range().end, number.suffix());
    }
}
