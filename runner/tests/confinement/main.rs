//! What a judged program and its compiler can reach. All of it is tried on files and sockets that the test makes.
//!
//! These tests have a harness of their own, so that a system that cannot confine reports them as ignored.

mod compilers;
mod programs;
#[expect(dead_code, reason = "the other tests use the rest of it")]
#[path = "../cli/sandbox.rs"]
mod sandbox;
mod settings;

use libtest_mimic::{Arguments, Trial};

/// The kernel's version of Landlock, which is 0 if it has none.
#[cfg(target_os = "linux")]
#[expect(unsafe_code)]
fn landlock() -> libc::c_long {
    const ASK_VERSION: libc::c_long = 1;
    // SAFETY: with this flag the call reads and writes no memory.
    unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, ASK_VERSION) }.max(0)
}

#[cfg(not(target_os = "linux"))]
fn landlock() -> i64 {
    0
}

/// Each test, after the version of Landlock that it needs.
macro_rules! trials {
    ($($version:literal: $test:path,)*) => {
        vec![$(Trial::test(stringify!($test), || { $test(); Ok(()) }).with_ignored_flag(landlock() < $version)),*]
    };
}

fn main() {
    let trials = trials![
        3: programs::change_nothing_outside_their_folder,
        1: programs::read_neither_answers_nor_the_users_files,
        1: programs::read_what_the_setting_names,
        1: programs::have_no_network,
        1: programs::stay_confined_when_forked,
        1: programs::run_on_an_interpreter_from_the_home_folder,
        1: programs::get_nothing_through_links_or_arguments,
        1: compilers::read_sources_but_neither_answers_nor_the_users_files,
        1: programs::get_no_more_when_run_by_hand,
        1: compilers::are_confined_for_a_source_that_is_judged_in_place,
        1: compilers::bind_what_is_bundled_too,
        1: programs::get_nothing_that_lies_beside_a_wrapper,
        1: programs::get_no_outside_file_as_a_tool_s_argument,
        1: compilers::read_no_answer_that_was_made_in_the_cache,
        1: compilers::get_no_credentials,
        1: compilers::get_no_source_by_a_link_or_by_where_judge_is_run,
        1: settings::open_nothing_outside_to_a_package_until_they_are_the_users_own,
        1: settings::run_no_command_for_a_package_until_then,
        1: settings::never_open_credentials,
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit()
}
