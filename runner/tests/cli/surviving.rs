//! `judge` killed at any moment, or run twice at once. `KILLS=500` makes a longer trial of it.

mod disks;
mod streams;

use std::collections::BTreeMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::sandbox::{Ran, SUM, Sandbox, wait_until};

/// Prints its seed's last digits, again and again.
const GENERATOR: &str = r#"fn main() {
    let seed: u64 = std::env::args().nth(1).unwrap().parse().unwrap();
    println!("{}", format!("{} ", seed % 1_000_000 + 1).repeat(2000));
}
"#;
const WRONG: &str = "fn main() { println!(\"0\") }\n";

/// The problem `p`, with one case, a generator, a brute force and the attempt `wrong`.
fn contest() -> Sandbox {
    let sandbox = Sandbox::solving(SUM);
    furnish(&sandbox);
    sandbox
}

fn furnish(sandbox: &Sandbox) {
    sandbox.write("problems/p/solution.rs", SUM).write("problems/p/generator.rs", GENERATOR);
    sandbox.write("solutions/p/brute.rs", SUM).write("wrong.rs", WRONG).case("own", "1 2\n", "3\n");
}

/// A case of several pages, which no other `number` gives.
fn sum_case(number: u64) -> (String, String) {
    (format!("{number}\n").repeat(5000), format!("{}\n", number * 5000))
}

/// Writes `NAME.zip`, with six cases in two groups.
fn write_zip(sandbox: &Sandbox, name: &str, round: u64) {
    let mut zip = zip::ZipWriter::new(fs::File::create(sandbox.path(&format!("{name}.zip"))).unwrap());
    for index in 0..6 {
        let (input, answer) = sum_case(round * 6 + index);
        for (extension, text) in [("in", input), ("out", answer)] {
            let name = format!("g{}/{round}-{index}.{extension}", index % 2);
            zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
    }
    zip.finish().unwrap();
}

/// Everything below `folder`, hidden or not.
fn tree(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    entries.flat_map(|path| [tree(&path), vec![path]].concat()).collect()
}

fn is_hidden(path: &Path, below: &Path) -> bool {
    path.strip_prefix(below).unwrap().iter().any(|part| part.as_encoded_bytes().starts_with(b"."))
}

/// The inputs among the problems. Each must be whole, and have its whole answer.
#[track_caller]
fn whole_cases(sandbox: &Sandbox) -> BTreeMap<PathBuf, String> {
    let problems = sandbox.path("problems");
    let mut cases = BTreeMap::new();
    for path in tree(&problems).into_iter().filter(|path| !is_hidden(path, &problems)) {
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("out") => assert!(path.with_extension("in").exists(), "{path:?} has no input"),
            Some("in") => {
                let pending =
                    path.with_file_name(format!(".{}.pending", path.file_stem().unwrap().display()));
                let answer =
                    fs::read_to_string(path.with_extension("out")).or_else(|_| fs::read_to_string(pending));
                let input = fs::read_to_string(&path).unwrap();
                let sum: u64 = input.split_whitespace().map(|word| word.parse::<u64>().unwrap()).sum();
                assert_eq!(answer.ok(), Some(format!("{sum}\n")), "{path:?}");
                cases.insert(path, input);
            }
            _ => {}
        }
    }
    cases
}

/// Whether any process works in the sandbox.
fn is_busy(sandbox: &Sandbox) -> bool {
    let folders = [sandbox.path(""), sandbox.temp().canonicalize().unwrap()];
    let processes = fs::read_dir("/proc").unwrap().flatten();
    let mut places = processes.filter_map(|process| fs::read_link(process.path().join("cwd")).ok());
    places.any(|place| folders.iter().any(|folder| place.starts_with(folder)))
}

#[track_caller]
fn assert_no_leftovers(sandbox: &Sandbox) {
    let is_draft = |path: &PathBuf| {
        let name = path.file_name().unwrap().to_string_lossy();
        name.starts_with(".judge-")
            || name.ends_with(".pending")
            || path.parent().unwrap().ends_with("staging")
    };
    let mut left: Vec<PathBuf> = tree(&sandbox.path("")).into_iter().filter(is_draft).collect();
    // A kill just before a launcher starts leaves its folders, with nothing in them.
    left.extend(tree(&sandbox.temp()).into_iter().filter(|path| path.is_file()));
    assert!(left.is_empty(), "{left:#?}");
}

