//! One solution that behaves, or misbehaves, as each case's input tells it to.

use crate::sandbox::Sandbox;

/// The first line of the input is an order. The rest is what to print.
pub(crate) const ACTOR: &str = r#"use std::hint::black_box;
use std::io::{self, Read, Write};
use std::time::Duration;

fn descend(depth: u64) -> u64 {
    let frame = black_box([depth; 8]);
    if depth == 0 { 0 } else { descend(depth - 1) + black_box(&frame)[3] / depth }
}

fn sleep() -> ! {
    loop { std::thread::sleep(Duration::from_secs(1)) }
}

fn main() {
    if std::env::args().len() > 1 { sleep() }
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    let (order, number) = line.trim_end_matches('\n').split_once(' ').unwrap_or((line.trim_end_matches('\n'), "0"));
    let number: usize = number.parse().unwrap();
    if order == "deaf" { panic!("never read") }
    let mut rest = Vec::new();
    io::stdin().read_to_end(&mut rest).unwrap();
    match order {
        "file" => return std::fs::write(std::env::var("OUTPUT_PATH").unwrap(), rest).unwrap(),
        "spell" => return println!("{}", rest.escape_ascii()),
        "chop" => drop(rest.pop()),
        _ => {}
    }
    io::stdout().write_all(&rest).unwrap();
    io::stdout().flush().unwrap();
    match order {
        "say" | "chop" => {}
        "crlf" => print!("1\r\n2\r\n"),
        "debug" => eprintln!("debug text"),
        "panic" => panic!("on purpose"),
        "exit" => std::process::exit(number as i32),
        "spin" => loop { black_box(0); },
        "sleep" => sleep(),
        "flood" => loop { io::stdout().write_all(&[b'y'; 4096]).unwrap() },
        "flood-stderr" => loop { io::stderr().write_all(&[b'y'; 4096]).unwrap() },
        "touch" => drop(black_box(vec![1u8; number << 20])),
        "reserve" => drop(black_box(vec![0u8; number << 20])),
        "recurse" => println!("{}", descend(number as u64)),
        "thread" => {
            let thread = std::thread::Builder::new().stack_size(512 << 20);
            println!("{}", thread.spawn(move || descend(number as u64)).unwrap().join().unwrap());
        }
        "litter" => drop(std::fs::File::create_new("litter").unwrap()),
        "orphan" | "orphan-and-sleep" => {
            let mut child = std::process::Command::new(std::env::current_exe().unwrap());
            #[cfg(unix)]
            std::os::unix::process::CommandExt::process_group(&mut child, 0);
            child.arg("child").spawn().unwrap();
            if order != "orphan" { sleep() }
        }
        "built" => println!("{} {}", cfg!(ONLINE_JUDGE), cfg!(debug_assertions)),
        _ => panic!("unknown order {order:?}"),
    }
}
"#;

/// A workspace whose problem `p` has these `settings` and is solved by [`ACTOR`].
pub(crate) fn stage(settings: &str) -> Sandbox {
    let sandbox = Sandbox::solving(ACTOR);
    sandbox.write("problems/p/problem.toml", settings);
    sandbox
}

/// Judges rows of an input, an answer and the verdict that they must get.
#[track_caller]
pub(crate) fn assert_verdicts(settings: &str, rows: &[(&str, &str, &str)]) -> Sandbox {
    let sandbox = stage(settings);
    for (index, (input, answer, _)) in rows.iter().enumerate() {
        sandbox.case(&index.to_string(), input, answer);
    }
    let ran = sandbox.judge(&["test", "--json"]);
    let wanted: Vec<&str> = rows.iter().map(|row| row.2).collect();
    assert_eq!(ran.verdicts(), wanted, "\n{}", ran.text());
    sandbox
}
