//! New workspaces and new problem folders.

use std::fs;
use std::path::{Path, PathBuf};

use super::atomic::{check_name, create_if_absent, draft_folder, taken};
use crate::error::{Error, IoContext, Result};
use crate::problem::{Folder, LIBRARY, PROBLEMS, Problem, Role, Workspace};
use crate::text::read_text;
use crate::units::Size;

/// The workspace's folder of files that replace the built-in templates of the same name.
const TEMPLATES: &str = "templates";
const LARGEST_TEMPLATE: Size = Size::mib(4);
const SOLUTION: Template = Template { name: "solution.rs", text: include_str!("templates/solution.rs") };
const STATEMENT: Template = Template { name: "statement.md", text: "# {{slug}}\n" };
const SETTINGS: Template = Template { name: "problem.toml", text: include_str!("templates/problem.toml") };

/// A program that a problem may have beside its solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Extra {
    /// `generator.rs`, which prints a random input.
    Generator,
    /// `validator.rs`, which checks an input.
    Validator,
    /// `checker.rs`, which judges an output.
    Checker,
    /// `interactor.rs`, which talks to the solution.
    Interactor,
    /// The attempt `brute.rs`, which gives answers to compare with.
    Brute,
}

impl Extra {
    fn template(self) -> Template {
        macro_rules! carried {
            ($name:literal) => {
                Template { name: $name, text: include_str!(concat!("templates/", $name)) }
            };
        }
        match self {
            Self::Generator => carried!("generator.rs"),
            Self::Validator => carried!("validator.rs"),
            Self::Checker => carried!("checker.rs"),
            Self::Interactor => carried!("interactor.rs"),
            Self::Brute => carried!("brute.rs"),
        }
    }
}

struct Template {
    name: &'static str,
    text: &'static str,
}

impl Template {
    fn render(&self, workspace: &Workspace, slug: &str) -> Result<String> {
        let folder = workspace.root().join(TEMPLATES);
        let own = if folder.is_dir() { Folder::read(&folder)?.file(self.name)? } else { None };
        let text = own.map_or_else(|| Ok(self.text.to_owned()), |path| read_text(&path, LARGEST_TEMPLATE))?;
        Ok(text.replace("{{slug}}", slug))
    }
}

/// Makes `root` a workspace, keeping whatever it holds. Returns what was added.
pub(crate) fn init_workspace(root: &Path) -> Result<Vec<PathBuf>> {
    if let Some(outer) = Workspace::around(root).filter(|outer| root.starts_with(outer.root().join(PROBLEMS)))
    {
        let cause = format!("it lies among the problems of the workspace {}", outer.root().display());
        return Err(Error::at(root, cause, "use that workspace, or choose a folder outside it"));
    }
    let mut files = vec![
        (PathBuf::from("judge.toml"), include_str!("templates/judge.toml")),
        (Path::new(TEMPLATES).join(SOLUTION.name), SOLUTION.text),
        (PathBuf::from(".gitignore"), "/target\n/Cargo.lock\n"),
    ];
    if !root.join(PROBLEMS).is_dir() {
        // Git keeps no empty folder, and this one is what makes a workspace.
        files.insert(0, (Path::new(PROBLEMS).join(".gitkeep"), ""));
    }
    let mut added = Vec::new();
    for (path, text) in files {
        if create_if_absent(&root.join(&path), text)? {
            added.push(path);
        }
    }
    Ok(added)
}

/// Makes a problem folder from the templates, and returns its solution's path.
pub(crate) fn new_problem(workspace: &Workspace, slug: &str) -> Result<PathBuf> {
    check_name(slug, slug, "problem")?;
    if slug.eq_ignore_ascii_case(PROBLEMS) {
        return Err(Error::new(
            format!("`{slug}` cannot name a problem: a folder of that name marks a workspace"),
            "choose another name",
        ));
    }
    if slug.eq_ignore_ascii_case(LIBRARY) {
        return Err(Error::new(
            format!("`{slug}` cannot name a problem: solutions/lib is your library"),
            "choose another name",
        ));
    }
    let parent = workspace.root().join(PROBLEMS);
    if let Some(existing) = Folder::read(&parent)?.all(slug).next() {
        return Err(taken(&existing));
    }
    let draft = draft_folder(&parent)?;
    let folder = parent.join(slug);
    for template in [SOLUTION, STATEMENT, SETTINGS] {
        fs::write(draft.path().join(template.name), template.render(workspace, slug)?)
            .on("write", &folder)?;
    }
    fs::create_dir(draft.path().join("tests"))
        .and_then(|()| fs::rename(draft.path(), &folder))
        .on("write", &folder)?;
    Ok(folder.join(SOLUTION.name))
}

/// Adds a program from its template, and returns its path.
pub(crate) fn add_extra(problem: &Problem, extra: Extra) -> Result<PathBuf> {
    let template = extra.template();
    let role = Role::of(Path::new(template.name));
    if let Some(existing) = role.and_then(|role| problem.helper(role)) {
        return Err(taken(existing));
    }
    let folder = problem
        .attempts_folder()
        .filter(|_| role.is_none())
        .unwrap_or_else(|| problem.folder.path().to_owned());
    let path = folder.join(template.name);
    if create_if_absent(&path, &template.render(&problem.workspace, &problem.id)?)? {
        Ok(path)
    } else {
        Err(taken(&path))
    }
}