/// Kills each round's command at a seeded moment, runs it again, and has `check` look at that run.
fn kill_and_repeat(
    sandbox: &Sandbox,
    rounds: u64,
    command: impl Fn(u64) -> Command,
    check: impl Fn(u64, Ran),
) {
    let rounds = std::env::var("KILLS").map_or(rounds, |kills| kills.parse().unwrap());
    // The first run fills the build cache, and the second shows how long one takes.
    let mut span = Duration::ZERO;
    for round in 0..2 {
        let (mut whole, started) = (command(round), Instant::now());
        let ran = Ran::of(&mut whole);
        span = started.elapsed();
        check(round, ran);
    }
    let mut killed = 0;
    for round in 2..rounds + 2 {
        let (mut doomed, before) = (command(round), whole_cases(sandbox));
        let mut hasher = DefaultHasher::new();
        round.hash(&mut hasher);
        let mut judge = doomed.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        std::thread::sleep(span * (hasher.finish() % 1000) as u32 / 1000);
        judge.kill().unwrap();
        // The span follows the machine's load.
        if judge.wait().unwrap().code().is_none() {
            killed += 1;
            span = span * 21 / 20;
        } else {
            span = span * 3 / 4;
        }
        wait_until("nothing is left running", || !is_busy(sandbox));
        let after = whole_cases(sandbox);
        assert!(
            before.iter().all(|(path, input)| after.get(path) == Some(input)),
            "round {round} lost a case"
        );
        check(round, Ran::of(&mut command(round)));
        assert_no_leftovers(sandbox);
    }
    println!("{killed} of {rounds} runs were killed before their end");
}

#[track_caller]
fn assert_passes(sandbox: &Sandbox) {
    let verdicts = sandbox.judge(&["test", "problems/p/solution.rs", "--json"]).exits(0).verdicts();
    assert_eq!(verdicts, vec!["AC"; whole_cases(sandbox).len()]);
}

/// `judge add` for the case that `number` gives.
fn add(sandbox: &Sandbox, number: u64) -> Command {
    let (names, (input, answer)) = ([format!("{number}.i"), format!("{number}.o")], sum_case(number));
    sandbox.write(&names[0], input).write(&names[1], answer);
    sandbox.command(&["add", "p", "--input", &names[0], "--output", &names[1]])
}

#[test]
fn a_killed_add_leaves_a_whole_case_or_none() {
    let sandbox = contest();
    kill_and_repeat(
        &sandbox,
        20,
        |round| add(&sandbox, round),
        |round, ran| {
            ran.exits(0);
            assert_eq!(whole_cases(&sandbox).len() as u64, round + 2);
        },
    );
    assert_passes(&sandbox);
}

#[test]
fn killed_generating_leaves_whole_cases() {
    let sandbox = contest();
    let command = |round: u64| {
        sandbox.command(&[
            "add",
            "p",
            "--generate",
            "2",
            "--name",
            "group/made",
            "--seed",
            &round.to_string(),
        ])
    };
    kill_and_repeat(&sandbox, 10, command, |_, ran| drop(ran.exits(0).says("added")));
    assert_passes(&sandbox);
}

#[test]
fn a_killed_import_leaves_a_whole_problem_or_none() {
    let sandbox = contest();
    let command = |round| {
        write_zip(&sandbox, &format!("z{round}"), round);
        sandbox.command(&["import", &format!("z{round}.zip")])
    };
    kill_and_repeat(&sandbox, 12, command, |round, ran| {
        ran.exits(0).never_says("added");
        assert_eq!(whole_cases(&sandbox).len(), 7);
        // The editor's project is written, and swept, only when there is a new problem.
        sandbox.judge(&["new", &format!("n{round}")]).exits(0);
        for slug in ["z", "n"] {
            fs::remove_dir_all(sandbox.path(&format!("problems/{slug}{round}"))).unwrap();
        }
    });
}

#[test]
fn a_killed_import_into_a_problem_is_completed_by_the_next() {
    let sandbox = contest();
    let command = |round| {
        write_zip(&sandbox, "more", round);
        sandbox.command(&["import", "more.zip", "--into", "p"])
    };
    kill_and_repeat(&sandbox, 12, command, |_, ran| {
        ran.exits(0);
        assert_eq!(whole_cases(&sandbox).len(), 7);
        assert_no_leftovers(&sandbox);
        assert_passes(&sandbox);
        for group in ["g0", "g1"] {
            fs::remove_dir_all(sandbox.path("problems/p/tests").join(group)).unwrap();
        }
    });
}

