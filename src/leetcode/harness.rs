//! The generated code: a `main`, the types that the site defines, and those parts of
//! `harness.txt` that the signature needs.

use std::collections::{BTreeSet, HashSet};

use syn::ext::IdentExt;
use syn::{FnArg, ImplItemFn, ReceiverKind};

use super::entry::{EntryPoint, MODULE, SOLUTION};
use super::signature::{Parameter, Passing, Signature, ValueType};
use super::syntax::Syntax;
use crate::base::{Error, Result};

/// The types that the site may define.
pub(super) const GIVEN: [&str; 3] = [SOLUTION, "ListNode", "TreeNode"];
/// Pieces of code, each under a line `## name`.
const PARTS: &str = include_str!("harness.txt");

fn part(name: &str) -> &'static str {
    let mut parts = PARTS.split("## ").filter_map(|part| part.split_once('\n'));
    parts.find(|(title, _)| title.trim_end() == name).expect("harness.txt has every part").1
}

fn indented(code: &str) -> String {
    code.lines().map(|line| format!("    {line}\n")).collect()
}

/// The parts that the code so far needs, each with what `$T` stands for in it.
#[derive(Default)]
struct HarnessParts(BTreeSet<(&'static str, String)>);

impl HarnessParts {
    fn parts(&mut self, names: &[&'static str]) {
        self.0.extend(names.iter().map(|&name| (name, String::new())));
    }

    fn kind(&mut self, kind: &ValueType) {
        match kind {
            // The site shows these as 32 binary digits where a problem is about bits.
            ValueType::Integer(name) if name.ends_with("32") => drop(self.0.insert(("bits", name.clone()))),
            ValueType::Integer(_) | ValueType::Bool => drop(self.0.insert(("plain", kind.to_string()))),
            ValueType::Float(_) => drop(self.0.insert(("float", kind.to_string()))),
            ValueType::Char => self.parts(&["char", "string"]),
            ValueType::Text => self.parts(&["string"]),
            ValueType::Vector(element) => {
                self.parts(&["vector"]);
                self.kind(element);
            }
            ValueType::List | ValueType::Tree => {
                self.parts(&[if *kind == ValueType::List { "list" } else { "tree" }]);
                self.kind(&ValueType::Vector(Box::new(ValueType::Integer("i32".to_owned()))));
            }
        }
    }

    fn signature(&mut self, signature: &Signature) {
        signature.kinds().for_each(|kind| self.kind(kind));
    }

    fn has(&self, name: &str) -> bool {
        self.0.iter().any(|(part, _)| *part == name)
    }
}

pub(super) fn generate(syntax: &Syntax<'_>, entry: &EntryPoint<'_>) -> Result<String> {
    let mut needs = HarnessParts::default();
    let body = match entry {
        EntryPoint::Function(function) => {
            call_function(syntax, &function.sig, &format!("super::{SOLUTION}"), &mut needs)?
        }
        EntryPoint::Free(function) => call_function(syntax, &function.sig, "super", &mut needs)?,
        EntryPoint::Class { name, new, methods } => call_class(syntax, name, new, methods, &mut needs)?,
    };
    let mut code = format!("#[rustfmt::skip]\nfn main() {{ {MODULE}::run() }}\n");
    let needed = [matches!(entry, EntryPoint::Function(_)), needs.has("list"), needs.has("tree")];
    for (name, needed) in GIVEN.into_iter().zip(needed) {
        // A node type may appear only in a field or a helper.
        if (needed || name != SOLUTION && syntax.lacks(name)) && !syntax.declares(name) {
            code += part(name);
        }
    }
    let mut module = format!("pub fn run() {{\n    let case = &mut Case::new();\n{}}}\n", indented(&body));
    module += part("case");
    module.extend(needs.0.iter().map(|(name, ty)| part(name).replace("$T", ty)));
    Ok(format!(
        "{code}#[rustfmt::skip]\n#[allow(unused, clippy::all)]\nmod {MODULE} {{\n{}}}\n",
        indented(&module)
    ))
}

/// A statement that binds the argument at `index`. What is only lent is leaked, because dropping a
/// long list recurses.
fn bind(index: usize, parameter: &Parameter, value: &str) -> String {
    let kind = &parameter.kind;
    match parameter.passing {
        Passing::Owned => format!("let a{index}: {kind} = {value};\n"),
        _ => format!("let a{index}: &mut {kind} = Box::leak(Box::new({value}));\n"),
    }
}

fn arguments(signature: &Signature) -> impl Iterator<Item = String> {
    (0..signature.parameters.len()).map(|index| format!("a{index}"))
}

/// `owner` is the path to what holds the function, from the generated module.
fn call_function(
    syntax: &Syntax<'_>,
    function: &syn::Signature,
    owner: &str,
    needs: &mut HarnessParts,
) -> Result<String> {
    let name = &function.ident;
    if function.receiver().is_some() {
        let remedy = "remove that, give its struct a `new`, or write a `main` of your own";
        return Err(Error::new(format!("`{name}` takes `self`"), remedy).on_line(name.span().start().line));
    }
    let signature = Signature::of(syntax, function)?;
    needs.signature(&signature);
    let parameters = &signature.parameters;
    let root = parameters.iter().position(|parameter| parameter.kind == ValueType::Tree);
    let mut code = String::new();
    for (index, parameter) in parameters.iter().enumerate() {
        let value = match root {
            Some(root) if root < index && parameter.kind == ValueType::Tree => {
                needs.parts(&["node"]);
                format!("case.node({:?}, &a{root})", parameter.name)
            }
            _ => format!("case.argument({:?})", parameter.name),
        };
        code += &bind(index, parameter, &value);
    }
    let arguments = arguments(&signature).collect::<Vec<_>>().join(", ");
    code += &format!("case.end();\nlet result = {owner}::{name}({arguments});\n");
    let changed = parameters.iter().enumerate().find(|(_, parameter)| parameter.passing == Passing::InPlace);
    let answer = match (&signature.result, changed.map(|(index, parameter)| (index, &parameter.kind))) {
        (None, None) => "\"null\".into()".to_owned(),
        (None, Some((index, _))) => format!("shown(a{index})"),
        (Some(ValueType::Integer(_)), Some((index, ValueType::Vector(element))))
            if !matches!(**element, ValueType::Vector(_)) =>
        {
            needs.parts(&["prefix"]);
            format!("prefix(a{index}, result as i128)")
        }
        (Some(_), Some((index, _))) => format!("shown(&result) + \"\\n\" + &shown(a{index})"),
        (Some(ValueType::Tree), None) if needs.has("node") => "case.shown_node(&result)".to_owned(),
        (Some(_), None) => "shown(&result)".to_owned(),
    };
    Ok(format!("{code}finish({answer})\n"))
}

/// Statements that read one operation's list of arguments.
fn read_operands(signature: &Signature) -> String {
    let mut code = "case.expect(\"[\");\n".to_owned();
    for (index, parameter) in signature.parameters.iter().enumerate() {
        code += &bind(index, parameter, if index == 0 { "Value::read(case)" } else { "case.another()" });
    }
    code + "case.expect(\"]\");\n"
}

/// A name without its letter case and underscores, so that `getMin` finds `get_min`.
fn operation(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

fn call_class(
    syntax: &Syntax<'_>,
    class: &str,
    new: &ImplItemFn,
    methods: &[&ImplItemFn],
    needs: &mut HarnessParts,
) -> Result<String> {
    let constructor = Signature::without_result(syntax, &new.sig)?;
    needs.signature(&constructor);
    needs.parts(&["class", "string", "vector"]);
    let (mut arms, mut known, mut faults) = (String::new(), HashSet::new(), Vec::new());
    for method in methods.iter().map(|method| &method.sig) {
        let (name, key) = (&method.ident, operation(&method.ident.unraw().to_string()));
        let borrows = matches!(method.inputs.first(), Some(FnArg::Receiver(own)) if matches!(own.kind, ReceiverKind::Reference(..)));
        if !borrows || !known.insert(key.clone()) {
            continue;
        }
        // A method with other types may be a helper, so it is a fault only once a case calls it.
        let signature = match Signature::of(syntax, method) {
            Ok(signature) => signature,
            Err(fault) => {
                arms += &format!("{key:?} => fail({:?}.into()),\n", fault.to_string());
                faults.push(fault);
                continue;
            }
        };
        needs.signature(&signature);
        let arguments: String = arguments(&signature).map(|argument| format!(", {argument}")).collect();
        let call = format!("super::{class}::{name}(&mut object{arguments})");
        let answer = match signature.result {
            Some(_) => format!("spent({call})"),
            None => format!("{call};\n\"null\".into()"),
        };
        arms += &format!("{key:?} => {{\n{}}}\n", indented(&(read_operands(&signature) + &answer)));
    }
    if faults.len() == known.len()
        && let Some(fault) = faults.into_iter().next()
    {
        return Err(fault);
    }
    Ok(part("operations")
        .replace("$READ\n", &read_operands(&constructor))
        .replace("$KEY", &operation(class))
        .replace("$CLASS", class)
        .replace("$ARGUMENTS", &arguments(&constructor).collect::<Vec<_>>().join(", "))
        .replace("$ARMS\n", &indented(&indented(&arms))))
}
