//! `--help` and the reference, each held to the commands, flags and keys that the binary has.

use std::collections::BTreeSet;

use super::page;
use crate::sandbox::{SUM, Sandbox};

/// The commands that the generated completions offer, which come straight from the parser.
fn commands(sandbox: &Sandbox) -> BTreeSet<String> {
    let script = sandbox.judge(&["completions", "elvish"]).exits(0).stdout;
    let names = script.lines().filter_map(|line| line.trim().strip_prefix("&'judge;help;")?.split_once('\''));
    names.map(|(name, _)| name.to_owned()).filter(|name| name != "help").collect()
}

/// Each heading of the front page of the help that lists commands, with their names.
fn tasks(help: &str) -> Vec<(&str, Vec<&str>)> {
    let sections = help.split("\n\n").filter_map(|section| section.split_once(":\n"));
    let sections = sections.take_while(|(heading, _)| *heading != "Options");
    sections
        .map(|(task, lines)| {
            (task, lines.lines().filter_map(|line| line.trim().split([' ', ',']).next()).collect())
        })
        .collect()
}

fn long_flags(text: &str) -> BTreeSet<&str> {
    let words = text.split(|sign: char| !sign.is_ascii_alphabetic() && sign != '-');
    words.filter(|word| word.len() > 2 && word.starts_with("--") && !word.ends_with('-')).collect()
}

/// The flags that a help lists, without those that it only mentions.
fn flags_of_help(help: &str) -> BTreeSet<&str> {
    let lines = help.lines().map(str::trim).filter(|line| line.starts_with('-'));
    lines.flat_map(|line| long_flags(line.split("  ").next().unwrap())).collect()
}

/// The flags in the first column of the tables under a heading of the reference, and its shared ones.
fn flags_of_section<'a>(reference: &'a str, heading: &str) -> BTreeSet<&'a str> {
    let start = reference.split_once(&format!("\n## {heading}\n"));
    let section = start.unwrap_or_else(|| panic!("no section {heading:?}")).1.split("\n## ").next().unwrap();
    section
        .lines()
        .filter_map(|line| line.strip_prefix("| ").or(line.strip_prefix("Shared: "))?.split('|').next())
        .flat_map(long_flags)
        .collect()
}

#[test]
fn the_help_lists_each_command_once_under_the_task_that_the_reference_gives_it() {
    let sandbox = Sandbox::bare();
    let help = sandbox.judge(&["--help"]).exits(0).says("test, t ").says("Exit status:").stdout;
    assert_eq!(sandbox.judge(&["help"]).exits(0).stdout, help);
    assert_eq!(sandbox.judge(&[]).exits(2).stderr, help);

    let tasks = tasks(&help);
    let mut listed: Vec<&str> = tasks.iter().flat_map(|(_, names)| names.clone()).collect();
    listed.sort();
    assert_eq!(listed, Vec::from_iter(commands(&sandbox)));

    let reference = page("docs/reference/commands.md");
    for (task, names) in tasks {
        let links: Vec<String> = names.iter().map(|name| format!("[`{name}`](#judge-{name})")).collect();
        let row = format!("| {task} | {} |", links.join(", "));
        assert!(reference.contains(&row), "the reference lacks {row}");
    }
}

#[test]
fn each_command_has_a_section_with_exactly_its_flags() {
    let (sandbox, reference) = (Sandbox::bare(), page("docs/reference/commands.md"));
    let common = flags_of_section(&reference, "Flags of every command");
    assert_eq!(flags_of_help(&sandbox.judge(&["--help"]).stdout), common);
    for command in commands(&sandbox) {
        let help =
            sandbox.judge(&["help", &command]).exits(0).says(&format!("Usage: judge {command}")).stdout;
        let documented = flags_of_section(&reference, &format!("judge {command}"));
        assert_eq!(&flags_of_help(&help) - &common, documented, "judge {command}");
    }
}

#[test]
fn every_key_of_the_settings_is_in_the_reference() {
    let reference = page("docs/reference/settings.md");
    let of_problem = ["", "[cases.a]", "[scoring]", "[[attempts.a]]", "[tools]"];
    let of_workspace = ["", "[new]", "[profiles.a]", "[languages.a]"];
    let tables = of_problem.map(|table| ("problems/p/problem.toml", table));
    for (file, table) in tables.into_iter().chain(of_workspace.map(|table| ("judge.toml", table))) {
        // The complaint about an unknown key lists the known ones.
        let sandbox = Sandbox::solving(SUM);
        let complaint =
            sandbox.write(file, format!("{table}\nzzzzzzzzzzzz = 1")).judge(&["test"]).exits(2).text();
        let (_, known) = complaint.split_once("the keys are ").unwrap_or_else(|| panic!("{complaint}"));
        let keys: Vec<&str> = known.lines().next().unwrap().split(", ").collect();
        assert!(keys.len() > 1, "{complaint}");
        for key in keys {
            let is_there =
                [format!("`{key}`"), format!("[{key}]")].iter().any(|form| reference.contains(form));
            assert!(is_there, "the reference lacks {table} {key}");
        }
    }
}
