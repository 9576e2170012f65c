//! New workspaces and new problem folders.

use std::fs;
use std::path::{Path, PathBuf};

use super::atomic::{check_name, create_if_absent, draft_folder, taken};
use crate::base::{Error, IoContext, Result, Scratch, Size, read_text};
use crate::formats::Folder;
use crate::model::{Problem, Role};
use crate::source::leetcode;
use crate::workspace::{LIBRARY, PROBLEMS, Workspace};

/// The workspace's folder of files that replace the built-in templates of the same name.
const TEMPLATES: &str = "templates";
const LARGEST_TEMPLATE: Size = Size::mib(4);
/// The names that no problem can have, and why.
const RESERVED: [(&str, &str); 2] =
    [(PROBLEMS, "a folder of that name marks a workspace"), (LIBRARY, "solutions/lib is your library")];
const SOLUTION: Template = Template { name: "solution.rs", text: include_str!("templates/solution.rs") };
const LEETCODE: Template = Template { name: "leetcode.rs", text: include_str!("templates/leetcode.rs") };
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

/// `settings` with its `site` set to `site`.
fn with_site(settings: &str, site: &str) -> String {
    let is_site = |line: &str| line.split_once('=').is_some_and(|(key, _)| key.trim() == "site");
    let others: String = settings.split_inclusive('\n').filter(|line| !is_site(line)).collect();
    toml::toml! { site = site }.to_string() + &others
}

/// The first `solution.rs` of a LeetCode problem.
fn leetcode_solution(workspace: &Workspace, slug: &str, snippet: Option<&Path>) -> Result<String> {
    if let Some(path) = snippet {
        let text = read_text(path, leetcode::LARGEST_SOURCE)?;
        if !text.trim().is_empty() {
            return leetcode::from_snippet(&text).map_err(|error| error.in_file(path));
        }
    }
    // A template may be unfinished: the first build says what it lacks.
    let template = LEETCODE.render(workspace, slug)?;
    Ok(leetcode::complete(&template).unwrap_or(template))
}

/// A problem folder that is hidden until it is published, and removed if it never is.
pub(crate) struct ProblemDraft {
    draft: Scratch,
    folder: PathBuf,
}

impl ProblemDraft {
    /// Fills a draft from the templates.
    pub(crate) fn start(
        workspace: &Workspace,
        slug: &str,
        site: Option<&str>,
        snippet: Option<&Path>,
    ) -> Result<Self> {
        check_name(slug, slug, "problem")?;
        if let Some((_, why)) = RESERVED.iter().find(|(name, _)| slug.eq_ignore_ascii_case(name)) {
            return Err(Error::new(format!("`{slug}` cannot name a problem: {why}"), "choose another name"));
        }
        let parent = workspace.root().join(PROBLEMS);
        if let Some(existing) = Folder::read(&parent)?.all(slug).next() {
            return Err(taken(&existing));
        }
        let profile = workspace.profile(site)?;
        let solution = match snippet {
            _ if profile.is_leetcode() => leetcode_solution(workspace, slug, snippet)?,
            Some(path) => {
                return Err(Error::at(
                    path,
                    "only a LeetCode problem starts from a snippet",
                    "name that site",
                ));
            }
            None => SOLUTION.render(workspace, slug)?,
        };
        let mut settings = SETTINGS.render(workspace, slug)?;
        if site.is_some() {
            settings = with_site(&settings, &profile.name);
        }
        let draft = draft_folder(&parent)?;
        let folder = parent.join(slug);
        for (template, text) in
            [(SOLUTION, solution), (STATEMENT, STATEMENT.render(workspace, slug)?), (SETTINGS, settings)]
        {
            fs::write(draft.path().join(template.name), text).on("write", &folder)?;
        }
        fs::create_dir(draft.path().join("tests")).on("write", &folder)?;
        Ok(Self { draft, folder })
    }

    pub(crate) fn path(&self) -> &Path {
        self.draft.path()
    }

    /// Gives the folder its name, and returns its solution's path.
    pub(crate) fn publish(self) -> Result<PathBuf> {
        match fs::rename(self.draft.path(), &self.folder) {
            Err(_) if self.folder.exists() => Err(taken(&self.folder)),
            renamed => renamed.on("write", &self.folder).map(|()| self.folder.join(SOLUTION.name)),
        }
    }
}

/// Adds a program from its template, and returns its path.
pub(crate) fn add_extra(problem: &Problem, extra: Extra) -> Result<PathBuf> {
    let template = extra.template();
    let role = Role::of(Path::new(template.name));
    if let Some(existing) = role.and_then(|role| problem.helper(role)) {
        return Err(taken(existing));
    }
    let attempts = problem.solutions.attempts_folder.as_ref().filter(|_| role.is_none());
    let path = attempts.unwrap_or(&problem.folder).join(template.name);
    let text = if extra == Extra::Brute && problem.profile.is_leetcode() {
        let solution = problem.solutions.main.clone()?.path;
        let source = read_text(&solution, leetcode::LARGEST_SOURCE)?;
        leetcode::outline(&source).map_err(|error| error.in_file(&solution))?
    } else {
        template.render(&Workspace::of(problem), &problem.id)?
    };
    if create_if_absent(&path, &text)? { Ok(path) } else { Err(taken(&path)) }
}
