//! Finds the helpers in a problem folder.

use crate::base::{Error, PROBLEM_TOML, Result};
use crate::formats::folder::Folder;
use crate::formats::kattis;
use crate::model::{Helper, Languages, Protocol, Requisite, Role};

/// The folder that holds further input validators.
pub(crate) const VALIDATORS: &str = "validators";

pub(super) fn find(folder: &Folder, languages: &Languages, protocol: Protocol) -> Result<Vec<Helper>> {
    let mut helpers: Vec<Helper> = Vec::new();
    let mut sources: Vec<_> = Role::ALL.iter().flat_map(|role| folder.with_stem(role.name())).collect();
    sources.sort();
    for source in sources.into_iter().filter(|path| languages.of_file(path).is_some()) {
        let Some(role) = Role::of(&source) else { continue };
        if let Some(other) = helpers.iter().find(|other| other.role == role) {
            let other = other.source.file_name().unwrap_or_default().display();
            let cause = format!("{other} is the problem's {} too", role.name());
            return Err(Error::at(&source, cause, "keep one of them"));
        }
        helpers.push(Helper { role, source, protocol });
    }
    // A folder that was imported from a package may hold programs of several files, and several validators.
    if protocol == Protocol::Kattis {
        for role in [Role::Checker, Role::Interactor] {
            let folders = folder.all(role.name()).filter(|path| path.is_dir());
            helpers.extend(folders.map(|program| kattis::helper(role, &program)));
        }
        // A Kattis interactor has the last word: it leaves no log for a checker.
        if helpers.iter().any(|helper| helper.role == Role::Interactor && helper.protocol == protocol) {
            helpers.retain(|helper| helper.role != Role::Checker);
        }
    }
    for validators in folder.all(VALIDATORS).filter(|path| path.is_dir()) {
        let listing = Folder::read(&validators)?;
        let programs = listing.entries().filter(|path| languages.of(path).is_some());
        helpers.extend(programs.map(|source| match protocol {
            Protocol::Kattis => kattis::helper(Role::Validator, &source),
            _ => Helper { role: Role::Validator, source, protocol },
        }));
    }
    Ok(helpers)
}

/// Fails unless `helpers` has all that the problem `requires`.
pub(super) fn check_requisites(requires: &[Requisite], helpers: &[Helper], folder: &Folder) -> Result<()> {
    let Some(lacking) = requires.iter().find(|requisite| !requisite.is_among(helpers)) else { return Ok(()) };
    let name = lacking.name();
    let remedy = match lacking.role() {
        Some(_) => format!("write {name}.rs, or take it out of `requires`"),
        None => "give the solution a `main` that does what the grader does, and take it out of `requires`"
            .to_owned(),
    };
    let cause = format!("the problem lacks the {name} that it needs, so nothing was judged");
    Err(Error::at(&folder.path().join(PROBLEM_TOML), cause, remedy))
}
