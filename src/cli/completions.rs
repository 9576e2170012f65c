//! The scripts that let a shell complete commands.

use clap_complete::Shell;

use crate::commands::Context;
use crate::events::Event;
use crate::model::Status;

// Each asks `judge complete` for names first, and leaves the rest to the generated script.
const BASH: &str = r#"
_judge_names() {
    local name
    COMPREPLY=()
    while IFS= read -r name; do
        COMPREPLY+=("$(printf %q "$name")")
    done < <(judge complete -- "${COMP_WORDS[@]:0:COMP_CWORD+1}" 2>/dev/null)
    [[ ${#COMPREPLY[@]} != 0 ]] || _judge "$@"
}
complete -F _judge_names -o bashdefault -o default judge
"#;
const ZSH: &str = r#"
_judge_names() {
    local -a names=(${(f)"$(judge complete -- "${(@Q)words[1,CURRENT]}" 2>/dev/null)"})
    compadd -a names || _judge "$@"
}
compdef _judge_names judge
"#;
/// A zsh that nobody has set up has no completion at all.
const ZSH_START: &str =
    "#compdef judge\n(( $+functions[compdef] )) || { autoload -Uz compinit && compinit }\n";
const FISH: &str = r#"
complete -c judge -a '(judge complete -- (commandline -opc) "$(commandline -ct)" 2>/dev/null)'
for option in 'c case' 's solution' 'a against' 'f from'
    set -l name (string split ' ' $option)
    complete -c judge -n "__fish_prev_arg_in -$name[1] --$name[2]" -s $name[1] -l $name[2] -r \
        -a '(judge complete -- (commandline -opc) "$(commandline -ct)" 2>/dev/null)'
end
complete -c judge -n '__fish_prev_arg_in -c --case' -s c -l case -x
"#;

/// Print a script that lets a shell complete commands, flags, problems and cases
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  echo 'source <(judge completions bash)' >> ~/.bashrc
  echo 'source <(judge completions zsh)' >> ~/.zshrc
  judge completions fish > ~/.config/fish/completions/judge.fish")]
pub(super) struct Completions {
    /// The shell
    shell: Shell,
}

/// The command line without its hidden commands, which the generated scripts would offer. clap adds its own parts anew.
fn shown_commands(cli: &clap::Command) -> clap::Command {
    clap::Command::new("judge")
        .version(env!("CARGO_PKG_VERSION"))
        .args(cli.get_arguments().filter(|argument| argument.is_global_set()))
        .subcommands(
            cli.get_subcommands().filter(|command| !command.is_hide_set() && command.get_name() != "help"),
        )
}

impl Completions {
    pub(super) fn run(&self, cli: &clap::Command, context: &Context<'_>) -> Status {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut shown_commands(cli), "judge", &mut script);
        let script = String::from_utf8_lossy(&script).into_owned();
        let script = match self.shell {
            Shell::Bash => script + BASH,
            // With two colons, no flag is completed after the first problem.
            Shell::Zsh => format!("{ZSH_START}{}{ZSH}", script.replace("'*::problems", "'*:problems")),
            Shell::Fish => script + FISH,
            _ => script,
        };
        context.emit(Event::Output { data: script.as_bytes() });
        Status::Passed
    }
}
