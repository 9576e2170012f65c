//! `judge`. All of it is in the crate `cpjudge`.

fn main() -> std::process::ExitCode {
    cpjudge::main()
}
