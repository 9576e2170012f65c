//! Decides which modules of the library a solution needs.

use std::collections::BTreeSet;

use super::module::{Module, ModuleId};
use super::names::{Mention, imported, mentions};
use super::resolve::{Impl, PathTarget, PathTargets, Resolver, Trail};
use super::source::TokenKind;
use super::tree::Tree;

/// What the code of a scope says, with what the macros that it calls say there.
#[derive(Default)]
pub(super) struct CodeUsage {
    pub(super) paths: BTreeSet<Mention>,
    pub(super) words: BTreeSet<String>,
}

impl CodeUsage {
    pub(super) fn and(mut self, module: &Module) -> Self {
        let source = &module.source;
        let imports: BTreeSet<usize> =
            module.imports.iter().flat_map(|import| import.trees[0].clone()).collect();
        let code = || module.own.iter().copied().filter(|index| !imports.contains(index));
        self.paths.extend(mentions(source, code()));
        self.words.extend(
            code()
                .filter(|&index| source.is(index, TokenKind::Word))
                .map(|index| source.name(index).to_owned()),
        );
        self
    }
}

/// The modules to keep. With a module come its parents.
pub(super) fn needed(resolver: &Resolver, solution: &Tree) -> Trail {
    let mut kept = Trail::new();
    let usage = solution.modules.iter().fold(CodeUsage::default(), CodeUsage::and);
    let mut waiting = wanted_by(resolver, resolver.solution(), usage);
    waiting.extend(resolver.forest.of_solution.names.values());
    while !waiting.is_empty() {
        while let Some(id) = waiting.pop_first() {
            let Some(module) = resolver.library.modules.get(id).filter(|_| kept.insert(id)) else { continue };
            waiting.extend(module.parent());
            waiting.extend(wanted_by(resolver, id, CodeUsage::default().and(module)));
        }
        // An `impl` in a crate that nothing names is for that crate's own types or traits.
        let left_out = (0..resolver.solution())
            .filter(|id| !kept.contains(id) && kept.contains(&resolver.library.modules[*id].root));
        waiting.extend(
            left_out
                .filter(|&id| resolver.scopes[id].impls.iter().any(|it| applies(resolver, id, it, &kept))),
        );
    }
    kept
}

/// The modules that the code of one scope reaches.
fn wanted_by(resolver: &Resolver, scope: ModuleId, mut usage: CodeUsage) -> Trail {
    let is_at_hand = |trail: &Trail| {
        trail.iter().all(|id| resolver.forest.members.get(id).is_none_or(|member| member.is_at_hand))
    };
    let is_unread = |id: &ModuleId| resolver.forest.members.get(id).is_some_and(|it| it.library.is_none());
    for (source, rules) in resolver.macros.rules(scope, &usage.paths) {
        // What starts with `$crate` is followed from the macro's own module.
        let paths = mentions(source, rules.clone()).into_iter().chain(imported(source, rules.clone()));
        usage.paths.extend(paths.filter(|mention| mention.path[0] != "crate"));
        usage.words.extend(rules.map(|index| source.name(index).to_owned()));
    }
    let mut wanted = Trail::new();
    for Mention { path, is_macro } in &usage.paths {
        for (target, trail) in resolver.follow(scope, path, None) {
            // A lone word is a variable, even if a module has its name.
            if path.len() > 1 || !matches!(target, PathTarget::Module(_)) {
                wanted.extend(trail);
            }
        }
        if let ([name], true) = (&path[..], *is_macro)
            && !resolver.macros.homes(name).any(|home| home == scope)
        {
            wanted.extend(resolver.callable(scope, name).into_iter().flat_map(|(_, homes)| homes));
            let lenders = resolver.macros.homes(name).filter(|&home| lends_macros(resolver.library, home));
            wanted.extend(lenders.filter(|&home| resolver.is_in_one_crate(home, scope)));
        }
    }
    for (import, found) in &resolver.scopes[scope].imports {
        if !import.may_go() || scope == resolver.solution() {
            wanted.extend(found.values().flatten());
        }
    }
    // Which macros such a crate has is not known.
    let lenders = resolver.externs(scope).macro_use.iter().filter(|root| is_unread(root));
    wanted.extend(lenders.filter(|&&root| is_at_hand(&Trail::from([root]))));

    // A trait is used by calling its methods, and the variants of an enum by their own names.
    let is_called = |id: ModuleId, name: &str| {
        let members =
            resolver.scopes[id].declarations.get(name).map_or(&[][..], |declared| &declared.members);
        members.iter().any(|member| member == "$" || usage.words.contains(member))
    };
    for (id, trail) in resolver.through_globs(scope, scope) {
        let may_have_it = is_unread(&id) && is_at_hand(&trail);
        if may_have_it || resolver.scopes[id].declarations.keys().any(|name| is_called(id, name)) {
            wanted.extend(&trail);
        }
        for (import, found) in resolver.scopes[id].imports.iter().filter(|(import, _)| import.is_reexport) {
            for (target, more) in found {
                let may_be_used = match target {
                    PathTarget::Item(home, name) => import.name.is_none() || is_called(*home, name),
                    // It may be a trait of another crate, whose methods are not known.
                    PathTarget::Unknown => import
                        .name
                        .as_ref()
                        .is_none_or(|name| name.starts_with(|c: char| c == '_' || c.is_uppercase())),
                    PathTarget::Module(_) => false,
                };
                if may_be_used && is_at_hand(more) {
                    wanted.extend(trail.iter().chain(more));
                }
            }
        }
    }
    wanted
}

/// Whether a module's macros stay in scope after it.
pub(super) fn lends_macros(tree: &Tree, id: ModuleId) -> bool {
    let module = &tree.modules[id];
    let is_inner =
        |&index: &usize| module.source.at(index) == "macro_use" && module.source.before(index, 2) == "!";
    tree.declarations(id).next().is_none_or(|(source, item)| item.attribute(source, "macro_use").is_some())
        || module.own.iter().any(is_inner)
}

/// Whether an `impl` in a module that nothing names joins only things that are kept.
fn applies(resolver: &Resolver, id: ModuleId, it: &Impl, kept: &Trail) -> bool {
    // For each path to a type or trait of the library, whether that is kept.
    let are_kept = |paths: &BTreeSet<Mention>| -> Vec<bool> {
        let homes = |found: PathTargets| -> Vec<ModuleId> {
            let items = found.into_keys().filter_map(|target| match target {
                PathTarget::Item(home, name) if !resolver.scopes[home].declarations[&name].is_alias => {
                    Some(home)
                }
                _ => None,
            });
            items.collect()
        };
        let homes = paths.iter().map(|mention| homes(resolver.follow(id, &mention.path, None)));
        homes
            .filter(|homes| !homes.is_empty())
            .map(|homes| homes.iter().any(|home| kept.contains(home)))
            .collect()
    };
    match (are_kept(&it.header), &it.arguments) {
        (header, Some(arguments)) if header.is_empty() => {
            let arguments = are_kept(arguments);
            arguments.is_empty() || arguments.contains(&true)
        }
        (header, _) => !header.contains(&false),
    }
}
