//! The front page of `--help`, which lists the commands by task. clap can only list them under one heading.

use std::fmt::Write;

use clap::Command;

/// Each heading, with the names of its commands in the order in which they come up.
const TASKS: [(&str, &[&str]); 7] = [
    ("Get problems", &["init", "new", "listen", "import", "list", "statement"]),
    ("Test a solution", &["test", "run", "add", "cases", "accept"]),
    ("Find a bug", &["stress", "shrink", "scale", "debug", "build"]),
    ("Submit", &["check", "submit", "bundle", "login", "logout"]),
    ("Play a heuristic contest", &["runs", "vis"]),
    ("Set a problem", &["shape", "harden", "export"]),
    ("Set up your tools", &["editor", "lsp", "browser", "completions"]),
];

/// `cli`, with a help that has a section for each task.
pub(super) fn by_task(cli: Command) -> Command {
    let (heading, literal) = (*cli.get_styles().get_header(), *cli.get_styles().get_literal());
    let width = TASKS.iter().flat_map(|(_, names)| *names).map(|name| name.len()).max().unwrap_or(0);
    let mut template = String::from("{about-with-newline}\n{usage-heading} {usage}\n\n");
    for (task, names) in TASKS {
        let _ = writeln!(template, "{heading}{task}:{heading:#}");
        for command in names.iter().filter_map(|name| cli.find_subcommand(name)) {
            let aliases = command.get_visible_aliases();
            let name = [command.get_name()].into_iter().chain(aliases).collect::<Vec<_>>().join(", ");
            let about = command.get_about().unwrap_or_default();
            let _ = writeln!(template, "  {literal}{name:width$}{literal:#}  {about}");
        }
        template.push('\n');
    }
    let _ = write!(template, "{heading}Options:{heading:#}\n{{options}}{{after-help}}");
    cli.help_template(template)
}
