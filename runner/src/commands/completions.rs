use clap::CommandFactory;
use clap_complete::Shell;
use cpjudge::Status;

use crate::cli::Cli;
use crate::context::Context;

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
const FISH: &str = r#"
complete -c judge -a '(judge complete -- (commandline -opc) "$(commandline -ct)" 2>/dev/null)'
for option in 'c case' 's solution' 'a against' 'f from'
    set -l name (string split ' ' $option)
    complete -c judge -n "__fish_prev_arg_in -$name[1] --$name[2]" -s $name[1] -l $name[2] -r \
        -a '(judge complete -- (commandline -opc) "$(commandline -ct)" 2>/dev/null)'
end
"#;

/// Print a script that lets a shell complete commands, flags, problems and cases
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  echo 'source <(judge completions bash)' >> ~/.bashrc
  echo 'source <(judge completions zsh)' >> ~/.zshrc
  judge completions fish > ~/.config/fish/completions/judge.fish")]
pub(crate) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self, context: &mut Context) -> anyhow::Result<Status> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "judge", &mut script);
        script.extend(match self.shell {
            Shell::Bash => BASH.bytes(),
            Shell::Zsh => ZSH.bytes(),
            Shell::Fish => FISH.bytes(),
            _ => "".bytes(),
        });
        context.terminal.document(&script);
        Ok(Status::Passed)
    }
}
