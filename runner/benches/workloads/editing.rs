//! From a save to its result, for solutions of a real size: there the wait is for the compiler.

use std::cell::Cell;
use std::fs::File;
use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Stdio};
use std::time::Instant;

use crate::arena::{Arena, run};
use crate::race::Race;

/// Each reads a graph, and has a line `// EDIT` in `main`.
pub(crate) const SOLUTIONS: [(&str, &str); 2] =
    [("45 lines", include_str!("solutions/short.rs")), ("300 lines", include_str!("solutions/long.rs"))];
const CASES: usize = 10;
pub(crate) const ROUNDS: usize = 11;

#[derive(Clone, Copy)]
pub(crate) enum Edit {
    Harmless,
    /// It gives a wrong answer.
    Wrong,
    /// It overflows, and so gives a wrong answer with a cause.
    Overflowing,
}

/// The problem `p`, and a solution to it that is being worked on.
pub(crate) struct Draft {
    pub(crate) arena: Arena,
    source: &'static str,
    edits: Cell<u32>,
}

impl Draft {
    pub(crate) fn new(source: &'static str) -> Self {
        let draft = Self { arena: Arena::new(), source, edits: Cell::new(0) };
        let arena = &draft.arena;
        draft.save("bare.rs", Edit::Harmless);
        arena.compile("bare.rs", "bare");
        for case in 0..CASES {
            let (count, path) = (5 + case, format!("problems/p/tests/{case}"));
            let road = |to| format!("{} {to} {}\n{} {to} 9\n", to / 2, 1 + to * 7 % 5, to - 1);
            let roads: String = (1..count).map(road).collect();
            arena.write(&format!("{path}.in"), format!("{count} {}\n{roads}", 2 * (count - 1)));
            let input = File::open(arena.path(&format!("{path}.in"))).unwrap();
            let answer = arena.command(arena.path("bare"), &[]).stdin(input).output().unwrap();
            arena.write(&format!("{path}.out"), answer.stdout);
        }
        draft
    }

    /// With a line of code that no earlier version had.
    pub(crate) fn text(&self, edit: Edit) -> String {
        let number = self.edits.replace(self.edits.get() + 1) + 1;
        let line = match edit {
            Edit::Harmless => format!("if count == 1000 + {number} {{ total += {number}; }}"),
            Edit::Wrong => format!("total += count as u64 * {number};"),
            Edit::Overflowing => format!("total += u64::from(count as u32 * (2_000_000_000 + {number}));"),
        };
        self.source.replace("// EDIT", &line)
    }

    fn save(&self, path: &str, edit: Edit) {
        self.arena.write(path, self.text(edit));
    }

    fn edit(&self, edit: Edit) {
        self.save("problems/p/solution.rs", edit);
    }

    pub(crate) fn race(&self, title: String) -> Race<'_> {
        Race::new(title).with("rustc -O, then bare", || {
            self.save("bare.rs", Edit::Harmless);
            self.arena.compile("bare.rs", "bare");
            self.arena.bare_loop("bare", CASES);
        })
    }

    fn edit_to_accepted(&self) {
        self.edit(Edit::Harmless);
        run(&mut self.arena.judge(&["test", "p"]));
    }

    fn edit_to_cause(&self) {
        self.edit(Edit::Overflowing);
        let said = self.arena.judge(&["test", "p"]).output().unwrap().stdout;
        let said = String::from_utf8_lossy(&said);
        assert!(said.contains("WA") && said.contains("multiply with overflow"), "{said}");
    }
}

pub(crate) fn to_accepted(_: &Arena) {
    for (size, source) in SOLUTIONS {
        let draft = Draft::new(source);
        draft.edit_to_accepted();
        draft.race(format!("Edit to AC, {size}")).with("judge", || draft.edit_to_accepted()).run(ROUNDS);
    }
}

pub(crate) fn to_cause(_: &Arena) {
    for (size, source) in SOLUTIONS {
        let draft = Draft::new(source);
        draft.edit_to_cause();
        draft
            .race(format!("Edit to WA and its cause, {size}"))
            .with("judge, after a WA", || draft.edit_to_cause())
            .with_timed("judge, after an AC", || {
                draft.edit_to_accepted();
                let started = Instant::now();
                draft.edit_to_cause();
                let time = started.elapsed();
                draft.edit_to_cause();
                time
            })
            .run(ROUNDS);
    }
}

/// The two builds that come before there is any state to reuse.
pub(crate) fn first_builds(_: &Arena) {
    let (size, source) = SOLUTIONS[0];
    let draft = Draft::new(source);
    let files = Cell::new(0);
    let edit_and_test = || {
        let path = format!("solutions/p/attempt{}.rs", files.get());
        draft.save(&path, Edit::Harmless);
        run(&mut draft.arena.judge(&["test", "p", "--solution", &path]));
    };
    let start_and_test = || {
        files.set(files.get() + 1);
        edit_and_test();
    };
    draft.edit(Edit::Harmless);
    draft
        .race(format!("A new solution, {size}"))
        .with("judge, first build", start_and_test)
        .with_timed("judge, first edit", || {
            start_and_test();
            let started = Instant::now();
            edit_and_test();
            started.elapsed()
        })
        .run(ROUNDS);
}

struct Watch {
    process: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Watch {
    const IDLE: &str = "watching for changes";

    fn start(arena: &Arena) -> Self {
        let mut process = arena.judge(&["test", "p", "--watch"]).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(process.stdout.take().unwrap()).lines();
        Self { process, lines }
    }

    fn wait_for(&mut self, words: &str) {
        let is_last = |line: &String| line.contains(words) || line.contains(Self::IDLE);
        let last = self.lines.by_ref().map(Result::unwrap).find(is_last);
        assert!(last.is_some_and(|line| line.contains(words)), "judge never said {words:?}");
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

pub(crate) fn to_first_failure(_: &Arena) {
    for (size, source) in SOLUTIONS {
        let draft = Draft::new(source);
        draft.edit(Edit::Wrong);
        let mut watch = Watch::start(&draft.arena);
        watch.wait_for(Watch::IDLE);
        let save_to_failure = || {
            let started = Instant::now();
            draft.edit(Edit::Wrong);
            watch.wait_for("WA");
            let time = started.elapsed();
            watch.wait_for(Watch::IDLE);
            time
        };
        draft
            .race(format!("Save to first failure, {size}"))
            .with_timed("judge --watch", save_to_failure)
            .run(ROUNDS);
    }
}
