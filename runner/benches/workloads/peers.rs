//! oj (`online-judge-tools`) and BAPCtools, set up to do the same job as `judge` on the problem `p`.

use std::process::Command;
use std::time::SystemTime;

use crate::arena::Arena;
use crate::options::OPTIONS;

fn is_installed(program: &str) -> bool {
    if OPTIONS.no_peers {
        return false;
    }
    let found = std::env::var_os("PATH")
        .is_some_and(|path| std::env::split_paths(&path).any(|folder| folder.join(program).is_file()));
    if !found {
        println!("({program} is not on PATH, and is left out)");
    }
    found
}

pub(crate) struct Oj<'a>(&'a Arena);

impl<'a> Oj<'a> {
    pub(crate) fn find(arena: &'a Arena) -> Option<Self> {
        // It looks for updates at every start, unless its cache says that it just has.
        let checked = serde_json::json!({ "time": SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs(), "version": "0.0.0" });
        let cache = serde_json::json!({ "online-judge-tools": checked, "online-judge-api-client": checked });
        arena.write("home/.cache/online-judge-tools/pypi.json", cache.to_string());
        is_installed("oj").then_some(Self(arena))
    }

    pub(crate) fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.0.command("oj", arguments);
        command.env("HOME", self.0.path("home")).env("XDG_CACHE_HOME", self.0.path("home/.cache"));
        command
    }

    /// Judges the program `./bare`.
    pub(crate) fn test(&self, more: &[&str]) -> Command {
        self.command(
            &[&["test", "--command", "./bare", "--directory", "problems/p/tests", "--tle", "2"], more]
                .concat(),
        )
    }
}

pub(crate) struct Bapc<'a>(&'a Arena);

impl<'a> Bapc<'a> {
    pub(crate) const SOLUTION: &'static str = "package/submissions/accepted/solution.rs";

    /// Copies `p` into a problem package.
    pub(crate) fn find(arena: &'a Arena) -> Option<Self> {
        if !is_installed("bt") {
            return None;
        }
        let settings = "problem_format_version: 2025-09\nname: Sum\nuuid: 00000000-0000-4000-8000-000000000000\nlimits:\n  time_limit: 2\n";
        arena.write("package/problem.yaml", settings);
        arena.write(Self::SOLUTION, std::fs::read(arena.path("problems/p/solution.rs")).unwrap());
        for file in arena.path("problems/p/tests").read_dir().unwrap().flatten() {
            let name = file.file_name().to_string_lossy().replace(".out", ".ans");
            arena.write(&format!("package/data/secret/{name}"), std::fs::read(file.path()).unwrap());
        }
        arena.write("package/statement/problem.en.tex", "\\problemname{Sum}\n");
        // It fails over any warning, and warns when it finds no PyPy, which is never run here.
        arena.write("bin/pypy3", "");
        #[cfg(unix)]
        std::fs::set_permissions(
            arena.path("bin/pypy3"),
            std::os::unix::fs::PermissionsExt::from_mode(0o755),
        )
        .unwrap();
        std::fs::create_dir_all(arena.path("temp")).unwrap();
        Some(Self(arena))
    }

    pub(crate) fn run(&self) -> Command {
        let mut command = self.0.command(
            "bt",
            &["run", "--no-generate", "--no-bar", "--no-test-case-sanity-checks", "--jobs", "2"],
        );
        command.current_dir(self.0.path("package")).env("TMPDIR", self.0.path("temp"));
        command.env("XDG_CONFIG_HOME", self.0.path("home/.config"));
        command.env("PATH", format!("{}:{}", std::env::var("PATH").unwrap(), self.0.path("bin").display()));
        command
    }
}