#[test]
fn a_killed_new_leaves_a_whole_problem_or_none() {
    let sandbox = contest();
    let command = |round| sandbox.command(&["new", &format!("n{round}")]);
    kill_and_repeat(&sandbox, 20, command, |round, ran| {
        if ran.code != Some(0) {
            ran.exits(2).says("exists already");
            // What it had still to do is done by the next one.
            sandbox.judge(&["new", &format!("other{round}")]).exits(0);
        }
        for file in ["solution.rs", "problem.toml"] {
            assert_eq!(
                sandbox.read(&format!("problems/n{round}/{file}")),
                sandbox.read(&format!("problems/n0/{file}")).replace("n0", &format!("n{round}"))
            );
        }
    });
    sandbox.judge(&["list"]).exits(0);
}

#[test]
fn killed_stress_leaves_a_whole_case_or_none() {
    let sandbox = contest();
    let command = |round: u64| {
        let seed = round.to_string();
        sandbox.command(&["stress", "p", "--solution", "wrong.rs", "--seed", &seed, "--shrink-time", "20ms"])
    };
    kill_and_repeat(&sandbox, 8, command, |_, ran| drop(ran.exits(1).says("tests/stress-")));
    assert_passes(&sandbox);
}

#[test]
fn a_killed_build_is_never_taken_for_a_finished_one() {
    let sandbox = Sandbox::bare();
    let command = |round| {
        sandbox.write("problems/p/solution.rs", format!("fn main() {{ println!(\"{round}\") }}"));
        sandbox.case("1", format!("{round}\n"), format!("{round}\n"));
        let mut command = sandbox.command(&["test", "p"]);
        command.env("JUDGE_CACHE_DIR", sandbox.path("cache"));
        command
    };
    kill_and_repeat(&sandbox, 5, command, |_, ran| drop(ran.exits(0)));
}

fn at_once(commands: impl IntoIterator<Item = Command>) -> Vec<Ran> {
    let start = |mut command: Command| command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let commands: Vec<Command> = commands.into_iter().collect();
    let children: Vec<_> = commands.into_iter().map(start).collect();
    children.into_iter().map(|child| child.wait_with_output().unwrap().into()).collect()
}

#[test]
fn runs_at_once_on_one_workspace_and_an_empty_cache_lose_nothing() {
    let sandbox = contest();
    write_zip(&sandbox, "more", 100);
    let commands = [
        add(&sandbox, 1),
        add(&sandbox, 2),
        add(&sandbox, 2),
        sandbox.command(&["import", "more.zip", "--into", "p"]),
        sandbox.command(&["import", "more.zip", "--into", "p"]),
        sandbox.command(&["add", "p", "--generate", "3", "--seed", "1"]),
        sandbox.command(&["test", "problems/p/solution.rs"]),
        sandbox.command(&["test", "problems/p/solution.rs"]),
    ];
    let commands = commands.map(|mut command| {
        command.env("JUDGE_CACHE_DIR", sandbox.path("cache"));
        command
    });
    at_once(commands).into_iter().for_each(|ran| drop(ran.exits(0)));
    assert_eq!(whole_cases(&sandbox).len(), 1 + 2 + 6 + 3);
    assert_no_leftovers(&sandbox);
    assert_passes(&sandbox);
}

#[test]
fn runs_at_once_make_a_workspace_or_a_problem_once() {
    for _ in 0..3 {
        let sandbox = Sandbox::bare();
        let thrice = |arguments: &[&str]| at_once([(); 3].map(|()| sandbox.command(arguments)));
        thrice(&["init"]).into_iter().for_each(|ran| drop(ran.exits(0).never_says("warning")));

        let (made, refused): (Vec<Ran>, _) =
            thrice(&["new", "p"]).into_iter().partition(|ran| ran.code == Some(0));
        assert_eq!(made.len(), 1);
        refused.into_iter().for_each(|ran| drop(ran.exits(2).says("exists already")));

        write_zip(&sandbox, "z", 0);
        thrice(&["import", "z.zip"]).into_iter().for_each(|ran| drop(ran.exits(0)));
        assert_eq!(whole_cases(&sandbox).len(), 6);
        assert_no_leftovers(&sandbox);
    }
}
