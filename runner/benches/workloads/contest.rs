//! What a contestant does all day, beside the bare minimum and the peers.

use std::fmt::Write;

use crate::arena::{Arena, SUM, run};
use crate::peers::{Bapc, Oj};
use crate::race::{Race, show_peak_memory};

const SOLUTION: &str = "problems/p/solution.rs";

fn prepare(arena: &Arena, cases: usize) {
    arena.sum_problem("problems/p", cases);
    arena.compile(SOLUTION, "bare");
}

pub(crate) fn tiny_cases(arena: &Arena) {
    prepare(arena, 1000);
    Race::new("1,000 tiny cases")
        .with("bare", || arena.bare_loop("bare", 1000))
        .with("judge --jobs 1", || run(&mut arena.judge(&["test", "p", "--jobs", "1"])))
        .with("judge --jobs 2", || run(&mut arena.judge(&["test", "p", "--jobs", "2"])))
        .run(21);
    // Apart, since a round of theirs takes most of a minute, and a few rounds cannot tell 1.0 from 1.1.
    Race::new("1,000 tiny cases, the peers")
        .with("bare", || arena.bare_loop("bare", 1000))
        .with_peer("oj", Oj::find(arena), |oj| run(&mut oj.test(&[])))
        .with_peer("oj --jobs 2", Oj::find(arena), |oj| run(&mut oj.test(&["--jobs", "2"])))
        .with_peer("BAPCtools --jobs 2", Bapc::find(arena), |bapc| run(&mut bapc.run()))
        .run(3);
}

pub(crate) fn edit_to_verdict(arena: &Arena) {
    prepare(arena, 10);
    let edit_and_compile = || {
        arena.edit(SOLUTION, SUM);
        arena.compile(SOLUTION, "bare");
    };
    Race::new("Edit to verdict, 10 cases")
        .with("bare", || {
            edit_and_compile();
            arena.bare_loop("bare", 10);
        })
        .with("judge", || {
            arena.edit(SOLUTION, SUM);
            run(&mut arena.judge(&["test", "p"]));
        })
        .with_peer("rustc, then oj", Oj::find(arena), |oj| {
            edit_and_compile();
            run(&mut oj.test(&[]));
        })
        .with_peer("BAPCtools", Bapc::find(arena), |bapc| {
            arena.edit(Bapc::SOLUTION, SUM);
            run(&mut bapc.run());
        })
        .run(15);
}

pub(crate) fn nothing_changed(arena: &Arena) {
    prepare(arena, 10);
    Race::new("Nothing changed, 10 cases")
        .with("bare", || arena.bare_loop("bare", 10))
        .with("judge", || run(&mut arena.judge(&["test", "p"])))
        .with_peer("oj", Oj::find(arena), |oj| run(&mut oj.test(&[])))
        .with_peer("BAPCtools", Bapc::find(arena), |bapc| run(&mut bapc.run()))
        .run(21);
}

/// Formats next to nothing, so that what is measured is the handling of its output.
const FLOOD: &str = r#"use std::io::Write;
fn main() {
    let block: String = (100_000..110_000).map(|number| format!("{number}\n")).collect();
    let mut out = std::io::stdout().lock();
    (0..700).for_each(|_| out.write_all(block.as_bytes()).unwrap());
}
"#;

pub(crate) fn large_output(arena: &Arena) {
    let block = (100_000..110_000).fold(String::new(), |mut block, number| {
        writeln!(block, "{number}").unwrap();
        block
    });
    arena.write(SOLUTION, FLOOD);
    arena.write("problems/p/tests/0.in", "\n");
    arena.write("problems/p/tests/0.out", block.repeat(700));
    arena.compile(SOLUTION, "bare");
    Race::new("49 MB of output")
        .with("bare, piped into cmp", || {
            run(&mut arena
                .command("sh", &["-c", "./bare < problems/p/tests/0.in | cmp - problems/p/tests/0.out"]))
        })
        .with("judge", || run(&mut arena.judge(&["test", "p"])))
        .with_peer("oj", Oj::find(arena), |oj| run(&mut oj.test(&[])))
        .run(11);
    show_peak_memory("judge", &mut arena.judge(&["test", "p"]));
    if let Some(oj) = Oj::find(arena) {
        show_peak_memory("oj", &mut oj.test(&[]));
    }
}

/// Needs no arguments, since oj gives none.
const GENERATOR: &str = r#"fn main() {
    println!("{} {}", std::process::id(), std::process::id() % 97);
}
"#;

pub(crate) fn stress(arena: &Arena) {
    const INPUTS: usize = 3000;
    prepare(arena, 0);
    arena.write("problems/p/generator.rs", GENERATOR);
    arena.write("solutions/p/brute.rs", SUM);
    arena.compile("problems/p/generator.rs", "generator");
    // oj stops at a counterexample and at nothing else, so its solution goes wrong on a given run.
    let counted = format!(
        "fn main() {{
            use std::io::Write;
            let mut tally = std::fs::File::options().append(true).open(\"tally\").unwrap();
            tally.write_all(b\".\").unwrap();
            if tally.metadata().unwrap().len() < {INPUTS} {{ solve() }}
        }}\n{}",
        SUM.replace("fn main", "fn solve")
    );
    arena.write("counted.rs", counted);
    arena.compile("counted.rs", "counted");
    let hack = |oj: &Oj<'_>, more: &[&str]| {
        arena.write("tally", "");
        run(&mut oj.command(
            &[
                &["generate-input", "--hack-actual", "./counted", "--hack-expected", "./bare", "./generator"],
                more,
            ]
            .concat(),
        ));
        assert!(std::fs::read(arena.path("tally")).unwrap().len() >= INPUTS, "oj stopped early");
    };
    // What a harness cannot go below without forking: only starting the three programs of each input, linked as `judge` links them.
    let linking = ["-Ctarget-feature=+crt-static", "-Crelocation-model=static", "-Cstrip=symbols"];
    run(arena.command("rustc", &["-O", "problems/p/generator.rs", "-o", "static"]).args(linking));
    let only_start = || {
        std::thread::scope(|scope| {
            for mut command in [(); 2].map(|()| arena.command(arena.path("static"), &[])) {
                scope.spawn(move || (0..INPUTS * 3 / 2).for_each(|_| run(&mut command)));
            }
        });
    };
    let stress = || run(&mut arena.judge(&["stress", "p", "--count", &INPUTS.to_string(), "--jobs", "2"]));
    Race::new(format!("Stress, {INPUTS} inputs"))
        .with("only the starts, 2 threads", only_start)
        .with("judge --jobs 2", stress)
        .run(7);
    Race::new(format!("Stress, {INPUTS} inputs, the peers"))
        .with("judge --jobs 2", stress)
        .with_peer("oj", Oj::find(arena), |oj| hack(oj, &[]))
        .with_peer("oj --jobs 2", Oj::find(arena), |oj| hack(oj, &["--jobs", "2"]))
        .run(3);
}
